import { FIRST_WORD, messageId, newId } from '../../core/ids.ts'
import type { AgendaItem } from '../../core/memory/agenda.ts'
import { type FirstWord, reasonToSpeak } from '../../core/memory/speaking-first.ts'
import { excerpt } from '../../core/memory/wording.ts'
import type { Card } from '../../core/records/schema.ts'
import { MINUTE } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { DshPort } from '../dsh-port.ts'
import type { Job, Run } from '../jobs/jobs.ts'
import { isOtherProcess } from '../jobs/lease.ts'
import type { Conversations } from './conversations.ts'
import type { Decisions } from './decisions.ts'
import type { Turns } from './turns.ts'

const LOOK_EVERY = 2000
const REMEMBERED = 50
const NOTICE = { within: 10 * MINUTE, length: 120 }
const TO_NOTIFY = 'first words to notify'

type Chat = Awaited<ReturnType<DshPort['unarchived']>>[number]

interface Spoken {
  card: string
  conversation: string
  turn: string
  at: number
}

export interface Notice {
  conversation: string
  title: string
  text: string
}

interface Needs extends Uses<'store' | 'preferences' | 'cards' | 'shelves' | 'dsh'> {
  conversations: Conversations
  decisions: Decisions
  turns: Turns
}

/** Has a character write first in its latest chat. A transaction claims each occasion, so it happens once. */
export class FirstWords extends Part<Needs> implements Job {
  readonly name = 'speaking first'
  readonly trouble: Job['trouble'] = ['角色没能先开口', 'The character could not write first']
  readonly isShared = true
  #lookedAt = 0
  #arrivedAt = Number.NEGATIVE_INFINITY
  /** For how many looks each chat has been left to another DSH. */
  #waited = new Map<string, number>()

  arrive(): void {
    this.#arrivedAt = performance.now()
    this.#lookedAt = 0
  }

  isDue(): boolean {
    return performance.now() - this.#lookedAt >= LOOK_EVERY && this.needs.cards.speakingFirst().length > 0
  }

  async work({ pause }: Run): Promise<void> {
    const { store, preferences, cards, turns, dsh } = this.needs
    const waited = this.#waited
    this.#waited = new Map()
    this.#lookedAt = performance.now()
    for (const card of preferences.settings.notes ? cards.speakingFirst() : []) {
      const chat = this.#reason(card, await turns.unraised(card.id)) && this.#latestChat(card, await dsh.unarchived())
      if (!chat) continue
      const [conversation, looks] = [chat.id, waited.get(chat.id) ?? 0]
      this.#waited.set(conversation, looks + 1)
      if (looks < this.#looksToWait(chat)) continue
      // The chat may be on another branch, which has nothing to say.
      const items = await turns.unraised(card.id, conversation)
      if (!this.#reason(card, items)) continue
      await pause()
      const turn = FIRST_WORD + newId()
      if (!store.db.transaction(() => this.#claim(card, items, { card: card.id, conversation, turn, at: Date.now() })))
        continue
      if (await dsh.beginTurn(conversation, { id: turn, ...this.#cue(card) })) continue
      await pause()
      this.#keep(
        card,
        this.#earlier(card).filter((word) => word.turn !== turn),
      )
    }
  }

  /** What has just been said first. Only the first tab to ask is told. */
  async takeNotices(): Promise<Notice[]> {
    const { store, preferences, cards, shelves, decisions } = this.needs
    const isOver = ({ turn }: Spoken): boolean => decisions.get(turn)?.owedBy === null
    if (!this.#toNotify().some(isOver)) return []
    const { over = [] } = store.db.transaction(() => {
      const sorted = Object.groupBy(this.#toNotify(), (spoken) => (isOver(spoken) ? 'over' : 'waiting'))
      store.db.setState(TO_NOTIFY, sorted.waiting ?? [])
      return sorted
    })
    const notices = over.map(async ({ card, conversation, turn }) => {
      const shelf = await shelves.of(card)
      const said = shelf.get(messageId(card, turn, 'assistant'))
      const text = said?.kind === 'message' && shelf.shows('asked', said) && excerpt(said.text, NOTICE.length)
      return {
        conversation,
        title: cards.find(card)?.name ?? '',
        text: text || preferences.t('有件事想提醒你。', 'There is something to remind you of.'),
      }
    })
    return Promise.all(notices)
  }

  #toNotify(): Spoken[] {
    const all = this.needs.store.db.state<Spoken[]>(TO_NOTIFY) ?? []
    return all.filter(({ at }) => Math.abs(Date.now() - at) < NOTICE.within)
  }

  #earlier(card: Card): FirstWord[] {
    return this.needs.store.db.state<FirstWord[]>(`first words ${card.id}`) ?? []
  }

  #keep(card: Card, words: FirstWord[]): void {
    this.needs.store.db.setState(`first words ${card.id}`, words.slice(-REMEMBERED))
  }

  #reason(card: Card, items: AgendaItem[]): ReturnType<typeof reasonToSpeak> {
    const { preferences, decisions } = this.needs
    const last = items.length > 0 && decisions.latestWith(card.id)
    const hasArrived = performance.now() - this.#arrivedAt < 4 * LOOK_EVERY
    return last
      ? reasonToSpeak({ ...preferences.moment, items, hasArrived, last, earlier: this.#earlier(card) })
      : undefined
  }

  #isChat(conversation: string, card: Card): boolean {
    const { conversations } = this.needs
    const state = conversations.get(conversation)
    return (
      conversations.cardOf(state)?.id === card.id && !state.incognito && conversations.modeOf(state, card) === 'chat'
    )
  }

  #latestChat(card: Card, unarchived: Chat[]): Chat | undefined {
    const byId = new Map(unarchived.map((chat) => [chat.id, chat]))
    const latest = this.needs.decisions.conversationsWith(card.id).find((id) => byId.has(id) && this.#isChat(id, card))
    return byId.get(latest ?? '')
  }

  /**
   * Two processes that write to one log corrupt it. So the one that ran the chat's last turn goes first, then one that
   * has it open, and one whose copy is behind never does.
   */
  #looksToWait({ id, loadedAt, isBusy }: Chat): number {
    const { decisions } = this.needs
    const last = decisions.latestIn(id)
    if (!last || isBusy || (last.owedBy && isOtherProcess(last.owedBy))) return Number.POSITIVE_INFINITY
    if (decisions.ranHere(last)) return 0
    if (loadedAt === undefined) return 2
    return loadedAt > last.at ? 1 : Number.POSITIVE_INFINITY
  }

  /** All is checked again, since another process or the user may have acted meanwhile. */
  #claim(card: Card, items: AgendaItem[], spoken: Spoken): boolean {
    const reason = this.#isChat(spoken.conversation, card) && this.#reason(card, items)
    if (!reason) return false
    this.#keep(card, [...this.#earlier(card), { ...reason, turn: spoken.turn }])
    this.needs.store.db.setState(TO_NOTIFY, [...this.#toNotify(), spoken])
    return true
  }

  #cue(card: Card): { text: string; summary: string } {
    const { t } = this.needs.preferences
    return {
      text: t(
        '（这不是对方的话。对方还没开口，由你先发一条消息：一两句，说日程里最要紧的那件事，像忽然想起对方那样。）',
        '(This is not the user. They have not written, so you write first: a line or two about the most pressing item on the agenda, as someone who has just thought of them.)',
      ),
      summary: t(`${card.name} 先开口`, `${card.name} writes first`),
    }
  }
}
