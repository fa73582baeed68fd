import type { Language } from '../src/core/language.ts'
import { causedBy, Refusal } from '../src/core/refusal.ts'
import { understand } from './failures.ts'
import { Insights } from './insights.ts'
import { Lines } from './lines.ts'
import { Mirror, type SyncState } from './mirror.ts'
import { Reads } from './reads.ts'
import { Writes } from './writes.ts'

export interface Notice extends SyncState {
  /** Goes up whenever records change: ask again for what is on screen. */
  revision: number
  /** Whether erased text may stay in this browser's files until the site's data is cleared. */
  leavesTraces?: boolean
}

/** The panel's one way to the data: calls go in through `read`, `write`, `insights` and `lines`, and notices come back. */
export class Api {
  read!: Reads
  write!: Writes
  insights!: Insights
  lines!: Lines
  language: Language = 'zh'
  #mirror!: Mirror

  /** Call first. Rejects if the browser gives us no storage. */
  async start(language: Language, listener: (notice: Notice) => void): Promise<void> {
    this.language = language
    if (!isSecureContext) {
      throw new Refusal(
        'unavailable',
        '面板只能通过 localhost、127.0.0.1 或 HTTPS 地址打开。',
        'The panel opens only at localhost, 127.0.0.1 or an HTTPS address.',
      )
    }
    let revision = 0
    const notify = (recordsChanged: boolean): void => {
      if (recordsChanged) revision++
      listener({ ...this.#mirror.state, revision, leavesTraces: this.#mirror.buckets.leavesTraces })
    }
    this.#mirror = await Mirror.open(notify).catch((error) => {
      const known = understand(error)
      if (known instanceof Refusal) throw known
      throw causedBy(
        error,
        'unavailable',
        '这个浏览器不让念念使用存储（IndexedDB），面板打不开；聊天和记忆不受影响。',
        "This browser gives Keepsake no storage (IndexedDB), so the panel can't open; chat and memories are unaffected.",
      )
    })
    this.lines = new Lines(this.#mirror)
    this.read = new Reads(this.#mirror, this.lines)
    this.write = new Writes(this.#mirror)
    this.insights = new Insights(this.#mirror.shelves, this.read, this.lines)
    notify(false)
  }

  /** Passes on news from the change feed: the host's newest commit, or nothing if it is down. */
  follow(head: number | undefined): Promise<void> {
    return this.#mirror.follow(head)
  }

  /** Resolves when a fresh round with the host has ended, well or not. Call it before a route that needs our edits, and after one that writes. */
  sync(): Promise<void> {
    return this.#mirror.sync()
  }

  /** The user's answer when the link is `foreign`. */
  settleForeign(ourCopy: 'merge' | 'discard'): Promise<void> {
    return this.#mirror.settleForeign(ourCopy)
  }

  /** Deletes this browser's copy. Every tab's connection closes, this one's too. */
  removeCopy(): Promise<void> {
    return this.#mirror.buckets.remove()
  }
}
