import type { ConversationFacts, PromptParts } from '../dsh-port.ts'
import { within } from '../jobs/within.ts'
import { CARD_SECTION, chatAssembly, putToolsAway } from './chat.ts'
import { contextOf, isFork } from './features.ts'
import type { Link } from './link.ts'
import type { Agent, AssembleContext, Assembly, Context, Message } from './types.ts'

/** User text goes through a variable, whose value DSH does not scan: `{{` in a section would fail the turn. */
const VARIABLE = 'keepsake_card'
/** How long a step waits for our thread: briefly when the last answer will do, longer when there is none yet. */
const PATIENCE = { known: 300, unknown: 3000 }

interface Loaded {
  parts: PromptParts
  removeTools: (() => unknown)[]
  leaveChat: (() => unknown)[]
}

export const isMain = (agent: Agent | undefined): agent is Agent =>
  agent !== undefined && agent.session.header.origin !== 'subagent'

/** Keeps the card and the tools of each loaded conversation in step with our thread. */
export class Agents {
  readonly #ctx: Context
  readonly #link: Link
  readonly #loaded = new Map<Agent, Loaded>()
  /** Those that can no longer change, since something has been said. */
  readonly #settledFacts = new WeakMap<Agent, ConversationFacts>()
  readonly #loadedAt = new WeakMap<Agent, number>()
  readonly #lastAssembly = new WeakMap<Agent, AssembleContext>()
  /** Assemblies that we asked for ourselves. */
  readonly #own = new WeakSet<AssembleContext>()
  #section: { order: number; remove: () => unknown } | undefined

  constructor(ctx: Context, link: Link) {
    this.#ctx = ctx
    this.#link = link
    ctx.systemPrompt.variable(VARIABLE, ({ agent }) => this.partsOf(agent)?.card ?? '')
    ctx.on('agent/created', async ({ agent }) => {
      this.#loadedAt.set(agent, Date.now())
      await this.#update(agent)
    })
    ctx.on('agent/disposed', ({ agent }) => void this.#loaded.delete(agent))
    ctx.on('system-prompt/assemble', (_, context, next) => this.#finish(context, next), { prepend: true })
    ctx.effect(() => () => {
      for (const { removeTools, leaveChat } of this.#loaded.values())
        for (const undo of [...removeTools, ...leaveChat]) undo()
    })
  }

  partsOf(agent: Agent | undefined): PromptParts | undefined {
    return agent && this.#loaded.get(agent)?.parts
  }

  loadedAt(agent: Agent): number {
    return this.#loadedAt.get(agent) ?? 0
  }

  /** Pass the `context` if it is at hand: deriving it takes as long as the conversation is. */
  async facts(agent: Agent, context?: Message[]): Promise<ConversationFacts> {
    const settled = this.#settledFacts.get(agent)
    if (settled) return settled
    const { header } = agent.session
    const messages = context ?? (await contextOf(this.#ctx, agent.session))
    const parent = header.parentSession
    const fork = isFork(header) ? { parent, messages: messages.map(({ id }) => id) } : undefined
    const blank = !messages.some((message) => message.role !== 'system')
    const facts = {
      id: agent.id,
      project: header.cwd ?? '',
      createdAt: header.createdAt,
      blank,
      isHeadless: !this.#ctx.get('webServer'),
      fork,
    }
    if (!blank) this.#settledFacts.set(agent, facts)
    return facts
  }

  loaded(): Promise<ConversationFacts[]> {
    return Promise.all([...this.#loaded.keys()].map((agent) => this.facts(agent)))
  }

  /** Also those that were there before us: on newer DSH, tools that are registered as a step begins miss it. */
  async refresh(): Promise<void> {
    const all = new Set([...this.#loaded.keys(), ...(this.#ctx.get('agents')?.list() ?? [])])
    await Promise.all([...all].map((agent) => this.#update(agent)))
  }

  /** Some presets replace the whole system prompt, and that only shows in a finished assembly. */
  async promptCarriesCard(agent: Agent): Promise<boolean> {
    const { sections } = await this.#assemble(this.#lastAssembly.get(agent) ?? { agent })
    return sections.some((section) => section.name === CARD_SECTION)
  }

  async #finish(context: AssembleContext, next: () => Promise<Assembly>): Promise<Assembly> {
    const { agent } = context
    if (!isMain(agent)) return next()
    if (!this.#own.has(context)) {
      this.#lastAssembly.set(agent, context)
      // Variables and tools were collected before this hook, so a change means collecting them again.
      if (await this.#update(agent)) return this.#assemble(context)
    }
    const parts = this.partsOf(agent)
    return parts?.isChat ? chatAssembly(await next(), parts) : next()
  }

  #assemble(context: AssembleContext): Promise<Assembly> {
    const own = { ...context }
    this.#own.add(own)
    return this.#ctx.systemPrompt.assemble(own)
  }

  /** Returns whether the conversation's requests change. Never throws: a failure leaves things as they were. */
  async #update(agent: Agent): Promise<boolean> {
    if (!isMain(agent)) return false
    try {
      const before = this.partsOf(agent)
      const facts = await this.facts(agent)
      const parts = await within(
        PATIENCE[before ? 'known' : 'unknown'],
        // Until something is said the preset may change, and with it the tools that a chat puts away.
        this.#link.call((service) => service.promptParts(facts, facts.blank ? undefined : before?.version)),
      )
      if (parts) this.#install(agent, parts)
      return Boolean(parts && (parts.card || before?.card))
    } catch {
      return false
    }
  }

  #install(agent: Agent, parts: PromptParts): void {
    if (this.#section?.order !== parts.order) {
      this.#section?.remove()
      const { order } = parts
      this.#section = {
        order,
        remove: this.#ctx.systemPrompt.section({ name: CARD_SECTION, order, text: `{{${VARIABLE}}}` }),
      }
    }
    const loaded = this.#loaded.get(agent)
    const kept = loaded?.parts.toolsVersion === parts.toolsVersion ? loaded.removeTools : undefined
    if (loaded) for (const undo of [...loaded.leaveChat, ...(kept ? [] : loaded.removeTools)]) undo()
    const next: Loaded = { parts, removeTools: kept ?? this.#register(agent, parts), leaveChat: [] }
    this.#loaded.set(agent, next)
    if (parts.isChat) for (const undo of putToolsAway(agent, parts)) next.leaveChat.push(undo)
  }

  #register(agent: Agent, parts: PromptParts): Loaded['removeTools'] {
    // Registered through the agent, a tool exists in that conversation alone and shadows a global one of its name.
    return parts.tools.map((tool) =>
      agent.ctx.tools.register({
        ...tool,
        output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
        execute: async (args) => {
          const facts = await this.facts(agent)
          return this.#link.call((service) => service.runTool(facts, tool.name, args))
        },
      }),
    )
  }
}
