import {
  closeSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
} from 'node:fs'
import { chmod, copyFile, mkdir, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { backup, DatabaseSync } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import { explain, Refusal } from '../../core/refusal.ts'
import { iso, localDay, MINUTE } from '../../core/time.ts'
import type { Bundle } from '../../formats/bundle.ts'
import type { Host } from '../host.ts'
import { Pictures } from '../store/pictures.ts'
import { DATABASE, describe, filesFolder, fill, readBackup, scrub } from './backup-folder.ts'
import type { BackupInfo, BackupReason } from './contract.ts'
import { ownFiles } from './own-files.ts'

/** Per reason, so that a run of replaces never pushes out the dailies. */
const KEPT: Record<BackupReason, number> = { daily: 7, manual: 3, replace: 3, restore: 3, migration: 2 }
const RETRY_AFTER = 10 * MINUTE
const NAME = /^(\d{4}-\d\d-\d\dT\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(daily|manual|replace|restore|migration)$/
/** All pages in one step, off our thread: a copy in several steps starts over whenever the store is written to. */
const ALL_PAGES = 2 ** 31 - 1

type Named = Pick<BackupInfo, 'id' | 'at' | 'reason'>

const rootIn = (dir: string): string => join(dir, 'backups')

/** A backup is made under a hidden name and renamed when whole. SQLite keeps the mode of a file that it finds. */
function begin(dir: string): string {
  mkdirSync(rootIn(dir), { recursive: true, mode: 0o700 })
  const draft = mkdtempSync(join(rootIn(dir), `.${process.pid}-`))
  closeSync(openSync(join(draft, DATABASE), 'w', 0o600))
  return draft
}

function finish(draft: string, reason: BackupReason): void {
  renameSync(draft, join(dirname(draft), `${iso(Date.now()).replaceAll(':', '-')}-${reason}`))
}

function isOtherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0)
  } catch {
    return false
  }
}

/** A migration changes only the store, so the cards' own files are left out. */
export function backUpBeforeMigrating(db: DatabaseSync, dir: string): void {
  const draft = begin(dir)
  Array.from(fill(draft, String(db.location()), new Pictures(dir)))
  finish(draft, 'migration')
}

export class Backups {
  readonly #host: Host
  readonly #root: string
  #queue: Promise<unknown> = Promise.resolve()
  /** The last day whose backup has been seen to. */
  #day = ''
  #notBefore = 0

  constructor(host: Host) {
    this.#host = host
    this.#root = rootIn(host.dir)
    this.removeUnfinished()
    host.jobs.add({
      name: 'daily backup',
      trouble: ['没能做好备份', 'The backup failed'],
      isShared: true,
      isDue: () => true,
      work: () => this.makeDaily(),
    })
    host.store.onChange((changed) => changed.some(({ kind }) => kind === 'erased') && this.scrubErased())
    this.scrubErased()
  }

  list(): BackupInfo[] {
    return this.#named().map((named) => ({ ...named, ...describe(join(this.#root, named.id)) }))
  }

