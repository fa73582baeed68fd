import { causedBy, type Problems } from '../../core/refusal.ts'
import { MINUTE } from '../../core/time.ts'
import type { Store } from '../store/store.ts'
import { Lease } from './lease.ts'
import { pace } from './pace.ts'

/** The clock is looked at rather than waited for, since a timer stands still while the computer sleeps. */
export const TICK = 500
const FIRST_RETRY = 5000

export const backOff = (failures: number, longest: number): number =>
  Math.min(longest, FIRST_RETRY * 2 ** (failures - 1))

export interface Run {
  stopped: AbortSignal
  /** Await it before each write. It lets turns go first, and throws if we are stopping or another DSH has taken over. */
  pause(): Promise<void>
}

export interface Job {
  /** Also its key among the problems. */
  name: string
  /** What a fault means to the user. */
  trouble: [zh: string, en: string]
  /** Asked on every tick, so it must be quick. */
  isDue(): boolean
  work(run: Run): Promise<void> | void
  /** Several DSH processes may do it at once. Otherwise they take turns. */
  isShared?: true
}

interface Scheduled {
  job: Job
  lease: Lease
  running?: Promise<void>
  failures: number
  restsUntil: number
}

/** Runs all background work. A job never overlaps itself, and its fault is shown until a later run gets through. */
export class Jobs {
  readonly #store: Store
  readonly #problems: Problems
  readonly #scheduled: Scheduled[] = []
  readonly #stopping = new AbortController()
  readonly #timer = setInterval(() => this.#tick(), TICK).unref()

  constructor(store: Store, problems: Problems) {
    this.#store = store
    this.#problems = problems
  }

  /** Returns a way to run it without waiting for a tick. That resolves after a fresh run, and never rejects. */
  add(job: Job): () => Promise<void> {
    const scheduled: Scheduled = { job, lease: new Lease(this.#store.db, job.name), failures: 0, restsUntil: 0 }
    this.#scheduled.push(scheduled)
    return async () => {
      await scheduled.running
      await this.#run(scheduled)
    }
  }

  /** Resolves once nothing more will be written. */
  async stop(): Promise<void> {
    clearInterval(this.#timer)
    this.#stopping.abort()
    await Promise.all(this.#scheduled.map(({ running }) => running))
  }

  #tick(): void {
    for (const scheduled of this.#scheduled) if (performance.now() >= scheduled.restsUntil) this.#run(scheduled)
  }

  #run(scheduled: Scheduled): Promise<void> {
    scheduled.running ??= this.#attempt(scheduled).finally(() => {
      scheduled.running = undefined
    })
    return scheduled.running
  }

  async #attempt(scheduled: Scheduled): Promise<void> {
    const { job, lease } = scheduled
    const { db } = this.#store
    const stopped = this.#stopping.signal
    async function pause(): Promise<void> {
      await pace()
      await db.writable()
      stopped.throwIfAborted()
      if (!job.isShared) lease.confirm()
    }
    const work = async (): Promise<void> => job.work({ stopped, pause })
    try {
      await db.writable()
      stopped.throwIfAborted()
      this.#store.catchUp()
      if (job.isDue()) await (job.isShared ? work() : lease.hold(work))
      scheduled.failures = 0
      this.#problems.delete(job.name)
    } catch (error) {
      scheduled.restsUntil = performance.now() + backOff(++scheduled.failures, 5 * MINUTE)
      // A store that can't be written has a notice of its own.
      if (!stopped.aborted && error !== db.problem)
        this.#problems.set(job.name, causedBy(error, 'unavailable', ...job.trouble))
    }
  }
}
