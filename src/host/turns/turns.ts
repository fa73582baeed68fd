import { randomUUID } from 'node:crypto'
import { isOffTheRecord } from '../../core/learning/cues.ts'
import { weakReviews } from '../../core/memory/fading.ts'
import { type Choice, chooseNotes } from '../../core/prompt/step.ts'
import { countTokens } from '../../core/prompt/tokens.ts'
import type { Card } from '../../core/records/schema.ts'
import { withTimeLimit } from '../../formats/time-limit.ts'
import { Part, type Uses } from '../base.ts'
import type { ConversationFacts, NoteMessage, Step, Turn } from '../dsh-port.ts'
import { within } from '../jobs/within.ts'
import type { Capture } from '../learning/capture.ts'
import type { Conversations, Switch } from './conversations.ts'
import { type Decisions, decide } from './decisions.ts'
import type { NoteLog } from './note-log.ts'

const SHELF_PATIENCE = 850

/** What is known of a turn only while it is under way. */
export interface OpenTurn {
  id: string
  number: number
  asked: string
  /** What was said just before. */
  earlier: string[]
  /** DSH's ids of the user's earlier messages in the context. */
  typed: string[]
  /** The ids of the records that this turn brought to mind, which the reply may echo. */
  evoked: Set<string>
  /** The card that the model itself switched to, which its later calls mean. */
  switchedTo?: string
}

interface Needs extends Uses<'store' | 'preferences' | 'cards' | 'shelves'> {
  conversations: Conversations
  decisions: Decisions
  noteLog: NoteLog
  capture: Capture
}

/** Follows each conversation's turns: what is decided as one begins, what each step is told, and its end. */
export class Turns extends Part<Needs> {
  readonly #open = new Map<string, OpenTurn>()
  readonly #rereading = new Set<string>()

  open(conversation: string): OpenTurn | undefined {
    return this.#open.get(conversation)
  }

  reread(conversation: string): void {
    this.#rereading.add(conversation)
  }

  /** Nothing is written before it returns, so a request never waits on the disk. */
  async notesFor(step: Step): Promise<NoteMessage[]> {
    const { store, preferences, cards, shelves, conversations, decisions, noteLog } = this.needs
    const { facts, context } = step
    const state = conversations.resolve(facts)
    const card = conversations.cardOf(state)
    if (step.asked) this.#begin(step, step.asked, card, state)
    const { t, settings, moment } = preferences
    const choice = chooseNotes({
      ...{ ...moment, t, settings, conversation: facts.id, spoke: state.spoke, isBlank: facts.blank },
      ...{ asked: step.asked?.text, earlier: step.earlier, typed: context.typed, guard: withTimeLimit },
      card: card && { ...cards.parts(card), text: step.cardInPrompt ? undefined : cards.text(card, facts.id) },
      // A shelf that is still filling costs this step its memories, but not its other notes.
      shelf: card?.recall ? await within(SHELF_PATIENCE, shelves.of(card.id)).catch(() => undefined) : undefined,
      inContext: noteLog.inContext(context.messages).filter((note) => note.card === card?.id),
      reread: this.#rereading.delete(facts.id),
      latestSaid: () => decisions.latestSaid(card?.id ?? ''),
      nudgedAt: store.db.state<number>('nudged') ?? 0,
    })
    for (const id of choice.evoked) this.#open.get(facts.id)?.evoked.add(id)
    const messages = choice.notes.map(({ kind, text, summary, items, digest = '' }) => {
      const id = randomUUID()
      const shown = state.incognito ? items.map((item) => ({ ...item, words: [] })) : items
      const note = {
        anchor: id,
        conversation: facts.id,
        turn: step.turn,
        tokens: countTokens(text),
        digest,
        items: shown,
      }
      if (card && kind !== 'farewell' && kind !== 'greeting') noteLog.add({ ...note, card: card.id, kind })
      // DSH refuses a summary of more than 120 characters.
      return { id, text, summary: [...summary].slice(0, 50).join('') }
    })
    store.db.later(() => this.#save(facts.id, state, card, choice))
    return messages
  }

  async end(facts: ConversationFacts, turn: Turn): Promise<void> {
    const { store, conversations, decisions, capture } = this.needs
    const open = this.#open.get(facts.id)
    if (open?.id === turn.id) this.#open.delete(facts.id)
    const state = conversations.resolve(facts)
    const card = conversations.cardOf(state)
    // Our thread died before it could save the decision.
    if (card && !decisions.get(turn.id))
      decisions.set(decide(facts.id, { id: turn.id, text: turn.user }, card, state.incognito))
    if (state.incognito) decisions.refuse(turn.id, 'incognito')
    await store.db.writable()
    await capture.keep(turn, open?.id === turn.id ? { evoked: [...open.evoked], previous: open.typed.at(-1) } : {})
  }

  #begin(
    { facts, turn, earlier, context }: Step,
    asked: { id: string; text: string },
    card: Card | undefined,
    state: Switch,
  ): void {
    const { decisions } = this.needs
    const open = this.#open.get(facts.id)
    if (open?.number === turn) {
      // The user has cut in while the model was working.
      open.asked += `\n${asked.text}`
      if (isOffTheRecord(asked.text)) decisions.refuse(open.id, 'off-the-record')
      return
    }
    this.#open.delete(facts.id)
    if (!card) return
    decisions.set(decide(facts.id, asked, card, state.incognito))
    this.#open.set(facts.id, {
      id: asked.id,
      number: turn,
      asked: asked.text,
      earlier,
      typed: context.typed,
      evoked: new Set(),
    })
  }

  #save(conversation: string, state: Switch, card: Card | undefined, { recalled, nudged }: Choice): void {
    const { store, conversations, decisions, noteLog } = this.needs
    const now = Date.now()
    store.db.transaction(() => {
      decisions.save()
      noteLog.save()
      conversations.setSpeaker(conversation, state, card?.id ?? null)
      if (nudged) store.db.setState('nudged', now)
      store.apply(weakReviews(state.incognito ? [] : recalled, now))
    })
  }
}
