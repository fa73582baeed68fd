import { existsSync, mkdirSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { backup, DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { causedBy, Refusal } from '../../core/refusal.ts'
import { localDay, MINUTE } from '../../core/time.ts'
import type { Bundle } from '../../formats/bundle.ts'
import { Part, type Uses } from '../base.ts'
import { pace } from '../jobs/pace.ts'
import {
  cardIds,
  describe,
  erasedIds,
  type KeptFile,
  pagesOf,
  poolNames,
  query,
  scrub,
  unkeptIds,
} from '../store/backup-db.ts'
import type { Decisions } from '../turns/decisions.ts'
import { OWN_FILES } from '../vault/card-folders.ts'
import { type Backup, BackupFolder, type BackupReason } from './backup-folder.ts'
import { ownFiles } from './own-files.ts'

type Needs = Uses<'dir' | 'store' | 'preferences' | 'cards' | 'folders' | 'jobs' | 'erasure'> & { decisions: Decisions }

/** `damaged` means that its database can't be read. */
export type BackupInfo = Backup & { cards: string[]; records: number; damaged: boolean }

/** All pages in one step, off our thread: a copy in several steps starts over whenever the store is written to. */
const ALL_PAGES = 2 ** 31 - 1
const SQLITE_BUSY = 5

/** Waits for a lock without holding up our thread. */
async function whenFree<Result>(work: () => Result): Promise<Result> {
  for (; ; await setTimeout(20)) {
    try {
      return work()
    } catch (error) {
      if (Object(error).errcode !== SQLITE_BUSY) throw error
    }
  }
}

/** One thing at a time, in all processes. So an erasure during a backup waits for it, and then scrubs it too. */
export class Backups extends Part<Needs> {
  readonly #folder: BackupFolder
  /** The last day whose backup has been seen to. */
  #day = ''
  /** When the store was last found to hold only its starter, which must not push older backups out. */
  #unusedAt = 0

  constructor(needs: Needs) {
    super(needs)
    this.#folder = new BackupFolder(needs.dir)
    needs.jobs.add({
      name: 'daily backup',
      trouble: ['今天的备份还没做好', "Today's backup is still owed"],
      isShared: true,
      isDue: () => this.#dayOf(Date.now()) !== this.#day && Math.abs(Date.now() - this.#unusedAt) > 10 * MINUTE,
      work: () => this.#makeDaily(),
    })
    needs.erasure.reach({
      name: 'backups',
      trouble: [
        '没能把抹除的内容从一份备份里去掉，请在“导入与备份”里删除它',
        'What you erased could not be removed from a backup. Please delete it under Import & backups',
      ],
      scrub: (ids) => this.#locked(() => this.#scrub(ids)),
    })
  }

  /** Newest first. */
  async list(): Promise<BackupInfo[]> {
    const infos: BackupInfo[] = []
    for (const held of this.#folder.list()) {
      await pace()
      const contents = await whenFree(() => describe(this.#folder.databaseOf(held.id))).catch(() => undefined)
      infos.push({ ...held, cards: [], records: 0, ...contents, damaged: !contents })
    }
    return infos
  }

  make(reason: BackupReason): Promise<void> {
    return this.#locked(() => this.#make(reason)).catch((error) => {
      const zh = '没能做好备份，请看看磁盘是否已满或不可写'
      throw causedBy(error, 'unavailable', zh, "The backup failed; check that the disk isn't full or read-only")
    })
  }

  /** The backup as an import's source. Its pictures and files stay in the pool. */
  read(id: string): Promise<Bundle> {
    this.#require(id)
    return this.#locked(() => this.#read(id)).catch((error) => {
      throw causedBy(error, 'invalid', '这份备份已损坏', 'This backup is damaged')
    })
  }

  async remove(id: string): Promise<void> {
    await this.#locked(() => {
      this.#require(id)
      this.#folder.remove(id)
      return this.#folder.sweep()
    })
    // It may be the one that could not be scrubbed.
    await this.needs.erasure.settle()
  }

  #dayOf(time: number): string {
    return localDay(time, this.needs.preferences.moment.zone)
  }

  #require(id: string): void {
    if (!this.#folder.list().some((held) => held.id === id))
      throw new Refusal('not-found', '没有这份备份', 'There is no such backup')
  }

  async #locked<Result>(work: () => Promise<Result>): Promise<Result> {
    using _lock = await whenFree(() => this.#folder.lock())
    return await work()
  }

  async #makeDaily(): Promise<void> {
    const { cards, store } = this.needs
    if (cards.untouchedStarter() && store.cards().length === 1) {
      this.#unusedAt = Date.now()
      return
    }
    const today = this.#dayOf(Date.now())
    await this.#locked(async () => {
      const [last] = this.#folder.list('daily')
      if (!last || this.#dayOf(Date.parse(last.at)) !== today) await this.#make('daily')
    })
    this.#day = today
  }

  async #make(reason: BackupReason): Promise<void> {
    const { store } = this.needs
    const folder = this.#folder
    const snapshot = join(folder.draft, 'snapshot.db')
    try {
      mkdirSync(folder.draft, { mode: 0o700 })
      const source = new DatabaseSync(String(store.db.connection.location()), { readOnly: true, timeout: 15_000 })
      await backup(source, snapshot, { rate: ALL_PAGES }).finally(() => source.close())
      const files = []
      for (const card of store.cards()) {
        await pace()
        for (const file of ownFiles(this.needs.folders, card)) files.push({ ...file, card: card.id })
      }
      for (const _ of folder.make(reason, snapshot, files, this.needs.decisions.refused())) await pace()
    } finally {
      await rm(folder.draft, { recursive: true, force: true })
      // The backup that is about to be restored may just have been rotated out, and its pictures are still needed.
      if (reason !== 'restore') await folder.sweep()
    }
  }

  /** One backup that can't be scrubbed holds up no other. */
  async #scrub(ids: string[]): Promise<void> {
    let fault: Refusal | undefined
    for (const { id } of this.#folder.list()) {
      try {
        await scrub(await this.#folder.upgraded(id), ids)
      } catch (error) {
        fault = causedBy(error, 'unavailable', id, id)
      }
    }
    await this.#folder.sweep()
    if (fault) throw fault
  }

  async #read(id: string): Promise<Bundle> {
    const { pooled } = this.#folder
    const database = await this.#folder.upgraded(id)
    const drafts: Bundle['drafts'] = []
    const files: KeptFile[] = []
    for (const rows of pagesOf(database)) {
      for (const { kind, json } of rows) (kind === 'file' ? files : drafts).push(JSON.parse(json))
      await pace()
    }
    const held = new Set(poolNames(database).filter((name) => existsSync(pooled(name))))
    const heldFiles = files.filter(({ name }) => held.delete(name))
    // An empty persona.md or notes.md is not listed, but neither is any file in a migration's backup.
    const cards = id.endsWith('-migration') ? [] : cardIds(database)
    const blanks = cards
      .flatMap((card) => Object.values(OWN_FILES).map((path) => ({ card, path, content: new Uint8Array() })))
      .filter(({ card, path }) => !files.some((file) => file.card === card && file.path === path))
    return {
      format: 'keepsake',
      scope: {},
      drafts,
      erased: erasedIds(database),
      unkept: unkeptIds(database),
      pictures: new Map([...held].map((name) => [name, { path: pooled(name) }])),
      files: [...heldFiles.map(({ card, path, name }) => ({ card, path, content: { path: pooled(name) } })), ...blanks],
      conversations: query(database, 'SELECT id, card FROM conversations WHERE card IS NOT NULL'),
      missingCards: [],
      skipped: [],
    }
  }
}
