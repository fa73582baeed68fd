import { messageId, newId } from '../../core/ids.ts'
import { intoBatches, type Message } from '../../core/learning/batches.ts'
import { takesBack } from '../../core/learning/cues.ts'
import { dayOf } from '../../core/prompt/lines.ts'
import type { Card } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import type { PastConversation, Turn } from '../dsh-port.ts'
import type { Host } from '../host.ts'
import { Lease } from '../jobs/lease.ts'
import { pace } from '../jobs/pace.ts'
import type { Masking } from '../privacy/masking.ts'
import type { Backlog } from './backlog.ts'
import { newMessages } from './capture.ts'
import type { OldPlanReply, OldProgressReply } from './contract.ts'

export interface Choice {
  card: string
  /** DSH's conversations to read. With none, it is the messages that the card holds unread, such as imported ones. */
  conversations: string[]
}

interface Job extends Choice {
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

const JOB = 'old conversations'
const SAVED_AT_ONCE = 20

export const isReadingOld = ({ db }: Host): boolean => {
  const job = db.state<Job | null>(JOB)
  return Boolean(job && !job.paused && job.queued !== null)
}

/** 拾星: saves past conversations as messages, then hands them to reflection day by day. */
export class OldConversations {
  readonly #host: Host
  readonly #backlog: Backlog
  readonly #masking: Masking
  readonly #lease: Lease
  /** From the last listing, which is slow: DSH reads every log for its title. */
  #projects = new Map<string, string>()

  constructor(host: Host, backlog: Backlog, masking: Masking) {
    this.#host = host
    this.#backlog = backlog
    this.#masking = masking
    this.#lease = new Lease(host.db, JOB)
  }

  async list(): Promise<PastConversation[]> {
    const past = await this.#host.dsh.pastConversations()
    this.#projects = new Map(past.map(({ id, project }) => [id, project]))
    return past.filter(({ id }) => !this.#wasIncognito(id)).sort((a, b) => b.createdAt - a.createdAt)
  }

  async plan(choice: Choice): Promise<OldPlanReply> {
    const card = this.#learner(choice.card)
    await this.#locate(choice)
    const fresh: Message[] = []
    const unreadable: string[] = []
    for (const id of new Set(choice.conversations)) {
      const messages = await this.#read(card, id, (text) => this.#masking.preview(text).text)
      if (!messages) unreadable.push(id)
      for (const message of messages ?? []) fresh.push(message)
    }
    const days = await this.#unreadDays(choice, fresh)
    const batches = days.flat()
    const unread = batches.reduce((count, batch) => count + batch.length, 0)
    return { fresh: fresh.length, unread, days: days.length, calls: batches.length, unreadable }
  }

  start(choice: Choice, calls: number): void {
    const { db } = this.#host
    this.#learner(choice.card)
    db.transaction(() => {
      if ((this.progress()?.stage ?? 'done') !== 'done')
        throw new Refusal(
          'conflict',
          '上一次还没读完，请先等它结束或者停止它',
          'An earlier reading is not finished yet',
        )
      this.#backlog.cancelOld()
      const conversations = [...new Set(choice.conversations)]
      const begun = { id: newId(), saved: 0, unreadable: 0, queued: null, paused: false }
      db.setState(JOB, { card: choice.card, conversations, calls, ...begun } satisfies Job)
    })
  }

  pause(paused: boolean): void {
    const job = this.#job
    if (job) this.#update(job, { paused })
  }

  /** What is saved and learned stays. */
  cancel(): void {
    this.#host.db.transaction(() => {
      this.#backlog.cancelOld()
      this.#host.db.setState(JOB, null)
    })
  }

