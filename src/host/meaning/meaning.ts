import fs from 'node:fs'
import { join } from 'node:path'
import type { Memory } from '../../core/records/schema.ts'
import { causedBy, Refusal } from '../../core/refusal.ts'
import { passageAsked, passageOf } from '../../core/search/query/passages.ts'
import { Part, type Uses } from '../base.ts'
import type { Run } from '../jobs/jobs.ts'
import { within } from '../jobs/within.ts'
import { StoredVectors } from '../store/vectors.ts'
import { bytesIn, download } from './download.ts'
import { addressOf, FILES, HUB, isIn } from './model.ts'
import { ModelThread } from './model-thread.ts'

/** How long a turn waits for the model before it goes on by words alone. */
const PATIENCE = 28
const BATCH = 16
const PAGE = 1000
/** A download that breaks after this much progress is simply taken up again. */
const PROGRESS = 2 ** 20

/** What the user asked for. It belongs to this data folder, so no import, restore or sync can start a download. */
interface Wish {
  /** A hub's address or a folder; empty for Hugging Face. */
  source: string
  isOn: boolean
  /** Why the download stopped, in both languages. It waits for another click. */
  failure?: Record<'zh' | 'en', string>
}

export interface MeaningState {
  stage: 'off' | 'downloading' | 'indexing' | 'on'
  source: string
  failure: string
  bytes: { done: number; total: number }
  memories: { done: number; total: number }
  /** For fetching them by hand. */
  files: { name: string; address: string }[]
}

/** Recall by meaning: fetches the model once the user asks, keeps a vector for each memory, and finds the nearest. */
export class Meaning extends Part<Uses<'dir' | 'store' | 'jobs' | 'preferences'>> {
  readonly #folder = join(this.needs.dir, 'model')
  readonly #vectors = new StoredVectors(this.needs.store)
  /** Runs both jobs, even if they are resting after a fault. */
  readonly #wake: () => unknown
  #fetching = new AbortController()
  #fetched: Promise<unknown> | undefined
  #thread: ModelThread | undefined
  /** The last of the stored vectors that the thread holds. */
  #held = 0

  constructor(needs: Uses<'dir' | 'store' | 'jobs' | 'preferences'>) {
    super(needs)
    const fetchNow = needs.jobs.add({
      name: 'model',
      trouble: ['没能下载模型', "The model couldn't be downloaded"],
      isDue: () => this.#wish.isOn && !this.#isHere,
      work: (run) => {
        const fetched = this.#fetch(run)
        this.#fetched = fetched.catch(() => {})
        return fetched
      },
    })
    const indexNow = needs.jobs.add({
      name: 'vectors',
      trouble: [
        '模型没能运行，暂时只按字面回忆。可以在设置里删掉它再下载一次',
        "The model can't run, so recall goes by words alone. Try removing it in the settings and downloading it again",
      ],
      isShared: true,
      isDue: () => (this.#isReady ? this.#isBehind : this.#thread !== undefined),
      work: (run) => (this.#isReady ? this.#index(run) : this.close()),
    })
    this.#wake = () => Promise.all([fetchNow(), indexNow()])
    needs.store.onChange((changed) => {
      const erased = changed.flatMap(({ id, kind }) => (kind === 'erased' ? id : []))
      if (erased.length > 0) this.#thread?.call((model) => model.drop(erased)).catch(() => {})
    })
  }

  get state(): MeaningState {
    const { source, isOn, failure } = this.#wish
    const bytes = { done: bytesIn(this.#folder), total: FILES.reduce((sum, { size }) => sum + size, 0) }
    const stage = !isOn ? 'off' : !this.#isHere ? 'downloading' : this.#isBehind ? 'indexing' : 'on'
    const { language } = this.needs.preferences
    const files = FILES.map((file) => ({ name: file.name, address: addressOf(HUB, file) }))
    return { stage, source, failure: failure?.[language] ?? '', bytes, memories: this.#vectors.counts, files }
  }

  /** What has been downloaded stays, whatever the source. */
  async choose({ source = this.#wish.source, isOn = this.#wish.isOn }: Partial<Wish>): Promise<void> {
    this.#save({ source, isOn })
    this.#fetching.abort()
    await this.#fetched
    this.#wake()
  }

  async remove(): Promise<void> {
    await this.choose({ isOn: false })
    await this.close()
    await this.needs.store.db.writable()
    this.#vectors.clear()
    await fs.promises.rm(this.#folder, { recursive: true, force: true })
  }

  /** The card's memories that are closest to a message. Nothing, if the model is off, busy or slow. */
  async nearest(card: string, text: string, earlier: string[]): Promise<Map<string, number> | undefined> {
    if (!this.#thread || this.#thread.isBusy) return undefined
    const nearest = this.#thread.call((model) => model.nearest(card, passageAsked(text, earlier)))
    return within(PATIENCE, nearest).catch(() => undefined)
  }

  async close(): Promise<void> {
    const thread = this.#thread
    this.#thread = undefined
    await thread?.stop()
  }

  get #wish(): Wish {
    return this.needs.store.db.state<Wish>('meaning') ?? { source: '', isOn: false }
  }

  #save(wish: Wish): void {
    this.needs.store.db.setState('meaning', wish)
  }

  get #isHere(): boolean {
    return FILES.every((file) => isIn(this.#folder, file))
  }

  get #isReady(): boolean {
    return this.#wish.isOn && this.#isHere
  }

  get #isBehind(): boolean {
    if (!this.#thread || this.#thread.end) return true
    return this.#vectors.after(this.#held, 1).length > 0 || this.#vectors.lacking(1).length > 0
  }

  async #fetch({ stopped, pause }: Run): Promise<void> {
    this.#fetching = new AbortController()
    const signal = AbortSignal.any([stopped, this.#fetching.signal])
    const [{ source }, had] = [this.#wish, bytesIn(this.#folder)]
    const from = { source: source || HUB, folder: this.#folder, signal }
    const alive = async (): Promise<void> => {
      await pause()
      // Another DSH's page may have been clicked.
      if (!this.#wish.isOn || this.#wish.source !== source) this.#fetching.abort()
    }
    try {
      for (const file of FILES) if (!isIn(this.#folder, file)) await download(file, from, alive)
    } catch (error) {
      await pause()
      if (signal.aborted || (!(error instanceof Refusal) && bytesIn(this.#folder) > had + PROGRESS)) return
      const { wording } = causedBy(
        error,
        'unavailable',
        `没能从 ${from.source} 取得模型`,
        `The model couldn't be fetched from ${from.source}`,
      )
      this.#save({ source, isOn: false, failure: wording })
    }
  }

  async #index({ pause }: Run): Promise<void> {
    const thread = this.#thread && !this.#thread.end ? this.#thread : this.#start()
    try {
      while (this.#thread === thread && this.#isReady) {
        const rows = this.#vectors.after(this.#held, PAGE)
        if (rows.length > 0) {
          await thread.call((model) => model.hold(rows))
          this.#held = rows.at(-1)?.seq ?? 0
          continue
        }
        const lacking = this.#vectors.lacking(BATCH)
        if (lacking.length === 0) return await thread.call((model) => model.settle())
        const made: [Memory, Int8Array][] = []
        for (const memory of lacking) made.push([memory, await thread.call((model) => model.encode(passageOf(memory)))])
        await pause()
        if (this.#thread === thread) this.#vectors.add(made)
      }
    } catch (error) {
      if (this.#thread === thread) throw error
    }
  }

  #start(): ModelThread {
    this.#held = 0
    this.#vectors.recheck()
    this.#thread = new ModelThread(this.#folder)
    return this.#thread
  }
}
