import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { causedBy, explain, Refusal } from '../../core/refusal.ts'
import { MIGRATIONS, SQL_FUNCTIONS } from './migrations.ts'
import { Pictures } from './pictures.ts'

/** Another process may be in the middle of a large import. */
const WAIT_FOR_LOCK = 15_000

const versionOf = (db: DatabaseSync): number => Number(db.prepare('PRAGMA user_version').get()?.user_version)

/** Looks through a read-only connection, so that a store that we can't use is left exactly as it is. */
function inspect(path: string): void {
  const db = new DatabaseSync(path, { readOnly: true, timeout: WAIT_FOR_LOCK })
  try {
    if (versionOf(db) > MIGRATIONS.length) {
      throw new Refusal(
        'unavailable',
        `${path} 来自更新版本的念念，没有改动它。请升级插件。`,
        `${path} is from a newer Keepsake and was left untouched. Please update the plugin.`,
      )
    }
    const verdict = db.prepare('PRAGMA quick_check(1)').get()?.quick_check
    if (verdict !== 'ok') throw new Error(`damaged: ${verdict}`)
  } finally {
    db.close()
  }
}

function migrate(db: DatabaseSync, pictures: Pictures, beforeMigrating: (db: DatabaseSync) => void): void {
  const found = versionOf(db)
  if (found === MIGRATIONS.length) return
  if (found > 0) {
    MIGRATIONS[found]?.prepare?.(db, pictures)
    beforeMigrating(db)
  }
  for (const [name, run] of Object.entries(SQL_FUNCTIONS)) db.function(name, run)
  db.exec('BEGIN IMMEDIATE')
  // Read again under the lock: a second DSH may have got here first.
  for (const { sql } of MIGRATIONS.slice(versionOf(db))) db.exec(sql)
  db.exec(`PRAGMA user_version = ${MIGRATIONS.length}; COMMIT`)
}

/** Gives back the room that a migration has freed, whether or not DSH was killed straight after it. */
function shrink(db: DatabaseSync): void {
  const sql = 'SELECT freelist_count > max(250, page_count / 2) AS hollow FROM pragma_freelist_count, pragma_page_count'
  try {
    if (db.prepare(sql).get()?.hollow) db.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)')
  } catch {
    // A full disk is no reason not to open.
  }
}

export function openDatabase(path: string, beforeMigrating: (db: DatabaseSync) => void = () => {}): DatabaseSync {
  let db: DatabaseSync | undefined
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    // SQLite gives its side files the mode of this one.
    if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600))
    // A journal means that the very first open was cut short, and only a writer can roll that back.
    else if (!existsSync(`${path}-journal`)) inspect(path)
    db = new DatabaseSync(path, { timeout: WAIT_FOR_LOCK })
    db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL')
    migrate(db, new Pictures(dirname(path)), beforeMigrating)
    shrink(db)
    db.exec('PRAGMA secure_delete = ON')
    return db
  } catch (error) {
    db?.close()
    if (error instanceof Refusal) throw error
    if (/damaged|malformed|not a database/.test(explain(error, 'en'))) {
      throw causedBy(
        error,
        'unavailable',
        `${path} 已损坏，没有改动它。把它移到别处后，可以从备份或浏览器里的副本恢复。`,
        `${path} is damaged and was left untouched. Move it elsewhere, then restore a backup or this browser's copy.`,
      )
    }
    throw causedBy(error, 'unavailable', `打不开 ${path}`, `${path} can't be opened`)
  }
}
