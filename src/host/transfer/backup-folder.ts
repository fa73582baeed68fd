// One backup is a folder: keepsake.db, a copy of the store, and cards/<mark>/, each card's own files.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join, relative, sep } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import { derivedId } from '../../core/ids.ts'
import type { Rec } from '../../core/records.ts'
import type { CardFile } from '../../formats/bundle.ts'
import type { BackupInfo } from './contract.ts'
import type { Source } from './importer.ts'

export const DATABASE = 'keepsake.db'
const TABLES = ['records', 'pictures', 'conversations']
const PAGE = 2000

export const filesFolder = (backup: string, card: string): string => join(backup, 'cards', derivedId(card))

function withDatabase<Result>(backup: string, work: (db: DatabaseSync) => Result): Result {
  const path = join(backup, DATABASE)
  if (!existsSync(path)) throw new Error(`${path} is missing`)
  const db = new DatabaseSync(path, { timeout: 15_000 })
  try {
    db.exec('PRAGMA secure_delete = ON')
    return work(db)
  } finally {
    db.close()
  }
}

/** Leaves a fresh copy as one file that holds only what a restore reads, so that erasing knows every place to look. */
export function trim(backup: string): void {
  withDatabase(backup, (db) => {
    db.exec('PRAGMA journal_mode = DELETE; BEGIN')
    for (const { name } of db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all()) {
      if (!TABLES.includes(String(name)) && !String(name).startsWith('sqlite_')) db.exec(`DROP TABLE "${name}"`)
    }
    db.exec('COMMIT')
  })
}

/** Turns the records with these ids, and those of the cards among them, into tombstones. */
export function scrub(backup: string, ids: string[]): void {
  if (ids.length === 0) return
  withDatabase(backup, (db) => {
    const listed = '(SELECT value FROM json_each(?1))'
    const list = JSON.stringify(ids)
    for (const { id } of db.prepare(`SELECT id FROM records WHERE kind = 'card' AND id IN ${listed}`).all(list)) {
      rmSync(filesFolder(backup, String(id)), { recursive: true, force: true })
    }
    db.exec('BEGIN IMMEDIATE')
    const { changes } = db
      .prepare(
        `UPDATE records SET card = NULL, kind = 'erased', picture = NULL, json = json_object('id', id, 'kind', 'erased')
         WHERE kind != 'erased' AND (id IN ${listed} OR card IN ${listed})`,
      )
      .run(list)
    if (changes > 0)
      db.exec('DELETE FROM pictures WHERE hash NOT IN (SELECT picture FROM records WHERE picture IS NOT NULL)')
    db.exec('COMMIT')
  })
}

export function describe(backup: string): Pick<BackupInfo, 'cards' | 'records' | 'damaged'> {
  try {
    return withDatabase(backup, (db) => {
      const names = "SELECT json ->> 'name' AS name FROM records WHERE kind = 'card' AND json ->> 'deleted' IS NULL"
      const count = db.prepare('SELECT count(*) AS n FROM records WHERE card IS NOT NULL').get()
      const cards = db.prepare(names).all()
      return { cards: cards.map(({ name }) => String(name)), records: Number(count?.n), damaged: false }
    })
  } catch {
    return { cards: [], records: 0, damaged: true }
  }
}

async function readFiles(backup: string, card: string): Promise<CardFile[]> {
  const folder = filesFolder(backup, card)
  const files: CardFile[] = []
  for (const entry of existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : []) {
    const location = join(entry.parentPath, entry.name)
    if (entry.isFile())
      files.push({ card, path: relative(folder, location).replaceAll(sep, '/'), bytes: await readFile(location) })
  }
  return files
}

/** The backup as an import's source. No connection stays open between pages, so an erase never waits for it. */
export async function readBackup(backup: string): Promise<Source> {
  const query = (sql: string, ...values: number[]): Record<string, unknown>[] =>
    withDatabase(backup, (db) => db.prepare(sql).all(...values))
  const drafts: Rec[] = []
  const sql = `SELECT seq, json FROM records WHERE kind != 'erased' AND seq > ? ORDER BY seq LIMIT ${PAGE}`
  for (let rows = query(sql, 0); rows.length > 0; rows = query(sql, Number(rows.at(-1)?.seq))) {
    for (const { json } of rows) drafts.push(JSON.parse(String(json)))
    await setImmediate()
  }
  const files: CardFile[][] = []
  for (const { kind, id } of drafts) if (kind === 'card') files.push(await readFiles(backup, id))
  return {
    format: 'keepsake',
    scope: {},
    drafts,
    erased: query("SELECT id FROM records WHERE kind = 'erased'").map(({ id }) => String(id)),
    pictures: new Map(
      query('SELECT hash, bytes FROM pictures').map(({ hash, bytes }) => [String(hash), bytes as Uint8Array]),
    ),
    conversations: query(
      'SELECT id, card FROM conversations WHERE card IS NOT NULL AND NOT incognito',
    ) as Source['conversations'],
    files: files.flat(),
    missingCards: [],
    skipped: [],
  }
}