  progress(): OldProgressReply {
    const job = this.#job
    if (!job || !this.#host.store.find('card', job.card)) return null
    const { card, paused, queued, saved, conversations, unreadable } = job
    const { waiting, setAside, day } = this.#backlog.count(['old'])
    const common = { card, paused, day, failed: unreadable + setAside }
    if (queued === null) return { ...common, stage: 'saving', done: saved, total: conversations.length }
    return { ...common, stage: waiting > 0 ? 'reflecting' : 'done', done: queued - waiting, total: queued }
  }

  async work(stopped: AbortSignal): Promise<void> {
    const unfinished = (): Job | undefined => {
      const job = this.#job
      return job?.queued === null && !job.paused && this.#host.cards.find(job.card)?.learning ? job : undefined
    }
    const found = unfinished()
    if (!found) return
    await this.#lease.hold(async () => {
      await this.#locate(found)
      for (let job = unfinished(); job?.id === found.id; job = unfinished()) {
        stopped.throwIfAborted()
        const next = job.conversations[job.saved]
        if (next === undefined) await this.#queue(job, stopped)
        else await this.#save(job, next, stopped)
      }
    })
  }

  get #job(): Job | undefined {
    return this.#host.db.state<Job | null>(JOB) ?? undefined
  }

  /** Runs `alongside` and changes the job in one commit, unless the job was cancelled meanwhile. */
  #update({ id }: Job, change: Partial<Job>, alongside?: () => void): void {
    this.#host.db.transaction(() => {
      const job = this.#job
      if (job?.id !== id) return
      alongside?.()
      this.#host.db.setState(JOB, { ...job, ...change })
    })
  }

  async #locate({ conversations }: Choice): Promise<void> {
    if (!conversations.every((id) => this.#projects.has(id))) await this.list()
  }

  #learner(id: string): Card {
    const card = this.#host.cards.require(id)
    if (card.learning) return card
    throw new Refusal('conflict', `“${card.name}”的学习开关是关着的`, `Learning is switched off for "${card.name}"`)
  }

  #wasIncognito(conversation: string): boolean {
    return this.#host.db.one('SELECT 1 FROM ever_incognito WHERE conversation = ?', conversation) !== undefined
  }

  /** A card used its tools in this turn and yet kept nothing of it, as when it was asked to forget. */
  #wasLeftOut({ id }: Turn): boolean {
    const { noteLog, store } = this.#host
    return noteLog.inContext([id]).some((note) => !store.get(messageId(note.card, id, 'user')))
  }

  /** The messages that the card lacks; undefined if the conversation can't or may not be read. */
  async #read(card: Card, conversation: string, mask: (text: string) => string): Promise<Message[] | undefined> {
    const project = this.#projects.get(conversation)
    if (project === undefined || this.#wasIncognito(conversation)) return undefined
    const turns = await this.#host.dsh.pastTurns(conversation).catch(() => undefined)
    if (!turns) return undefined
    const messages: Message[] = []
    for (const [index, turn] of turns.entries()) {
      await pace()
      const heard = { card, conversation, project, turn, evoked: [] }
      if (this.#wasLeftOut(turn) || takesBack(turns[index + 1]?.user ?? '')) continue
      messages.push(...newMessages(this.#host, heard, mask))
    }
    return messages
  }

  async #save(job: Job, conversation: string, stopped: AbortSignal): Promise<void> {
    const { store, cards } = this.#host
    const messages = await this.#read(
      cards.require(job.card),
      conversation,
      (text) => this.#masking.mask(text, 'all').text,
    )
    for (let from = 0; messages && from < messages.length; from += SAVED_AT_ONCE) {
      await pace()
      stopped.throwIfAborted()
      this.#lease.confirm()
      store.write(messages.slice(from, from + SAVED_AT_ONCE))
    }
    this.#update(job, { saved: job.saved + 1, unreadable: job.unreadable + Number(!messages) })
  }

  async #queue(job: Job, stopped: AbortSignal): Promise<void> {
    const queued = (): number => this.#backlog.count(['old']).waiting
    for (const day of job.calls > 0 ? await this.#unreadDays(job, []) : []) {
      await pace()
      stopped.throwIfAborted()
      this.#lease.confirm()
      this.#update(job, {}, () => {
        for (const batch of day.slice(0, job.calls - queued())) this.#backlog.add('old', batch)
      })
    }
    this.#update(job, { queued: queued() })
  }

  /** The batches of each day, oldest first, for the chosen messages that are stored unread and for `fresh` ones. */
  async #unreadDays({ card, conversations }: Choice, fresh: Message[]): Promise<Message[][][]> {
    const shelf = await this.#host.shelves.of(card)
    const { zone } = this.#host.moment
    const chosen = new Set(conversations)
    const days = new Map<string, Message[]>()
    for (const message of shelf.all('message').concat(fresh)) {
      await pace()
      const isChosen = chosen.size === 0 || chosen.has(message.thread)
      if (!isChosen || !shelf.isRecallable(message) || this.#backlog.has(message.id)) continue
      const day = dayOf(message, zone)
      if (!days.get(day)?.push(message)) days.set(day, [message])
    }
    const batched: Message[][][] = []
    for (const day of [...days.keys()].sort()) {
      await pace()
      const batches = intoBatches(days.get(day) ?? [])
      if (batches.length > 0) batched.push(batches)
    }
    return batched
  }
}
