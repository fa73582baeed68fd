import type { Language } from '../src/core/language.ts'
import { Shelves } from '../src/core/memory/shelves.ts'
import type { Stored } from '../src/core/records/schema.ts'
import { Refusal } from '../src/core/refusal.ts'
import { request, requestJson } from '../src/core/request.ts'
import { DATABASE_NAME, openDatabase } from './database.ts'
import { explainHere } from './failures.ts'
import { Replica } from './replica.ts'
import { type Line, syncPictures, syncRecords } from './sync.ts'

const RETRY_AFTER = 2000

export interface SyncState {
  /** `foreign`: the data folder was restored, deleted or swapped, and the user must choose. `outdated`: this tab must reload. */
  link: 'connecting' | 'online' | 'offline' | 'foreign' | 'failed' | 'outdated'
  /** Why the link is `failed`. */
  failure?: Record<Language, string>
  /** Edits that the host has not confirmed. */
  waiting: number
  /** Records that are still to arrive. */
  incoming: number
}

type TabMessage = { changed: string[] } | { state: Partial<SyncState> } | { restarted: true }

const line: Line = {
  exchange: (body) => requestJson('POST', 'sync', body),
  picture: (hash) =>
    request(`pictures/${hash}`).then(
      (response) => response.blob(),
      () => undefined,
    ),
}

const mayNamePicture = ({ kind }: Stored): boolean => kind === 'sticker' || kind === 'card' || kind === 'erased'

/** Keeps this tab's replica and shelves in step with the host and with the other tabs. */
export class Mirror {
  readonly replica: Replica
  readonly shelves: Shelves
  readonly state: SyncState = { link: 'connecting', waiting: 0, incoming: 0 }
  readonly #tabs = new BroadcastChannel('keepsake')
  readonly #notify: (recordsChanged: boolean) => void
  #head = 0
  #picturesAreStale = true
  #queued: Promise<void> | undefined

  private constructor(replica: Replica, notify: (recordsChanged: boolean) => void) {
    this.replica = replica
    this.shelves = new Shelves((card) => replica.read(card))
    this.#notify = notify
    this.#tabs.onmessage = ({ data }: MessageEvent<TabMessage>) => this.#hear(data)
  }

  static async open(notify: (recordsChanged: boolean) => void): Promise<Mirror> {
    const db = await openDatabase(DATABASE_NAME, () => {
      mirror.state.link = 'outdated'
      notify(false)
    })
    const mirror = new Mirror(new Replica(db), notify)
    mirror.state.waiting = await mirror.replica.countDirty()
    mirror.sync()
    // Browsers allow six connections to a host, so one tab watches for all.
    navigator.locks.request('keepsake-watch', () => mirror.#watch())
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
    this.#queued ??= navigator.locks.request('keepsake-sync', () => {
      this.#queued = undefined
      return this.#round()
    })
    return this.#queued
  }

  async settleForeign(ourCopy: 'merge' | 'discard'): Promise<void> {
    await navigator.locks.request('keepsake-sync', () => this.replica.restart(ourCopy))
    this.#tabs.postMessage({ restarted: true } satisfies TabMessage)
    await this.#hear({ restarted: true })
    await this.sync()
  }

  /** Starts filling a shelf; its arrival is announced as a change. */
  fill(card: string): void {
    this.shelves.of(card).then(
      () => this.#notify(true),
      () => {},
    )
  }

  async #round(): Promise<void> {
    if (this.state.link === 'outdated') return
    try {
      const cursor = await syncRecords(this.replica, line, (written, incoming) => {
        if (written.length > 0) this.#announce(written)
        if (incoming > 0) this.#report({ link: 'online', incoming })
      })
      this.#head = cursor.head
      this.#report({ link: 'online', failure: undefined, incoming: 0, waiting: await this.replica.countDirty() })
      if (!this.#picturesAreStale) return
      this.#picturesAreStale = (await syncPictures(this.replica, line)) > 0
      this.#notify(true)
    } catch (error) {
      const code = error instanceof Refusal && error.code
      if (code === 'offline') this.#report({ link: 'offline' })
      else if (code === 'foreign-store') this.#report({ link: 'foreign' })
      else this.#report({ link: 'failed', failure: { zh: explainHere(error, 'zh'), en: explainHere(error, 'en') } })
    }
  }

  async #watch(): Promise<void> {
    while (this.state.link !== 'outdated') {
      await this.sync()
      const heard = this.state.link === 'online' && (await request(`changes?head=${this.#head}`).catch(() => false))
      if (!heard) await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER))
    }
  }

  #announce(changed: Stored[]): void {
    this.shelves.apply(changed)
    this.#picturesAreStale ||= changed.some(mayNamePicture)
    this.#notify(true)
    this.#tabs.postMessage({ changed: changed.map((record) => record.id) } satisfies TabMessage)
  }

  #report(state: Partial<SyncState>): void {
    this.#hear({ state })
    this.#tabs.postMessage({ state } satisfies TabMessage)
  }

  async #hear(message: TabMessage): Promise<void> {
    if (this.state.link === 'outdated') return
    if ('state' in message) Object.assign(this.state, message.state)
    else if ('restarted' in message) this.shelves.clear()
    // Read again rather than passed along, since messages from several tabs can arrive out of order.
    else this.shelves.apply((await this.replica.get(message.changed)).filter((record) => record !== undefined))
    this.#notify(!('state' in message))
  }
}