  async read(id: string): Promise<Bundle> {
    return readBackup(this.#folderOf(id)).catch((error) => {
      const cause = explain(error, 'en')
      throw new Refusal('invalid', `这份备份已损坏（${cause}）`, `This backup is damaged (${cause})`)
    })
  }

  async remove(id: string): Promise<void> {
    await rm(this.#folderOf(id), { recursive: true })
    this.scrubErased()
  }

  make(reason: BackupReason): Promise<void> {
    const making = this.#queue.then(() => this.#make(reason))
    this.#queue = making.catch(() => {})
    return making
  }

  async idle(): Promise<void> {
    await this.#queue
  }

  /** What a process that died left half made. */
  removeUnfinished(): void {
    for (const name of this.#entries()) {
      const [, pid] = /^\.(\d+)-/.exec(name) ?? []
      if (pid && !isOtherProcess(Number(pid))) rmSync(join(this.#root, name), { recursive: true, force: true })
    }
  }

  /** Call often. A store that holds only its starter has nothing to keep, and must not push older backups out. */
  async makeDaily(): Promise<void> {
    const { store, cards, problems } = this.#host
    const { moment } = this.#host.preferences
    const today = localDay(moment.now, moment.zone)
    if (today === this.#day || moment.now < this.#notBefore) return
    this.#notBefore = moment.now + RETRY_AFTER
    if (store.cards().length === 1 && cards.untouchedStarter()) return
    const isToday = ({ at, reason }: Named): boolean =>
      reason === 'daily' && localDay(Date.parse(at), moment.zone) === today
    try {
      if (!this.#named().some(isToday)) await this.make('daily')
      this.#day = today
      problems.delete('backup')
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      problems.set('backup', error)
    }
  }

  /** Erases from every backup what the store has erased since this last succeeded, in this process or another. */
  scrubErased(): void {
    const { db, store, problems } = this.#host
    const seq = store.lastSeq
    const ids = this.#erasedAfter(db.state<number>('scrubbed backups') ?? 0)
    if (ids.length === 0) return
    problems.delete('scrub')
    for (const { id } of this.#named()) {
      try {
        scrub(join(this.#root, id), ids)
      } catch (error) {
        const cause = explain(error, 'en')
        const refusal = new Refusal(
          'unavailable',
          `没能把抹除的内容从备份 ${id} 里去掉。请在“导入与备份”里删除这份备份。（${cause}）`,
          `What you erased could not be removed from the backup ${id}. Please delete it under Import & backups. (${cause})`,
        )
        problems.set('scrub', refusal)
      }
    }
    if (!problems.has('scrub')) db.setState('scrubbed backups', seq)
  }

  async #make(reason: BackupReason): Promise<void> {
    const { dir, db, store } = this.#host
    const seq = store.lastSeq
    let draft: string | undefined
    try {
      const folder = begin(dir)
      draft = folder
      const snapshot = join(folder, 'snapshot.db')
      const source = new DatabaseSync(String(db.connection.location()), { readOnly: true, timeout: 15_000 })
      await backup(source, snapshot, { rate: ALL_PAGES }).finally(() => source.close())
      for (const _ of fill(folder, snapshot, store.pictures)) await setImmediate()
      await rm(snapshot)
      await this.#copyFiles(folder)
      // Under the write lock, so that nothing is erased between the last look and the backup's appearing.
      db.transaction(() => {
        scrub(folder, this.#erasedAfter(seq))
        finish(folder, reason)
      })
    } catch (error) {
      if (draft) await rm(draft, { recursive: true, force: true })
      const cause = explain(error, 'en')
      throw new Refusal(
        'unavailable',
        `没能做好备份，请看看磁盘是否已满或不可写（${cause}）`,
        `The backup failed; check that the disk isn't full or read-only (${cause})`,
      )
    }
    const surplus = this.#named()
      .filter((named) => named.reason === reason)
      .slice(KEPT[reason])
    for (const { id } of surplus) await rm(join(this.#root, id), { recursive: true, force: true })
  }

  async #copyFiles(folder: string): Promise<void> {
    for (const card of this.#host.store.cards()) {
      for (const { path, location } of ownFiles(this.#host, card)) {
        const copy = join(filesFolder(folder, card.id), path)
        await mkdir(dirname(copy), { recursive: true, mode: 0o700 })
        try {
          await copyFile(location, copy, constants.COPYFILE_FICLONE)
          await chmod(copy, 0o600)
        } catch (error) {
          if (existsSync(location)) throw error
        }
      }
    }
  }

  #erasedAfter(seq: number): string[] {
    const sql = "SELECT id FROM records WHERE seq > ? AND kind = 'erased'"
    return this.#host.db.all<{ id: string }>(sql, seq).map(({ id }) => id)
  }

  #entries(): string[] {
    return existsSync(this.#root) ? readdirSync(this.#root) : []
  }

  /** Newest first. */
  #named(): Named[] {
    return this.#entries()
      .sort()
      .reverse()
      .flatMap((id) => {
        const [, hour, minute, second, reason] = NAME.exec(id) ?? []
        return reason ? [{ id, at: `${hour}:${minute}:${second}`, reason: reason as BackupReason }] : []
      })
  }

  #folderOf(id: string): string {
    if (this.#named().some((named) => named.id === id)) return join(this.#root, id)
    throw new Refusal('not-found', '没有这份备份', 'There is no such backup')
  }
}
