import type { Jobs, Run } from '../jobs/jobs.ts'
import type { Store } from '../store/store.ts'

/** A place that may still hold an erased record's text. */
export interface Copy {
  name: string
  /** What it means to the user that it could not be scrubbed. */
  trouble: [zh: string, en: string]
  /** Throws unless the text of these records is gone. It may be given an id again. */
  scrub(ids: string[], run: Run): Promise<void> | void
}

/**
 * The last stage of erasing. The panel plans and shows it, the store commits tombstones, and each copy then owes a
 * scrub of every tombstone past its cursor, through faults and restarts, until one has succeeded.
 */
export class Erasure {
  readonly #store: Store
  readonly #jobs: Jobs
  readonly #scrubs: { isDue(): boolean; run(): Promise<void> }[] = []

  constructor(store: Store, jobs: Jobs) {
    this.#store = store
    this.#jobs = jobs
    this.reach({
      name: 'store',
      trouble: [
        '抹除的内容还留在数据库文件里，请腾出些磁盘空间，念念会自己再试',
        "What you erased is still in the store's file. Please free some disk space; Keepsake keeps trying",
      ],
      scrub: () => store.scrub(),
    })
  }

  reach({ name, trouble, scrub }: Copy): void {
    const store = this.#store
    const key = `scrubbed ${name}`
    const cursor = (): number => store.db.state<number>(key) ?? 0
    const work = async (run: Run): Promise<void> => {
      const [seq, ids] = [store.lastErasure, store.erasedAfter(cursor())]
      await scrub(ids, run)
      await store.db.writable()
      store.db.setState(key, seq)
    }
    const isDue = (): boolean => store.lastErasure > cursor()
    this.#scrubs.push({ isDue, run: this.#jobs.add({ name: key, trouble, isShared: true, isDue, work }) })
  }

  get isOwed(): boolean {
    return this.#scrubs.some(({ isDue }) => isDue())
  }

  /** Await it before answering a request that erased something. What could not be scrubbed is then among the problems. */
  async settle(): Promise<void> {
    for (const { run } of this.#scrubs) await run()
  }
}
