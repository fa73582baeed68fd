import type { ConversationFacts } from '../dsh-port.ts'
import { within } from '../jobs/time-limit.ts'
import type { Standing } from '../turns/turns.ts'
import { contextOf, isFork } from './features.ts'
import type { Link } from './link.ts'
import type { Agent, AssembleContext, Assembly, Context } from './types.ts'

const SECTION = 'keepsake:card'
/** User text goes through a variable, whose value DSH does not scan: `{{` in a section would fail the turn. */
const VARIABLE = 'keepsake_card'
/** How long a step waits for our thread: briefly when the last answer will do, longer when there is none yet. */
const PATIENCE = { known: 300, unknown: 3000 }

interface Seat {
  standing: Standing
  removeTools: (() => unknown)[]
}

export const isMain = (agent: Agent | undefined): agent is Agent =>
  agent !== undefined && agent.session.header.origin !== 'subagent'

/** Keeps the card and the tools of each loaded conversation in step with our thread. */
export class Agents {
  readonly #ctx: Context
  readonly #link: Link
  readonly #seats = new Map<Agent, Seat>()
  readonly #lastAssembly = new WeakMap<Agent, AssembleContext>()
  /** Assemblies that we asked for ourselves. */
  readonly #own = new WeakSet<AssembleContext>()
  #section: { order: number; remove: () => unknown } | undefined

  constructor(ctx: Context, link: Link) {
    this.#ctx = ctx
    this.#link = link
    ctx.systemPrompt.variable(VARIABLE, ({ agent }) => this.standing(agent)?.card ?? '')
    ctx.on('agent/created', async ({ agent }) => void (await this.#update(agent)))
    ctx.on('agent/disposed', ({ agent }) => void this.#seats.delete(agent))
    ctx.on('system-prompt/assemble', async (_, context, next) => {
      const { agent } = context
      if (!isMain(agent) || this.#own.has(context)) return next()
      this.#lastAssembly.set(agent, context)
      // Variables and tools were collected before this hook, so a change means collecting them again.
      return (await this.#update(agent)) ? this.#assemble(context) : next()
    })
    ctx.effect(() => () => {
      for (const seat of this.#seats.values()) for (const remove of seat.removeTools) remove()
    })
  }

  standing(agent: Agent | undefined): Standing | undefined {
    return agent && this.#seats.get(agent)?.standing
  }

  async facts({ id, session }: Agent): Promise<ConversationFacts> {
    const { header } = session
    const messages = await contextOf(this.#ctx, session)
    const fork = isFork(header)
      ? { parent: header.parentSession, messages: messages.map((message) => message.id) }
      : undefined
    const blank = !messages.some((message) => message.role !== 'system')
    return { id, project: header.cwd ?? '', createdAt: header.createdAt, blank, fork }
  }

  async refresh(): Promise<void> {
    await Promise.all([...this.#seats.keys()].map((agent) => this.#update(agent)))
  }

  /** Some presets replace the whole system prompt, and that only shows in a finished assembly. */
  async promptCarriesCard(agent: Agent): Promise<boolean> {
    const { sections } = await this.#assemble(this.#lastAssembly.get(agent) ?? { agent })
    return sections.some((section) => section.name === SECTION)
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
      const before = this.standing(agent)
      const facts = await this.facts(agent)
      const standing = await within(
        PATIENCE[before ? 'known' : 'unknown'],
        this.#link.call((service) => service.standing(facts)),
      )
      this.#seat(agent, standing)
      return standing.card ? JSON.stringify(standing) !== JSON.stringify(before) : Boolean(before?.card)
    } catch {
      return false
    }
  }

  #seat(agent: Agent, standing: Standing): void {
    if (this.#section?.order !== standing.promptOrder) {
      this.#section?.remove()
      const order = standing.promptOrder
      this.#section = {
        order,
        remove: this.#ctx.systemPrompt.section({ name: SECTION, order, text: `{{${VARIABLE}}}` }),
      }
    }
    const seat = this.#seats.get(agent)
    if (seat && JSON.stringify(seat.standing.tools) === JSON.stringify(standing.tools)) {
      seat.standing = standing
      return
    }
    for (const remove of seat?.removeTools ?? []) remove()
    // Registered through the agent, a tool exists in that conversation alone and shadows a global one of its name.
    const removeTools = standing.tools.map((tool) =>
      agent.ctx.tools.register({
        ...tool,
        output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
        execute: async (args) => {
          const facts = await this.facts(agent)
          return this.#link.call((service) => service.runTool(facts, tool.name, args))
        },
      }),
    )
    this.#seats.set(agent, { standing, removeTools })
  }
}
