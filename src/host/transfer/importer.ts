import { setImmediate } from 'node:timers/promises'
import { newId } from '../../core/ids.ts'
import { type Stored, tombstone } from '../../core/records/schema.ts'
import { iso } from '../../core/time.ts'
import type { Bundle } from '../../formats/bundle.ts'
import { bytesOf } from '../../formats/bytes.ts'
import type { Host } from '../host.ts'
import { type Arrival, checkDrafts } from './arrivals.ts'
import type { Backups } from './backups.ts'
import type { Counts, ImportReply, ProgressReply } from './contract.ts'
import type { History } from './history.ts'
import { ownFiles, planFiles, settleJournal, writeFiles } from './own-files.ts'
import { type Choices, Plan } from './plan.ts'
import { releaseMemory } from './release-memory.ts'
import { cardsAfter, summarise } from './summary.ts'

export interface Job extends Choices {
  name: string
  preview: boolean
  /** The caller's own name for it, by which to ask for progress. */
  job?: string
}

/** SQLite's page cache, in its unit of negative kilobytes. A small one writes the index of ids over and over. */
const CACHE = { importing: -16_000, usual: -2000 }

const total = (...counts: Counts[]): number => counts.flatMap(Object.values).reduce((sum, count) => sum + count, 0)

/** Runs imports and restores, one at a time and each in one transaction. */
export class Importer {
  readonly #host: Host
  readonly #history: History
  readonly #backups: Backups
  #queue: Promise<unknown> = Promise.resolve()
  #progress: { job: string | undefined; reply: ProgressReply } | undefined

  constructor(host: Host, history: History, backups: Backups) {
    this.#host = host
    this.#history = history
    this.#backups = backups
    this.recover()
    host.store.onChange((changed) => changed.some(({ kind }) => kind === 'erased') && history.dropErased())
  }

  run(read: () => Bundle | Promise<Bundle>, job: Job): Promise<ImportReply> {
    const running = this.#queue.then(() => this.#run(read, job))
    this.#queue = running
      .catch(() => {})
      .then(() => {
        this.#progress = undefined
        releaseMemory()
      })
    return running
  }

  progress(job: string): ProgressReply {
    return this.#progress?.job === job ? this.#progress.reply : null
  }

  async idle(): Promise<void> {
    await this.#queue
  }

  /** Cleans up after an import that failed or was killed while it wrote files. */
  recover(): void {
    settleJournal(this.#host, (id) => this.#history.list().some((entry) => entry.id === id))
  }

  async #run(read: () => Bundle | Promise<Bundle>, job: Job): Promise<ImportReply> {
    const { db, store, cards, dsh } = this.#host
    const report = (stage: NonNullable<ProgressReply>['stage'], fraction = 0): Promise<void> => {
      this.#progress = { job: job.job, reply: { stage, fraction } }
      return setImmediate()
    }
    if (job.card) cards.require(job.card)
    await report('reading')
    const source = await read()
    let arrivals = await checkDrafts(source.drafts, job.name, this.#host.preferences.moment, (done) =>
      report('checking', done),
    )
    if (job.preview) return this.#carryOut(source, arrivals, job)
    if (job.mode === 'replace' || job.mode === 'restore') {
      await report('backing-up')
      await this.#backups.make(job.mode)
    }
    await report('saving')
    try {
      db.connection.exec(`PRAGMA cache_size = ${CACHE.importing}`)
      const reply = db.transaction(() => {
        if (job.card) cards.require(job.card)
        // The backup was read a moment ago, and what has been erased since must not return under a new id.
        if (job.mode === 'restore') {
          const isErased = (id: string): boolean => store.get(id)?.kind === 'erased'
          arrivals = arrivals.filter(({ record }) => !isErased(record.id) && !isErased(record.card))
        }
        return this.#carryOut(source, arrivals, job)
      })
      if (reply.conversations > 0) await dsh.refresh()
      return reply
    } finally {
      db.connection.exec(`PRAGMA cache_size = ${CACHE.usual}`)
      this.recover()
    }
  }

  #carryOut(source: Bundle, arrivals: Arrival[], job: Job): ImportReply {
    const host = this.#host
    const plan = new Plan(host, source, arrivals, job, this.#history.rank)
    const starter = this.#displacedStarter(plan)
    const steps = plan.steps.filter(({ before, after }) => before !== after && after.id !== starter)
    const cards = cardsAfter(host, plan)
    const files = planFiles(
      host,
      source.files.flatMap((file) => {
        const card = cards.get(plan.cardOf(file.card))
        return card ? [{ ...file, card }] : []
      }),
      plan.mode !== 'merge',
    )
    // A conversation that the user has switched here, on or off, stays as it is.
    const conversations = source.conversations
      .map(({ id, card }) => ({ id, card: plan.cardOf(card) }))
      .filter(({ id, card }) => cards.has(card) && host.conversations.get(id).switched === 0)
    const summary = summarise(host, plan)
    const reply: ImportReply = {
      ...summary,
      skipped: source.skipped.concat(summary.skipped, files.skipped),
      files: files.wanted.length,
      conversations: conversations.length,
      format: source.format,
      undo: null,
    }
    if (job.preview) return reply

    const size = total(reply.added, reply.changed, reply.trashed) + reply.files + reply.conversations
    if (size > 0) {
      const id = newId()
      const entry = { id, at: iso(Date.now()), name: job.name, mode: job.mode, cards: plan.cards, size }
      this.#history.remember(entry, steps, { files: writeFiles(host, id, files.wanted), conversations })
      reply.undo = id
    }
    const erased = (source.erased ?? []).filter((id) => !host.store.get(id)).concat(starter ?? [])
    const records: Stored[] = steps.map(({ after }) => after)
    host.store.write(records.concat(erased.map(tombstone)), [...source.pictures.values()].map(bytesOf))
    for (const { id, card } of conversations) host.conversations.save(id, { card, switched: Date.now() })
    return reply
  }

  /** A home that holds only the card that it came with becomes just what was exported. */
  #displacedStarter(plan: Plan): string | undefined {
    const { cards, store } = this.#host
    const starter = plan.isEverything && store.cards().length === 1 && cards.untouchedStarter()
    if (!starter || plan.cards.includes(starter.id) || ownFiles(this.#host, starter).length > 0) return undefined
    return plan.steps.some(({ after }) => after.kind === 'card' && !after.deleted) ? starter.id : undefined
  }
}
