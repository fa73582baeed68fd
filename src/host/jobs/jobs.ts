import { explain, Refusal } from '../../core/refusal.ts'
import type { Host } from '../host.ts'

/** The clock is looked at rather than waited for, since a timer stands still while the computer sleeps. */
export const TICK = 500
const REST_AFTER_FAULT = 5000

export interface ChoreOptions {
  /** Its key in the host's problems. */
  name: string
  /** What a fault means to the user, in Chinese and in English. */
  trouble: [zh: string, en: string]
  /** Called on every tick, so it must return at once when there is nothing to do. */
  work: (stopped: AbortSignal) => Promise<void> | void
}

/** Background work that never overlaps itself. A fault is shown to the user until a later run gets through. */
export class Chore {
  readonly #host: Host
  readonly #options: ChoreOptions
  readonly #stopping = new AbortController()
  readonly #timer: NodeJS.Timeout
  #running: Promise<void> | undefined
  #restsUntil = 0

  constructor(host: Host, options: ChoreOptions) {
    this.#host = host
    this.#options = options
    this.#timer = setInterval(() => performance.now() >= this.#restsUntil && this.run(), TICK).unref()
  }

  /** Runs it now, or joins the run that is under way. Never rejects. */
  run(): Promise<void> {
    this.#running ??= this.#attempt().finally(() => {
      this.#running = undefined
    })
    return this.#running
  }

  async stop(): Promise<void> {
    clearInterval(this.#timer)
    this.#stopping.abort()
    await this.#running
  }

  async #attempt(): Promise<void> {
    const { name, trouble, work } = this.#options
    const { signal } = this.#stopping
    try {
      signal.throwIfAborted()
      await work(signal)
      this.#host.problems.delete(name)
    } catch (error) {
      this.#restsUntil = performance.now() + REST_AFTER_FAULT
      // A store that can't be written has a notice of its own.
      if (signal.aborted || error === this.#host.db.problem) return
      const [zh, en] = [`${trouble[0]}（${explain(error, 'zh')}）`, `${trouble[1]} (${explain(error, 'en')})`]
      this.#host.problems.set(name, new Refusal('unavailable', zh, en))
    }
  }
}
