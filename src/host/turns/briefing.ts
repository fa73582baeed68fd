import { randomUUID } from 'node:crypto'
import { derivedId, messageId } from '../../core/ids.ts'
import { triggeredLore } from '../../core/lore/activate.ts'
import { review } from '../../core/memory/fading.ts'
import { farewellText, greetingText, macrosOf } from '../../core/prompt/card.ts'
import { frame } from '../../core/prompt/lines.ts'
import type { Note } from '../../core/prompt/note.ts'
import { openingNote } from '../../core/prompt/opening.ts'
import { bringToMind, type Prompting, recallNote } from '../../core/prompt/recall.ts'
import { countTokens } from '../../core/prompt/tokens.ts'
import type { Card, Rec } from '../../core/records/schema.ts'
import type { ConversationFacts } from '../dsh-port.ts'
import type { Host } from '../host.ts'
import { within, withTimeLimit } from '../jobs/time-limit.ts'
import type { Switch } from './conversations.ts'
import type { LoggedNote } from './note-log.ts'
import { dueNudge } from './nudge.ts'

const LORE_TOKENS = 2000
const SHELF_PATIENCE = 850

/** A step that is about to call the model. */
export interface Step {
  facts: ConversationFacts
  turn: number
  /** What the user has just typed; absent in the later steps of a turn. */
  asked?: { id: string; text: string }
  /** The last things said before it, oldest first. */
  earlier: string[]
  /** The ids of the messages in the model's context, and of those among them that the user typed. */
  context: { messages: string[]; typed: string[] }
  /** False under a preset that replaces the system prompt. */
  cardInPrompt: boolean
}

/** A message to append to the step. */
export interface Aside {
  id: string
  text: string
  summary: string
}

/** Works out what one step should be told. Nothing is written until `commit`, so a request never waits on the disk. */
export class Briefing {
  readonly asides: Aside[] = []
  /** The ids of the records that the user's message brought to mind, told now or earlier. */
  readonly evoked: string[] = []
  /** The ids of our records that the model can see once this step is sent. */
  readonly #told = new Set<string>()
  readonly #host: Host
  readonly #step: Step
  readonly #switch: Switch
  readonly #card: Card | undefined
  readonly #logged: LoggedNote[] = []
  readonly #recalled: Rec[] = []
  #nudged = false

  constructor(host: Host, step: Step, state: Switch) {
    this.#host = host
    this.#step = step
    this.#switch = state
    this.#card = host.conversations.cardOf(state)
  }

