// The folder of backups: a folder with a backup.db for each, and one pool of the pictures and files that they name.
import { hash } from 'node:crypto'
import { appendFileSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { derivedId } from '../../core/ids.ts'
import { iso } from '../../core/time.ts'
import { filesUnder, namesIn, removeUnfinished, rename, writeWhole } from '../files.ts'
import { pace } from '../jobs/pace.ts'
import { addFiles, addUnkept, cardIds, fill, type KeptFile, openBackup, poolNames, query } from '../store/backup-db.ts'
import { execOffThread } from '../store/off-thread.ts'
import { Pictures } from '../store/pictures.ts'

/** Per reason, so that a run of replaces never pushes out the dailies. */
const KEPT = { daily: 7, manual: 3, replace: 3, restore: 3, migration: 2 }
/** The number gives the order, since a clock can be wrong. The first format had none. */
const NAME = /^(?:(\d+)_)?([\d-]{10}T\d\d)-(\d\d)-(\d\d\.\d{3}Z)-(daily|manual|replace|restore|migration)$/
const UNFINISHED = /^\.(\d+-|draft)/
const GONE = { recursive: true, force: true }

export type BackupReason = keyof typeof KEPT

export interface Backup {
  id: string
  seq: number
  at: string
  reason: BackupReason
}

interface OwnFile {
  card: string
  path: string
  location: string
}

/** Whoever changes it holds its lock, or one process might drop from the pool what another is just naming. */
export class BackupFolder {
  readonly #root: string
  readonly #pictures: Pictures
  /** A backup is made here, and renamed when whole. */
  readonly draft: string

  constructor(dir: string) {
    this.#root = join(dir, 'backups')
    this.#pictures = new Pictures(dir)
    this.draft = join(this.#root, '.draft')
  }

  databaseOf = (id: string): string => join(this.#root, id, 'backup.db')
  pooled = (name: string): string => join(this.#root, 'pool', name)

  /** Newest first. */
  list(reason?: BackupReason): Backup[] {
    const backups = namesIn(this.#root).flatMap((id) => {
      const [isBackup, seq = 0, hour, minute, second, why] = NAME.exec(id) ?? []
      return isBackup ? [{ id, seq: Number(seq), at: `${hour}:${minute}:${second}`, reason: why as BackupReason }] : []
    })
    return backups
      .filter((backup) => !reason || backup.reason === reason)
      .sort((a, b) => b.seq - a.seq || b.at.localeCompare(a.at))
  }

  /** SQLite's lock on an empty file, which lapses with its process and needs no room on the disk. */
  lock(timeout = 0): Disposable {
    const path = join(this.#root, '.lock')
    if (!existsSync(path)) createEmpty(this.#root, '.lock')
    const lock = new DatabaseSync(path, { timeout })
    try {
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE')
      for (const name of namesIn(this.#root)) if (UNFINISHED.test(name)) rmSync(join(this.#root, name), GONE)
      removeUnfinished(this.pooled(''))
      return lock
    } catch (error) {
      lock.close()
      throw error
    }
  }

  /** Makes a backup in short steps, from the file of a store that nobody is writing to. */
  *make(reason: BackupReason, store: string, files: Iterable<OwnFile>, unkept: string[] = []): Generator<void> {
    const database = createEmpty(this.draft, 'backup.db')
    yield* fill(database, store)
    if (unkept.length > 0) addUnkept(database, unkept)
    for (const name of poolNames(database)) yield void this.#keep(name, this.#pictures.pathOf(name))
    yield* this.#keepFiles(database, files)
    rmSync(join(this.draft, 'snapshot.db'), GONE)
    const seq = (this.list()[0]?.seq ?? 0) + 1
    rename(this.draft, join(this.#root, `${seq}_${iso(Date.now()).replaceAll(':', '-')}-${reason}`))
    for (const { id } of this.list(reason).slice(KEPT[reason])) this.remove(id)
  }

  /** Renamed first, so that a crash leaves no half of a backup among the others. */
  remove(id: string): void {
    rename(join(this.#root, id), this.draft)
    rmSync(this.draft, GONE)
  }

  /** Drops from the pool what no backup names. While one can't be read, there is no telling. */
  async sweep(): Promise<void> {
    const unnamed = new Set(namesIn(this.pooled('')))
    for (const { id } of this.list()) {
      await pace()
      try {
        for (const name of poolNames(this.databaseOf(id))) unnamed.delete(name)
      } catch {
        return
      }
    }
    for (const name of unnamed) await rm(this.pooled(name), GONE)
  }

  /** Moves the pictures and files that a backup of the first format holds to the pool. Returns its database. */
  async upgraded(id: string): Promise<string> {
    const database = this.databaseOf(id)
    if (query(database, 'SELECT 1 FROM pragma_user_version WHERE user_version > 0').length > 0) return database
    {
      using db = openBackup(database)
      const bytesOf = db.prepare('SELECT bytes FROM pictures WHERE rowid = ?')
      for (const { rowid, hash } of db.prepare('SELECT rowid, hash FROM pictures WHERE NOT erased').all()) {
        await pace()
        const pooled = this.pooled(String(hash))
        if (!existsSync(pooled)) writeWhole(pooled, bytesOf.get(Number(rowid))?.bytes as Uint8Array)
      }
    }
    const cards = join(this.#root, id, 'cards')
    const files = cardIds(database).flatMap((card) => {
      const folder = join(cards, derivedId(card))
      return filesUnder(folder).map((path) => ({ card, path, location: join(folder, path) }))
    })
    for (const _ of this.#keepFiles(database, files)) await pace()
    await rm(cards, GONE)
    await execOffThread(database, 'DELETE FROM pictures; PRAGMA secure_delete = ON; VACUUM; PRAGMA user_version = 2')
    return database
  }

  /** A file is known by its place, size and time of change, which saves reading them all every day. */
  *#keepFiles(database: string, files: Iterable<OwnFile>): Generator<void> {
    const kept: KeptFile[] = []
    for (const { card, path, location } of files) {
      const stats = statSync(location, { throwIfNoEntry: false })
      const name = hash('sha256', JSON.stringify([location, stats?.size, stats?.mtimeMs, stats?.ctimeMs]))
      if (this.#keep(name, location)) kept.push({ card, path, name })
      yield
    }
    if (kept.length > 0) addFiles(database, kept)
  }

  /** False if the file has gone meanwhile. */
  #keep(name: string, path: string): boolean {
    if (!existsSync(this.pooled(name)) && existsSync(path)) writeWhole(this.pooled(name), { path })
    return existsSync(this.pooled(name))
  }
}

/** SQLite keeps the mode of a file that it finds. */
function createEmpty(folder: string, name: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  appendFileSync(join(folder, name), '', { mode: 0o600 })
  return join(folder, name)
}

/** Without the cards' own files, which a migration doesn't touch. One that is tried again makes no second backup. */
export function backUpBeforeMigrating(db: DatabaseSync, dir: string): void {
  const folder = new BackupFolder(dir)
  using _lock = folder.lock(15_000)
  const head = db.prepare('SELECT token FROM commits ORDER BY seq DESC LIMIT 1').get()?.token ?? null
  const [last] = folder.list('migration')
  try {
    if (last && query(folder.databaseOf(last.id), 'SELECT 1 FROM head WHERE token = ?', head).length > 0) return
  } catch {
    // A damaged backup is as good as none.
  }
  Array.from(folder.make('migration', String(db.location()), []))
}
