import { randomUUID } from 'node:crypto'
import { newId } from '../../core/ids.ts'
import { asksForNewStory } from '../../core/learning/cues.ts'
import { type AgendaItem, agenda } from '../../core/memory/agenda.ts'
import { weakReviews } from '../../core/memory/fading.ts'
import type { Viewpoint } from '../../core/memory/lines.ts'
import { isPlaying } from '../../core/memory/recaps.ts'
import type { Shelf } from '../../core/memory/shelf.ts'
import { optOutIn } from '../../core/privacy/opt-out.ts'
import { hasProjectNotes } from '../../core/prompt/project-notes.ts'
import { type Choice, chooseNotes, placeOf } from '../../core/prompt/step.ts'
import { countTokens } from '../../core/prompt/tokens.ts'
import type { Card } from '../../core/records/schema.ts'
import { withTimeLimit } from '../../formats/time-limit.ts'
import { Part, type Uses } from '../base.ts'
import type { ConversationFacts, Exchange, NoteMessage, Step, Turn } from '../dsh-port.ts'
import { within } from '../jobs/within.ts'
import type { Capture } from '../learning/capture.ts'
import type { Meaning } from '../meaning/meaning.ts'
import type { Conversations, Switch } from './conversations.ts'
import { type Decisions, decide } from './decisions.ts'
import type { Forks } from './forks.ts'
import type { NoteLog } from './note-log.ts'
import type { Stories } from './stories.ts'

const SHELF_PATIENCE = 850
/** A catch-up has room for far fewer, and an import may have written thousands. */
const CHANGES_READ = 500

/** What is known of a turn only while it is under way. */
export interface OpenTurn {
  id: string
  number: number
  asked: string
  /** What was said just before. */
  earlier: string[]
  before?: Exchange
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
  stories: Stories
  forks: Forks
  noteLog: NoteLog
  capture: Capture
  meaning: Meaning
}

/** Follows each conversation's turns: what is decided as one begins, what each step is told, and its end. */
export class Turns extends Part<Needs> {
  readonly #open = new Map<string, OpenTurn>()
  /** How to log each conversation's latest notes, once DSH says that they came in time. */
  readonly #unsent = new Map<string, () => void>()
  readonly #rereading = new Set<string>()

  open(conversation: string): OpenTurn | undefined {
    return this.#open.get(conversation)
  }

  reread(conversation: string): void {
    this.#rereading.add(conversation)
  }

  /** The card's agenda items that no conversation has raised yet, the most pressing first. It reads only dated memories. */
  async unraised(card: string, thread?: string): Promise<AgendaItem[]> {
    const { preferences, shelves, noteLog } = this.needs
    const shelf = (await shelves.of(card)).from({ thread })
    return noteLog.unraised(agenda(shelf, preferences.moment), shelf)
  }

