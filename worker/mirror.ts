import type { Language } from '../src/core/language.ts'
import { Shelves } from '../src/core/memory/shelves.ts'
import { isRecord, type Stored, textOf } from '../src/core/records/schema.ts'
import { Refusal } from '../src/core/refusal.ts'
import { MINUTE } from '../src/core/time.ts'
import { Buckets } from './buckets.ts'
import { DATABASE_NAME } from './database.ts'
import { explainHere } from './failures.ts'
import { Replica } from './replica.ts'
import { type Line, type Refused, syncPictures, syncRecords, TO_HOST } from './sync.ts'

const RETRY_AFTER = 2000
const TIDY_AFTER = 1500
const NAME_LENGTH = 30

export interface SyncState {
  /** `foreign`: the data folder was restored, deleted or swapped, and the user must choose. `outdated`: this tab must reload. */
  link: 'connecting' | 'online' | 'offline' | 'foreign' | 'failed' | 'outdated'
  /** Why the link is `failed`. */
  failure?: Record<Language, string>
  /** Edits that the host has not confirmed. */
  waiting: number
  /** Records that the host won't take, and why. They stay in this browser. */
  refused: { id: string; name: string; reason?: Record<Language, string> }[]
  /** Records that are still to arrive. */
  incoming: number
}

type Notify = (recordsChanged: boolean) => void

type TabMessage = { changed: string[] } | { state: Partial<SyncState> } | { restarted: true }

const mayNamePicture = ({ kind }: Stored): boolean => kind === 'sticker' || kind === 'card' || kind === 'erased'

/** Keeps this tab's replica and shelves in step with the host and with the other tabs. */
export class Mirror {
  readonly buckets: Buckets
  readonly replica: Replica
  readonly shelves: Shelves
  readonly state: SyncState = { link: 'connecting', waiting: 0, incoming: 0, refused: [] }
  readonly #name: string
  readonly #line: Line
  readonly #tabs: BroadcastChannel
  readonly #notify: Notify
  readonly #refused: Refused = new Map()
  #picturesAreStale = true
  #queued: Promise<void> | undefined
  #retry: ReturnType<typeof setTimeout> | undefined
  #tidying: ReturnType<typeof setTimeout> | undefined

  private constructor(notify: Notify, name: string, line: Line) {
    this.buckets = new Buckets(name, () => {
      this.state.link = 'outdated'
      notify(false)
    })
    this.replica = new Replica(this.buckets)
    this.shelves = new Shelves((card) => this.replica.read(card))
    this.#notify = notify
    this.#name = name
    this.#line = line
    this.#tabs = new BroadcastChannel(name)
  }

  /** Tabs that give the same `name` share a replica. */
  static async open(notify: Notify, name = DATABASE_NAME, line = TO_HOST): Promise<Mirror> {
    const mirror = new Mirror(notify, name, line)
    mirror.state.waiting = await mirror.replica.countDirty()
    mirror.#tabs.onmessage = ({ data }: MessageEvent<TabMessage>) => mirror.#hear(data)
    mirror.sync()
    mirror.#tidySoon()
    return mirror
  }

  /** Commits a local edit, then tells this tab, the other tabs and the host. */
  async change(...args: Parameters<Replica['change']>): Promise<Stored[]> {
    const changed = await this.replica.change(...args)
    if (changed.length === 0) return changed
    this.#announce(changed)
    if (changed.some(mayNamePicture)) await this.replica.settlePictures()
    this.#report({ waiting: await this.replica.countDirty() })
    this.sync()
    return changed
  }

