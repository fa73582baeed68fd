import { isFirstWord } from '../../core/ids.ts'
import type { Step } from '../dsh-port.ts'
import { within } from '../jobs/within.ts'
import { type Agents, isMain } from './agents.ts'
import { chatMessages } from './chat.ts'
import { contextOf, noteMessage } from './features.ts'
import type { Link } from './link.ts'
import { isTyped, Transcript, textIn } from './transcript.ts'
import type { Agent, Context, Message, Session } from './types.ts'

const RECALL_PATIENCE = 1000
const EARLIER_MESSAGES = 8

/** Adds our notes to each step, and reports each finished turn. */
export function attachSteps(ctx: Context, link: Link, agents: Agents): void {
  const transcripts = new WeakMap<Session, Transcript>()
  /** The first step of each turn under way that may have begun with a card. */
  const begun = new WeakMap<Session, Step>()
  const cardInPrompt = new WeakMap<Session, boolean>()

  async function describeStep(agent: Agent, turn: number, claimed: Message[]): Promise<Step> {
    const { session } = agent
    const context = await contextOf(ctx, session)
    const typed = claimed.filter(isTyped)
    const spoken = context.filter((message) => (isTyped(message) || message.role === 'assistant') && textIn(message))
    const last = (isTheirs: (message: Message) => boolean): string =>
      context.filter(isTheirs).slice(-1).map(textIn).join()
    if (!cardInPrompt.has(session)) cardInPrompt.set(session, await agents.promptCarriesCard(agent))
    return {
      facts: await agents.facts(agent, context),
      turn,
      asked: typed[0] && { id: typed[0].id, text: typed.map(textIn).join('\n') },
      firstWord: claimed.find(({ id }) => isFirstWord(id))?.id,
      earlier: spoken.slice(-EARLIER_MESSAGES).map(textIn),
      said: spoken
        .slice(Math.max(0, spoken.length - (agents.partsOf(agent)?.scanDepth ?? 0)))
        .map((message) => ({ by: isTyped(message) ? 'user' : 'char', text: textIn(message) })),
      before: { user: last(isTyped), assistant: last(({ role }) => role === 'assistant') },
      context: {
        messages: context.map((message) => message.id),
        typed: context.filter(isTyped).map((message) => message.id),
      },
      cardInPrompt: cardInPrompt.get(session) ?? true,
    }
  }

  ctx.on('agent/pre-step', async ({ agent, messages, turn }, next) => {
    const decision = await next()
    const parts = agents.partsOf(agent)
    const isOff = parts && !parts.card && !parts.owesFarewell
    if (decision.kind !== 'enter' || isOff || !isMain(agent)) return decision
    // A throw here would fail the turn and drop the user's message.
    try {
      const step = await describeStep(agent, turn, messages)
      if (parts?.card !== '' && (step.asked || step.firstWord) && !begun.has(agent.session))
        begun.set(agent.session, step)
      // Our thread has not said yet whether there is a card. If there is, the turn is still kept.
      if (!parts) return decision
      const told = await within(
        RECALL_PATIENCE,
        link.call((service) => service.notesFor(step)),
      )
      link.call((service) => service.stepSent(step.facts.id)).catch(() => {})
      // The cue for speaking first joins our note, so that the chat shows one row.
      const cue = told.length > 0 ? decision.messages.find(({ id }) => id === step.firstWord) : undefined
      const notes = told.map((note) =>
        cue ? { ...note, text: `${note.text}\n\n${textIn(cue)}`, summary: cue.source.summary ?? '' } : note,
      )
      const others = decision.messages.filter((message) => message !== cue)
      const placed = (isBefore: boolean): Message[] =>
        notes
          .filter((note) => Boolean(note.isBefore) === isBefore)
          .map((note) => noteMessage(agent.session.header, note))
      return { ...decision, messages: [...placed(true), ...others, ...placed(false)] }
    } catch (error) {
      console.error('[keepsake] this step goes without memories:', error)
      return decision
    }
  })

  ctx.on(
    'agent/pre-step',
    async ({ agent }, next) => {
      const decision = await next()
      const isChat = decision.kind === 'enter' && agents.partsOf(agent)?.isChat
      return isChat ? { ...decision, messages: chatMessages(decision.messages) } : decision
    },
    // First in line, so that it sees what every other listener added.
    { prepend: true },
  )

  ctx.on('session/event', (session, event) => {
    if (event.type === 'agent-preset/selected') cardInPrompt.delete(session)
    if (!isMain({ session } as Agent)) return
    const transcript = transcripts.get(session) ?? new Transcript(session.header)
    transcripts.set(session, transcript)
    const turn = transcript.read(event)
    const step = begun.get(session)
    if (event.type === 'turn/end') begun.delete(session)
    if (!turn || !step || (step.firstWord ?? step.asked?.id) !== turn.id) return
    // The second try finds a new thread, should ours have died.
    const report = (): Promise<void> => link.call((service) => service.endTurn(step, { ...turn, before: step.before }))
    report()
      .catch(report)
      .catch(() => {})
  })
}