  /** A turn keeps its story, whatever the user picks meanwhile. */
  async viewpointOf(facts: ConversationFacts, state: Switch, card: Card): Promise<Viewpoint> {
    const fork = facts.fork && (await this.needs.forks.pointOf(facts.id))
    const decision = this.needs.decisions.get(this.#open.get(facts.id)?.id ?? '')
    const story = decision?.card === card.id ? decision.line : this.#storyOf(facts, state, card, [])
    return { line: story ?? facts.project, thread: facts.id, fork }
  }

  /** Nothing is written before it returns, so a request never waits on the disk. */
  async notesFor(step: Step): Promise<NoteMessage[]> {
    const { store, preferences, cards, conversations, decisions, noteLog } = this.needs
    const { facts, context } = step
    const state = conversations.resolve(facts)
    const card = conversations.cardOf(state)
    if (step.firstWord) this.#begin(step, { id: step.firstWord, text: '' }, card, state)
    if (step.asked) this.#begin(step, step.asked, card, state)
    const shelf = card && (await this.#shelfFor(step, state, card))
    const inContext = noteLog.inContext(context.messages)
    const { t, settings, moment } = preferences
    const likeness =
      step.asked && card?.recall && settings.notes
        ? await this.needs.meaning.nearest(card.id, step.asked.text, step.earlier)
        : undefined
    const seq = store.lastSeq
    const mode = card && conversations.modeOf(state, card)
    const choice = chooseNotes({
      ...{ ...moment, t, settings, conversation: facts.id, spoke: state.spoke, isBlank: facts.blank },
      ...{ turn: step.turn, asked: step.asked?.text, earlier: step.earlier, likeness, said: step.said },
      ...{ typed: context.typed, guard: withTimeLimit },
      card: mode && {
        ...cards.parts(card),
        mode,
        text: step.cardInPrompt ? undefined : cards.text(card, facts.id, mode),
      },
      shelf,
      inContext: inContext.filter((note) => note.card === card?.id),
      wasDropped: inContext.some(({ kind }) => kind === 'farewell'),
      reread: this.#rereading.has(facts.id),
      latestSaid: () => decisions.latestSaid(card?.id ?? ''),
      isMidTurn: !step.asked && !step.firstWord && this.#open.get(facts.id)?.number === step.turn,
      lastTurnAt: decisions.get(context.typed.at(-1) ?? '')?.at ?? 0,
      unraised: (shelf) => noteLog.unraised(agenda(shelf, moment), shelf, inContext),
      writtenAfter: (heard) => store.changedAfter(heard, card?.id ?? '', 'memory', CHANGES_READ),
      nudgedAt: store.db.state<number>('nudged') ?? 0,
    })
    const { notes } = choice
    const raised = notes.flatMap(({ items }) => items.flatMap(({ id, raised }) => (raised ? id : [])))
    for (const id of step.firstWord ? raised : choice.evoked) this.#open.get(facts.id)?.evoked.add(id)
    const ids = { before: randomUUID(), after: step.firstWord ?? randomUUID() }
    this.#unsent.set(facts.id, () => {
      this.#rereading.delete(facts.id)
      for (const { kind, text, items, digest = '' } of notes) {
        const place = placeOf({ kind, text })
        const anchor = place ? ids[place] : ''
        const note = { anchor, conversation: facts.id, turn: step.turn, tokens: countTokens(text), digest }
        const shown = state.incognito ? items.map((item) => ({ ...item, words: [] })) : items
        noteLog.add({ ...note, card: card?.id ?? '', kind, items: shown, seq, incognito: state.incognito })
      }
      store.db.later(() => this.#save(facts.id, state, card, choice))
    })
    // The greeting aside, one message, so that the chat shows one row.
    return (['before', 'after'] as const).flatMap((place) => {
      const parts = notes.filter((note) => placeOf(note) === place)
      const [text, summary] = [
        parts.map(({ text }) => text).join('\n\n'),
        parts.map(({ summary }) => summary).join(' · '),
      ]
      return text ? { id: ids[place], text, summary, isBefore: place === 'before' } : []
    })
  }

  sent(conversation: string): void {
    this.#unsent.get(conversation)?.()
    this.#unsent.delete(conversation)
  }

  /** `first` is the step that the turn began with. */
  async end({ facts, context, turn: number }: Step, turn: Turn): Promise<void> {
    const { store, conversations, decisions, capture } = this.needs
    const open = this.#open.get(facts.id)
    const evoked = open?.id === turn.id && this.#open.delete(facts.id) ? [...open.evoked] : []
    const state = conversations.resolve(facts)
    const card = conversations.cardOf(state)
    // Our thread was busy as the turn began, or has died since.
    if (card && !decisions.get(turn.id))
      decisions.set(
        decide(
          facts.id,
          { id: turn.id, text: turn.user, number, line: this.#storyOf(facts, state, card, context.typed) },
          card,
          state.incognito,
        ),
      )
    if (state.incognito) decisions.refuse(turn.id, 'incognito')
    await store.db.writable()
    await capture.keep(turn, { evoked, typed: context.typed, mayBeFork: facts.fork !== undefined })
    if (card) conversations.adopt(facts.id, state)
  }

  #storyOf({ id }: ConversationFacts, { line }: Switch, card: Card, typed: string[]): string | null {
    return card.voice ? this.needs.stories.followed(card.id, id, line, typed) : null
  }

  /** A shelf that is still filling costs this step its memories, but not its other notes. */
  async #shelfFor({ facts, asked }: Step, state: Switch, card: Card): Promise<Shelf | undefined> {
    if (!card.recall && !hasProjectNotes(card)) return undefined
    const whole = await within(SHELF_PATIENCE, this.needs.shelves.of(card.id)).catch(() => undefined)
    const seen = async (): Promise<Shelf | undefined> => whole?.from(await this.viewpointOf(facts, state, card))
    const shelf = await seen()
    // The model could only act on it after the portrait had told it the old story.
    const mayStartOver = card.voice && facts.blank && !state.line && asked
    if (!mayStartOver || !asksForNewStory(asked.text, () => shelf !== undefined && isPlaying(shelf))) return shelf
    this.needs.decisions.move(asked.id, newId())
    return seen()
  }

  #begin(
    { facts, turn, earlier, before, context }: Step,
    asked: { id: string; text: string },
    card: Card | undefined,
    state: Switch,
  ): void {
    const { decisions } = this.needs
    const open = this.#open.get(facts.id)
    if (open?.number === turn) {
      // The user has cut in while the model was working.
      open.asked += `\n${asked.text}`
      if (optOutIn(asked.text)) decisions.refuse(open.id, 'off-the-record')
      return
    }
    this.#open.delete(facts.id)
    if (!card) return
    const line = this.#storyOf(facts, state, card, context.typed)
    decisions.set(decide(facts.id, { ...asked, number: turn, line }, card, state.incognito))
    this.#open.set(facts.id, {
      id: asked.id,
      number: turn,
      asked: asked.text,
      earlier,
      before,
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
      conversations.adopt(conversation, state)
      const turn = decisions.get(this.#open.get(conversation)?.id ?? '')
      if (turn?.line && turn.card === card?.id && !conversations.get(conversation).line)
        conversations.save(conversation, { line: turn.line })
      if (state.spoke !== (card?.id ?? null)) conversations.save(conversation, { spoke: card?.id ?? null })
      if (nudged) store.db.setState('nudged', now)
      store.apply(weakReviews(state.incognito ? [] : recalled, now))
    })
  }
}