  /** Resolves after a round that began after this call. Never rejects: `state` says how it went. */
  sync(): Promise<void> {
    this.#queued ??= this.#alone(() => {
      this.#queued = undefined
      return this.#round()
    })
    return this.#queued
  }

  /** Syncs unless we are level with `head`, the host's newest commit. Most news is the echo of our own edit. */
  follow(head: number | undefined): Promise<void> {
    return this.#alone(async () => {
      const isIdle = this.state.link === 'online' && !this.#picturesAreStale
      const isLevel = isIdle && head === (await this.replica.head())
      if (!isLevel || (await this.replica.countDirty()) > this.state.refused.length) await this.#round()
    })
  }

  async settleForeign(ourCopy: 'merge' | 'discard'): Promise<void> {
    await this.#alone(() => this.replica.restart(ourCopy))
    this.#tidySoon()
    this.#tell({ restarted: true })
    await this.sync()
  }

  /** Starts filling a shelf; its arrival is announced as a change. */
  fill(card: string): void {
    this.shelves.of(card).then(
      () => this.#notify(true),
      () => {},
    )
  }

  #alone(work: () => Promise<void>): Promise<void> {
    return navigator.locks.request(`${this.#name}-sync`, work)
  }

  /** Waits for a quiet moment, so that erasures in a row cost one move. */
  #tidySoon(delay = TIDY_AFTER): void {
    clearTimeout(this.#tidying)
    const tidy = (): unknown =>
      this.buckets.tidy().then(
        (isDone) => isDone || this.#tidySoon(),
        () => this.#tidySoon(MINUTE),
      )
    if (this.state.link !== 'outdated') this.#tidying = setTimeout(tidy, delay)
  }

  async #round(): Promise<void> {
    if (this.state.link === 'outdated') return
    clearTimeout(this.#retry)
    try {
      await syncRecords(this.replica, this.#line, this.#refused, (changed, incoming) => {
        if (changed.length > 0) this.#announce(changed)
        if (incoming > 0) this.#report({ link: 'online', incoming })
      })
      const [waiting, refused] = await Promise.all([this.replica.countDirty(), this.#nameRefused()])
      this.#report({ link: 'online', failure: undefined, incoming: 0, waiting, refused })
      if (!this.#picturesAreStale) return
      const { fetched, missing } = await syncPictures(this.replica, this.#line)
      this.#picturesAreStale = missing > 0
      if (fetched > 0) this.#tell({ changed: [] })
    } catch (error) {
      this.#retry = setTimeout(() => this.sync(), RETRY_AFTER)
      const code = error instanceof Refusal && error.code
      if (code === 'offline') this.#report({ link: 'offline' })
      else if (code === 'foreign-store') this.#report({ link: 'foreign' })
      else this.#report({ link: 'failed', failure: { zh: explainHere(error, 'zh'), en: explainHere(error, 'en') } })
    }
  }

  async #nameRefused(): Promise<SyncState['refused']> {
    return (await this.replica.get([...this.#refused.keys()])).filter(isRecord).map((record) => ({
      id: record.id,
      name: textOf(record).slice(0, NAME_LENGTH),
      reason: this.#refused.get(record.id)?.wording,
    }))
  }

  #announce(changed: Stored[]): void {
    this.#picturesAreStale ||= changed.some(mayNamePicture)
    this.#show(changed)
    this.#tabs.postMessage({ changed: changed.map((record) => record.id) } satisfies TabMessage)
  }

  #show(changed: Stored[]): void {
    this.shelves.apply(changed)
    this.#tidySoon()
    // An edit may have mended it.
    for (const { id } of changed) this.#refused.delete(id)
    this.#notify(true)
  }

  #report(state: Partial<SyncState>): void {
    this.#tell({ state })
  }

  /** Tells every tab, this one too. */
  #tell(message: TabMessage): void {
    this.#hear(message)
    this.#tabs.postMessage(message)
  }

  async #hear(message: TabMessage): Promise<void> {
    if (this.state.link === 'outdated') return
    // Read again rather than passed along, since messages from several tabs can arrive out of order.
    if ('changed' in message) return this.#show((await this.replica.get(message.changed)).filter((record) => !!record))
    if ('state' in message) Object.assign(this.state, message.state)
    else this.shelves.clear()
    this.#notify('restarted' in message)
  }
}
