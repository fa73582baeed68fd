import { newId } from '../../core/ids.ts'
import { intoBatches, type Message, partsToRead } from '../../core/learning/batches.ts'
import { optOutIn } from '../../core/privacy/opt-out.ts'
import { Withheld } from '../../core/privacy/withheld.ts'
import { type Card, dayOf } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import { Part, type Uses } from '../base.ts'
import type { PastConversation, Turn } from '../dsh-port.ts'
import type { Job, Run } from '../jobs/jobs.ts'
import { pace } from '../jobs/pace.ts'
import type { Masking } from '../privacy/masking.ts'
import { type Decisions, isRefused } from '../turns/decisions.ts'
import type { Forks } from '../turns/forks.ts'
import type { Backlog } from './backlog.ts'
import { newMessages, without } from './capture.ts'

interface Choice {
  card: string
  /** DSH's conversations to read. With none, it is the messages that the card holds unread, such as imported ones. */
  conversations: string[]
}

interface Reading extends Choice {
  id: string
  /** The number of calls that the user accepted. None are made beyond it. */
  calls: number
  /** How many of the conversations are saved, and how many of those could not be read. */
  saved: number
  unreadable: number
  /** How many batches were queued, once they all are. */
  queued: number | null
  paused: boolean
}

const KEY = 'old conversations'
const SAVED_AT_ONCE = 20

/** What reading would take. */
interface Plan {
  /** Messages that the card doesn't hold yet. */
  fresh: number
  /** Messages that reflection has yet to see. */
  unread: number
  days: number
  calls: number
  /** Conversations whose logs DSH could not read. */
  unreadable: string[]
}

interface Progress {
  card: string
  /** Messages are saved first, by conversation; then they are reflected on, by call. */
  stage: 'saving' | 'reflecting' | 'done'
  done: number
  total: number
  /** The day that comes next. */
  day: string | null
  paused: boolean
  /** Conversations that could not be read, and batches that were set aside. */
  failed: number
}

interface Needs extends Uses<'store' | 'preferences' | 'cards' | 'shelves' | 'dsh'> {
  decisions: Decisions
  forks: Forks
  masking: Masking
  backlog: Backlog
}

/** 拾星: saves past conversations as messages, then hands them to reflection day by day. */
export class OldConversations extends Part<Needs> implements Job {
  readonly name = KEY
  readonly trouble: Job['trouble'] = [
    '读旧对话时出了问题，稍后会再试',
    'Reading old conversations failed and will be tried again',
  ]

  get isReflecting(): boolean {
    const reading = this.#reading
    return Boolean(reading && !reading.paused && reading.queued !== null)
  }

  /** Newest first. */
  async list(): Promise<PastConversation[]> {
    const { dsh, decisions } = this.needs
    return (await dsh.pastConversations())
      .filter(({ id }) => !decisions.isBarred(id))
      .sort((a, b) => b.createdAt - a.createdAt)
  }

  async plan(choice: Choice): Promise<Plan> {
    const card = this.#learner(choice.card)
    const fresh: Message[] = []
    const unreadable: string[] = []
    for (const id of new Set(choice.conversations)) {
      const messages = await this.#read(card, id, (text) => this.needs.masking.preview(text).text)
      if (!messages) unreadable.push(id)
      for (const message of messages ?? []) fresh.push(message)
    }
    const days = await this.#unreadDays(choice, fresh)
    const batches = days.flat()
    const unread = batches.reduce((count, batch) => count + batch.length, 0)
    return { fresh: fresh.length, unread, days: days.length, calls: batches.length, unreadable }
  }

  start(choice: Choice, calls: number): void {
    const { db } = this.needs.store
    this.#learner(choice.card)
    db.transaction(() => {
      if ((this.progress()?.stage ?? 'done') !== 'done')
        throw new Refusal(
          'conflict',
          '上一次还没读完，请先等它结束或者停止它',
          'An earlier reading is not finished yet',
        )
      this.needs.backlog.cancelOld()
      const conversations = [...new Set(choice.conversations)]
      const begun = { id: newId(), saved: 0, unreadable: 0, queued: null, paused: false }
      db.setState(KEY, { card: choice.card, conversations, calls, ...begun } satisfies Reading)
    })
  }

  pause(paused: boolean): void {
    const reading = this.#reading
    if (reading) this.#update(reading, { paused })
  }

  /** What is saved and learned stays. */
  cancel(): void {
    this.needs.store.db.transaction(() => {
      this.needs.backlog.cancelOld()
      this.needs.store.db.setState(KEY, null)
    })
  }

  progress(): Progress | null {
    const reading = this.#reading
    if (!reading || !this.needs.store.find('card', reading.card)) return null
    const { card, paused, queued, saved, conversations, unreadable } = reading
    const { waiting, setAside, day } = this.needs.backlog.count(['old'])
    const common = { card, paused, day, failed: unreadable + setAside }
    if (queued === null) return { ...common, stage: 'saving', done: saved, total: conversations.length }
    return { ...common, stage: waiting > 0 ? 'reflecting' : 'done', done: queued - waiting, total: queued }
  }

