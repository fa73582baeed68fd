// The parts of DSH's API that we use, across the versions that we support. Optional members exist in only some.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Model } from '../dsh-port.ts'

type Dispose = () => unknown

export interface Message {
  id: string
  role: string
  content: { type: string; text?: string }[]
  source: { kind: string; plugin?: string; form?: string; summary?: string } & Partial<Model>
}

export interface SessionHeader {
  version: number
  id: string
  createdAt: number
  cwd?: string
  origin?: string
  parentSession?: string
  seedLength?: number
  isSeeded?: boolean
  inheritedEventCount?: number
}

export interface SessionEvent {
  type: string
  time: number
  data: unknown
}

export interface Session {
  header: SessionHeader
  deriveMessages?(): Message[]
}

export interface Agent {
  id: string
  session: Session
  status: string
  followup(message: Message): void
  ctx: {
    tools: {
      register(tool: ToolDefinition): Dispose
      get(name: string, scope: Agent): object | undefined
      restrict(filter: { allow: string[] }): Dispose
      guard(refuse: (call: { name: string }) => string | undefined): Dispose
      presentAs?(mode: 'native'): Dispose
    }
  }
}

interface ToolDefinition {
  name: string
  description: string
  parameters: object
  output: { schema: object; render(args: unknown, text: string): Message['content'] }
  execute(args: unknown): Promise<string>
}

export interface Assembly {
  sections: { name: string }[]
  contexts: object[]
  tools?: { name: string }[]
  variables: Record<string, string | undefined>
}

export interface AssembleContext {
  agent?: Agent
}

export interface StepDecision {
  kind: string
  messages: Message[]
}

type StreamChunk =
  | { type: 'text-delta'; text: string }
  | { type: 'usage'; usage: { inputTokens: number; outputTokens: number; cacheReadTokens?: number } }
  | { type: 'finish'; reason: { kind: string; failure?: { message?: string } } }

interface Services {
  dshHomePath: (...parts: string[]) => string
  agents: { get(id: string): Agent | undefined; list(): Agent[] }
  typert: { lookups: { get(kind: 'agent'): { resolve(id: string): Promise<unknown> } | undefined } }
  sessionController: { resolveAgent(id: string): Promise<unknown> }
  workspaceRegistry: { archivedSessionIds: readonly string[] }
  agentDefaultModel: { currentSelection(): Model }
  llm: {
    stream(
      request: Model & {
        system: string
        messages: Message[]
        maxTokens?: number
        reasoningEffort?: string
        signal: AbortSignal
      },
    ): AsyncIterable<StreamChunk>
    listProviders(): { id: string }[]
    listModels(provider: string): Promise<{ id: string; name?: string }[]>
    resolveModelInfo(provider: string, model: string): Promise<{ reasoning?: { efforts: { id: string }[] } }>
  }
  sessionQuery: {
    listSessions(): Promise<{ header: SessionHeader }[]>
    readSession(id: string): Promise<{ session: SessionHeader; events: SessionEvent[]; inheritedEventCount?: number }>
    readSurface(id: string): Promise<{ events: SessionEvent[] }>
    readTitle(id: string): Promise<{ title: string } | undefined>
  }
  commands: {
    register(command: {
      name: string
      description: string
      input: { hint: string }
      handler(call: { agent: Agent; rawInput: string }): Promise<{ kind: 'success' | 'error'; text: string }>
    }): Dispose
  }
  webServer: {
    register(route: {
      kind: 'prefix'
      path: string
      handler(request: IncomingMessage, response: ServerResponse): unknown
    }): Dispose
  }
  webRuntime: { trustedHosts?: string[] }
  connection: {
    admit?(request: IncomingMessage): { rejection?: number; peer?: { principal?: { kind: string } } }
    requestRejection?(request: IncomingMessage): number | undefined
  }
  sessionLogDeepSeek: { registerExclusion?(excludes: (upload: { sessionId: string }) => boolean): Dispose }
  loader: { entries(): Iterable<{ disabled?: boolean; options: { name: string } }> }
}

interface Events {
  'agent/created'(event: { agent: Agent }): Promise<void>
  'agent/disposed'(event: { agent: Agent }): void
  'agent/pre-step'(
    step: { agent: Agent; messages: Message[]; turn: number },
    next: () => Promise<StepDecision>,
  ): Promise<StepDecision>
  'system-prompt/assemble'(
    assembly: Assembly,
    context: AssembleContext,
    next: () => Promise<Assembly>,
  ): Promise<Assembly>
  'session/event'(session: Session, event: SessionEvent): void
}

export interface Context {
  systemPrompt: {
    variable(name: string, provider: (context: AssembleContext) => string): Dispose
    section(section: { name: string; order: number; text: string }): Dispose
    assemble(context: AssembleContext): Promise<Assembly>
  }
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject<Name extends keyof Services>(names: Name[], use: (ctx: Context & Pick<Services, Name>) => void): void
  effect(start: () => Dispose): void
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: true }): void
}
