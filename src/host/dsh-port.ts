import type { Said } from '../core/prompt/lore.ts'

export interface Model {
  provider: string
  model: string
}

/** What DSH knows about a conversation. */
export interface ConversationFacts {
  id: string
  /** The workspace's path. */
  project: string
  createdAt: number
  /** Nothing has been said in it yet. */
  blank: boolean
  /** It runs from a command line, with no page. */
  isHeadless: boolean
  /** For a fork: the conversation that it came from, where DSH says, and the ids of its messages, which identify that too. */
  fork?: { parent?: string; messages: string[] }
}

/** What the user typed in one turn and what the assistant answered; never injected text or tool output. */
export interface Turn {
  /** DSH's id for the user's first message in the turn. */
  id: string
  project: string
  at: number
  user: string
  assistant: string
  answeredAt: number
  model?: Model
  before?: Exchange
}

/** What each side said last. */
export type Exchange = Pick<Turn, 'user' | 'assistant'>

/** A step that is about to call the model. */
export interface Step {
  facts: ConversationFacts
  turn: number
  /** What the user has just typed; absent in the later steps of a turn. */
  asked?: { id: string; text: string }
  /** In the first step of a turn that the character begins: the id of the message that began it. */
  firstWord?: string
  /** The last things said before it, oldest first. */
  earlier: string[]
  /** The same with their speakers, as far back as `scanDepth`. */
  said: Said[]
  before: Exchange
  /** The ids of the messages in the model's context, and of those among them that the user typed. */
  context: { messages: string[]; typed: string[] }
  /** False under a preset that replaces the system prompt. */
  cardInPrompt: boolean
}

/** A note as it is added to a step. */
export interface NoteMessage {
  id: string
  text: string
  summary: string
  /** It goes ahead of the user's message. */
  isBefore?: boolean
}

export interface ToolSchema {
  name: string
  description: string
  parameters: object
}

/** What every request of a conversation carries; empty for one that is off. */
export interface PromptParts {
  version: string
  card: string
  /** The card is then the whole system prompt, and DSH's tools are away. */
  isChat: boolean
  /** The card's place in the system prompt. */
  order: number
  tools: ToolSchema[]
  toolsVersion: string
  /** It is off, and the model may still be using a card's voice. */
  owesFarewell: boolean
  /** How many of the latest messages the card's lore looks at. */
  scanDepth: number
  /** It has or once had a card, so its log may hold our notes. */
  isPrivate: boolean
}

export interface PastConversation {
  id: string
  title: string
  project: string
  createdAt: number
}

export interface Question {
  /** DSH's default model when absent. */
  model?: Model
  system: string
  prompt: string
  /** The model's own limit applies without it, and whenever its thinking can't be switched off. */
  maxTokens?: number
  /** Milliseconds of silence after which the call fails, whether or not the provider lets go. */
  timeout: number
}

/** What our thread may ask of DSH's. */
export interface DshPort {
  /** Undefined unless the conversation is loaded. */
  describe(conversation: string): Promise<ConversationFacts | undefined>
  loaded(): Promise<ConversationFacts[]>
  /** A switch or setting changed: bring the loaded conversations' tools and the prompt's order up to date. */
  refresh(): Promise<void>
  /** The conversations that this DSH has and the user has not archived. `loadedAt` is absent for one that is only on disk. */
  unarchived(): Promise<{ id: string; loadedAt?: number; isBusy: boolean }[]>
  /** Loads the conversation and begins a turn with a message of ours. False if it is not idle. */
  beginTurn(conversation: string, cue: NoteMessage): Promise<boolean>
  /** One model call outside any conversation, with as little thinking as it allows. Throws when the model fails. */
  ask(question: Question): Promise<{ text: string; tokens: number; ending: 'done' | 'cut-off' | 'timed-out' }>
  models(): Promise<(Model & { name: string })[]>
  /** Sub-agents are left out. */
  pastConversations(): Promise<PastConversation[]>
  /** The finished turns, by default without those that a fork inherited. Throws for a log that can't be read, or a sub-agent's. */
  pastTurns(conversation: string, scope?: 'with inherited'): Promise<Turn[]>
  /** The turns that a fork began with, oldest first, and its parent where DSH names one. */
  inherited(conversation: string): Promise<{ parent?: string; turns: { id: string; endedAt: number }[] }>
  /** The package names of the plugins that are running. */
  plugins(): Promise<string[]>
  /** The optional parts of DSH that we use, and whether each was found. */
  features(): Promise<Record<string, boolean>>
}