  isDue(): boolean {
    const reading = this.#reading
    return reading?.queued === null && !reading.paused && Boolean(this.needs.cards.find(reading.card)?.learning)
  }

  async work(run: Run): Promise<void> {
    for (let reading = this.#reading; reading && this.isDue(); reading = this.#reading) {
      await run.pause()
      const next = reading.conversations[reading.saved]
      if (next === undefined) await this.#queue(reading, run)
      else await this.#save(reading, next, run)
    }
  }

  get #reading(): Reading | undefined {
    return this.needs.store.db.state<Reading | null>(KEY) ?? undefined
  }

  /** Runs `alongside` and changes the reading in one commit, unless the reading was cancelled meanwhile. */
  #update({ id }: Reading, change: Partial<Reading>, alongside?: () => void): void {
    this.needs.store.db.transaction(() => {
      const reading = this.#reading
      if (reading?.id !== id) return
      alongside?.()
      this.needs.store.db.setState(KEY, { ...reading, ...change })
    })
  }

  #learner(id: string): Card {
    const card = this.needs.cards.require(id)
    if (card.learning) return card
    throw new Refusal('conflict', `“${card.name}”的学习开关是关着的`, `Learning is switched off for "${card.name}"`)
  }

  /** The messages that the card lacks; undefined if the conversation can't or may not be read. */
  async #read(
    card: Card,
    conversation: string,
    mask: (text: string, turn: Turn) => string,
  ): Promise<Message[] | undefined> {
    const { store, preferences, decisions, dsh } = this.needs
    const turns = decisions.isBarred(conversation)
      ? undefined
      : await dsh.pastTurns(conversation).catch(() => undefined)
    if (!turns) return undefined
    const { unkept = [], kept = [] } = Object.groupBy(turns, (turn, index) => {
      // A turn without a card had no decision, so its words are judged now.
      const decision = decisions.get(turn.id)
      const isLeftOut = decision
        ? isRefused(decision)
        : decisions.isBarred(turn.id) || optOutIn(turn.user) || optOutIn(turns[index + 1]?.user ?? '') === 'previous'
      return isLeftOut ? 'unkept' : 'kept'
    })
    const withheld = new Withheld(
      unkept.map(({ user }) => user),
      kept.map(({ user }) => user),
    )
    const messages: Message[] = []
    for (const turn of kept) {
      await pace()
      const decision = decisions.get(turn.id)
      const place = { card: card.id, conversation, line: decision?.card === card.id ? decision.line : null }
      messages.push(...newMessages(store, without(withheld, turn, preferences.t), place, (text) => mask(text, turn)))
    }
    return messages
  }

  async #save(reading: Reading, conversation: string, { pause }: Run): Promise<void> {
    const { store, cards } = this.needs
    const messages = await this.#read(
      cards.require(reading.card),
      conversation,
      (text, turn) => this.needs.masking.mask(text, 'all', { ...turn, card: reading.card }).text,
    )
    const fork = messages?.length ? await this.needs.forks.pointOf(conversation) : undefined
    for (let from = 0; messages && from < messages.length; from += SAVED_AT_ONCE) {
      await pause()
      store.write(messages.slice(from, from + SAVED_AT_ONCE).map((message) => ({ ...message, fork })))
    }
    this.#update(reading, { saved: reading.saved + 1, unreadable: reading.unreadable + Number(!messages) })
  }

  async #queue(reading: Reading, { pause }: Run): Promise<void> {
    const queued = (): number => this.needs.backlog.count(['old']).waiting
    for (const day of reading.calls > 0 ? await this.#unreadDays(reading, []) : []) {
      await pause()
      this.#update(reading, {}, () => {
        for (const batch of day.slice(0, reading.calls - queued())) this.needs.backlog.add('old', batch)
      })
    }
    this.#update(reading, { queued: queued() })
  }

  /** The batches of each day, oldest first, for the chosen messages that are stored unread and for `fresh` ones. */
  async #unreadDays({ card, conversations }: Choice, fresh: Message[]): Promise<Message[][][]> {
    const shelf = await this.needs.shelves.of(card)
    const { zone } = this.needs.preferences.moment
    const chosen = new Set(conversations)
    const days = new Map<string, Message[]>()
    for (const message of shelf.all('message').concat(fresh)) {
      await pace()
      const isChosen = chosen.size === 0 || chosen.has(message.thread)
      if (!isChosen || !shelf.shows('asked', message) || this.needs.backlog.has(message.id)) continue
      const day = dayOf(message, zone)
      if (!days.get(day)?.push(message)) days.set(day, [message])
    }
    const batched: Message[][][] = []
    const partOf = partsToRead(shelf)
    for (const day of [...days.keys()].sort()) {
      await pace()
      const batches = [...Map.groupBy(days.get(day) ?? [], partOf).values()].flatMap(intoBatches)
      if (batches.length > 0) batched.push(batches)
    }
    return batched
  }
}
