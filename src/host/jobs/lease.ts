import { newId } from '../../core/ids.ts'
import { Refusal } from '../../core/refusal.ts'
import { MINUTE } from '../../core/time.ts'
import type { Database } from '../store/database.ts'

interface Holder {
  pid: number
  token: string
}

/** Longer than any one step of work, a model call included. */
const PATIENCE = 3 * MINUTE

/** Whether that process is running, and is not this one. */
export function isOtherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/**
 * The right to do one kind of background work, among the processes that share a data folder. It lapses when its
 * holder dies or shows no sign of life, and never by the wall clock, which jumps when a laptop wakes.
 */
export class Lease {
  readonly #db: Database
  readonly #key: string
  #token = ''
  #takenAt = 0
  #watched = { token: '', since: 0 }

  constructor(db: Database, name: string) {
    this.#db = db
    this.#key = `lease ${name}`
  }

  /** Runs `work` unless another process is at it. */
  async hold(work: () => Promise<void>): Promise<void> {
    if (!this.#isFree() || !this.#db.transaction(() => this.#isFree() && this.#take())) return
    try {
      await work()
    } finally {
      this.#db.run("DELETE FROM state WHERE key = ? AND json ->> 'token' = ?", this.#key, this.#token)
    }
  }

  /** Call before each write. It throws if another process has taken over, and otherwise is a sign of life. */
  confirm(): void {
    if (this.#db.state<Holder>(this.#key)?.token !== this.#token)
      throw new Refusal('conflict', '另一个 DSH 接手了这件事', 'Another DSH has taken this over')
    if (performance.now() - this.#takenAt > PATIENCE / 6) this.#take()
  }

  #take(): true {
    this.#token = newId()
    this.#takenAt = performance.now()
    this.#db.setState(this.#key, { pid: process.pid, token: this.#token } satisfies Holder)
    return true
  }

  #isFree(): boolean {
    const holder = this.#db.state<Holder>(this.#key)
    if (!holder || !isOtherProcess(holder.pid)) return true
    if (holder.token !== this.#watched.token) this.#watched = { token: holder.token, since: performance.now() }
    return performance.now() - this.#watched.since > PATIENCE
  }
}