  /** `reread` sends the opening note even if the context has one. */
  async compose(reread: boolean): Promise<void> {
    const { t, settings, noteLog, cards } = this.#host
    const card = this.#card
    const { spoke } = this.#switch
    if (spoke && spoke !== card?.id) this.#say(farewellText(t), t('角色已退场', 'Character dropped'))
    if (!card) return

    const { facts, context, cardInPrompt } = this.#step
    const before = noteLog.inContext(context.messages).filter((note) => note.card === card.id)
    for (const note of before) for (const { id } of note.items) this.#told.add(id)
    const returns = spoke !== card.id

    if (!cardInPrompt) {
      const text = cards.text(card, facts.id)
      const digest = derivedId(text)
      const isCurrent = !returns && before.findLast((note) => note.kind === 'card')?.digest === digest
      if (!isCurrent) this.#tell(card, 'card', { text, items: [] }, card.name, digest)
    }
    const greeting = facts.blank && greetingText(card, t, facts.id)
    if (greeting)
      this.#say(
        t('你刚才的开场白：\n', 'You opened this conversation by saying:\n') + greeting,
        t('开场白', 'Greeting'),
      )
    if (!settings.notes) return
    if (card.recall) await this.#remember(card, reread || !before.some((note) => note.kind === 'opening'))
    this.#fireLore(card)
  }

  commit(): void {
    const { db, noteLog, conversations, moment } = this.#host
    const { card, incognito, spoke, switched } = this.#switch
    const speaker = this.#card?.id ?? null
    if (speaker === spoke && this.#logged.length === 0) return
    db.transaction(() => {
      // A default card becomes the conversation's own with its first turn.
      const own = switched === 0 &&
        conversations.get(this.#step.facts.id).switched === 0 && { card, switched: moment.now }
      if (speaker !== spoke) conversations.save(this.#step.facts.id, { ...own, spoke: speaker })
      for (const note of this.#logged) noteLog.add(note)
      if (this.#nudged) db.setState('nudged', moment.now)
      if (incognito) return
      for (const record of this.#recalled) {
        if (record.kind === 'memory') this.#host.update(record, review(record, moment.now, 'weak'))
      }
    })
  }

  async #remember(card: Card, opens: boolean): Promise<void> {
    const { t, settings, shelves, moment } = this.#host
    const { asked, earlier, context } = this.#step
    // A shelf that is still filling costs this step its memories, but not the notes above.
    const shelf = await within(SHELF_PATIENCE, shelves.of(card.id)).catch(() => undefined)
    if (!shelf) return
    const said = new Set(
      context.typed.flatMap((id) => [messageId(card.id, id, 'user'), messageId(card.id, id, 'assistant')]),
    )
    const sourcesTold = new Set<string>()
    const isKnown = (record: Rec): boolean =>
      this.#told.has(record.id) ||
      said.has(record.id) ||
      (record.kind === 'message' && [record.id, ...record.sources].some((id) => sourcesTold.has(id))) ||
      ((record.kind === 'memory' || record.kind === 'diary') &&
        record.sources.length > 0 &&
        record.sources.every((id) => said.has(id)))
    const prompting: Prompting = { ...moment, shelf, t, settings, isKnown, nudge: dueNudge(this.#host, shelf) }

    if (opens) {
      const afresh = (record: Rec): boolean => said.has(record.id)
      this.#tell(
        card,
        'opening',
        openingNote({ ...prompting, isKnown: afresh }, card),
        t('开场回忆', 'Opening memories'),
      )
    }
    const hits = asked
      ? bringToMind({ ...prompting, isKnown: (record) => said.has(record.id) }, asked.text, earlier)
      : []
    this.evoked.push(...hits.map((hit) => hit.record.id))
    // Being relevant to a message counts as a review even when the opening note has already told it.
    const toldNow = new Set(this.#logged.flatMap((note) => note.items.map((item) => item.id)))
    this.#recalled.push(...hits.map((hit) => hit.record).filter((record) => toldNow.has(record.id)))
    for (const id of [...this.#told, ...hits.map((hit) => hit.record.id)]) {
      const record = shelf.get(id)
      if (record?.kind === 'memory') for (const source of record.sources) sourcesTold.add(source)
    }

    const fresh = hits.filter((hit) => !isKnown(hit.record)).slice(0, settings.recallCount)
    const note = recallNote(opens ? { ...prompting, nudge: undefined } : prompting, fresh)
    if (note) {
      this.#tell(card, 'recall', note, t(`想起了 ${note.items.length} 件事`, `Recalled ${note.items.length}`))
      this.#recalled.push(...fresh.map((hit) => hit.record).filter((record) => this.#told.has(record.id)))
    }
    this.#nudged = prompting.nudge !== undefined && (opens || note !== undefined)
  }

  #fireLore(card: Card): void {
    const { t, cards, moment } = this.#host
    const { asked, earlier, facts, context } = this.#step
    const { library } = cards.parts(card)
    if (!asked || library.length === 0) return
    const fired = triggeredLore(library, {
      messages: [...(facts.blank ? [greetingText(card, t, facts.id)] : earlier), asked.text],
      messageCount: context.typed.length * 2 + 1,
      budget: card.loreBudget ?? LORE_TOKENS,
      alreadySent: (id) => this.#told.has(id),
      guard: withTimeLimit,
      macros: { ...macrosOf(card, t, facts.id), moment },
    })
    if (fired.length === 0) return
    const text = frame(fired.map((lore) => lore.text).join('\n\n'), 'lore')
    const items = fired.map(({ record, keys }) => ({ id: record.id, words: keys }))
    this.#tell(card, 'lore', { text, items }, t(`世界书 ${fired.length} 条`, `Lore: ${fired.length}`))
  }

  #say(text: string, summary: string): string {
    const id = randomUUID()
    // DSH refuses a summary of more than 120 characters.
    this.asides.push({ id, text, summary: [...summary].slice(0, 50).join('') })
    return id
  }

  #tell(card: Card, kind: LoggedNote['kind'], { text, items }: Note, summary: string, digest = ''): void {
    const { facts, turn } = this.#step
    for (const { id } of items) this.#told.add(id)
    this.#logged.push({
      anchor: this.#say(text, summary),
      conversation: facts.id,
      card: card.id,
      turn,
      kind,
      tokens: countTokens(text),
      digest,
      items: this.#switch.incognito ? items.map(({ id }) => ({ id, words: [] })) : items,
    })
  }
}
