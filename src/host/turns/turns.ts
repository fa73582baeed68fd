import type { Card } from '../../core/records/schema.ts'
import type { ConversationFacts, Turn } from '../dsh-port.ts'
import type { Host } from '../host.ts'
import type { Learning } from '../learning/index.ts'
import { type ToolSchema, toolSchemas } from '../tools/index.ts'
import type { Call } from '../tools/tool.ts'
import { type Aside, Briefing, type Step } from './briefing.ts'
import type { Switch } from './conversations.ts'

/** What a conversation's requests carry; empty for one that is off. */
export interface Standing {
  card: string
  tools: ToolSchema[]
  /** The model may still be using an earlier card's voice. */
  owesFarewell: boolean
  promptOrder: number
}

/** A turn under way. It belongs to the card that it began with, whatever is switched meanwhile. */
export interface OpenTurn {
  id: string
  number: number
  card: string
  project: string
  incognito: boolean
  asked: string
  /** What was said just before. */
  earlier: string[]
  /** The ids of the records that this turn brought to mind, which the reply may echo. */
  evoked: Set<string>
  /** The turn asked to forget something, so keeping its words would bring that back. */
  unrecorded: boolean
}

/** How many records from the top of a tool's result the reply may be about. */
const LIKELY_ECHOED = 5

/** Bookkeeping that an answer should neither wait for nor fail with. */
function inBackground(work: () => void): void {
  setImmediate(() => {
    try {
      work()
    } catch (error) {
      console.error('[keepsake]', error)
    }
  })
}

/** Follows each conversation's turns: what goes into a request, and what is kept afterwards. */
export class Turns {
  readonly #host: Host
  readonly #learning: Learning
  readonly #open = new Map<string, OpenTurn>()
  readonly #rereading = new Set<string>()

  constructor(host: Host, learning: Learning) {
    this.#host = host
    this.#learning = learning
  }

  standing(facts: ConversationFacts): Standing {
    const { conversations, cards, settings, shelves, language } = this.#host
    const state = conversations.resolve(facts)
    const card = conversations.cardOf(state)
    // Filling a large shelf takes longer than a turn will wait, so it starts as soon as the card is known.
    if (card) shelves.of(card.id).catch(() => {})
    return {
      card: card ? cards.text(card, facts.id) : '',
      tools: card && settings.tools ? toolSchemas(card, language) : [],
      owesFarewell: state.spoke !== null,
      promptOrder: settings.promptOrder,
    }
  }

  async brief(step: Step): Promise<Aside[]> {
    const { facts } = step
    const state = this.#host.conversations.resolve(facts)
    const briefing = new Briefing(this.#host, step, state)
    this.#begin(step, state)
    await briefing.compose(this.#rereading.delete(facts.id))
    for (const id of briefing.evoked) this.#open.get(facts.id)?.evoked.add(id)
    inBackground(() => briefing.commit())
    return briefing.asides
  }

  /** The turn that a tool call belongs to. One that no person began has nothing to go by. */
  current({ id, project }: ConversationFacts, card: Card, { incognito }: Switch): OpenTurn {
    const unasked = { id: '', number: 0, card: card.id, project, incognito, asked: '', earlier: [], unrecorded: true }
    return this.#open.get(id) ?? { ...unasked, evoked: new Set() }
  }

  /** What a tool has shown is in the context like a note. The tool's work is done even if this can't be logged. */
  noteShown({ turn, card, conversation, shown }: Call, tokens: number): void {
    if (shown.length === 0) return
    for (const { id } of shown.slice(0, LIKELY_ECHOED)) turn.evoked.add(id)
    const items = shown.map(({ id }) => ({ id, words: [] }))
    const note = { anchor: turn.id, conversation, card: card.id, turn: turn.number, tokens, digest: '', items }
    inBackground(() => this.#host.noteLog.add({ ...note, kind: 'tool' }))
  }

  reread(conversation: string): void {
    this.#rereading.add(conversation)
  }

  async end(conversation: string, said: Turn): Promise<void> {
    const open = this.#open.get(conversation)
    if (open?.id !== said.id) return
    this.#open.delete(conversation)
    const card = this.#host.cards.find(open.card)
    if (!card || open.unrecorded || open.incognito || this.#host.conversations.get(conversation).incognito) return
    await this.#learning.capture({ card, conversation, project: open.project, turn: said, evoked: [...open.evoked] })
  }

  #begin({ facts, turn, asked, earlier }: Step, state: Switch): void {
    if (!asked) return
    const open = this.#open.get(facts.id)
    if (open?.number === turn) {
      // The user has cut in while the model was working.
      open.asked += `\n${asked.text}`
      return
    }
    this.#open.delete(facts.id)
    const card = this.#host.conversations.cardOf(state)
    if (!card) return
    this.#open.set(facts.id, {
      id: asked.id,
      number: turn,
      card: card.id,
      project: facts.project,
      incognito: state.incognito,
      asked: asked.text,
      earlier,
      evoked: new Set(),
      unrecorded: false,
    })
  }
}
