// One backup is a folder: backup.db, with the records and pictures, and cards/<mark>/, each card's own files.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import { derivedId } from '../../core/ids.ts'
import type { Rec } from '../../core/records/schema.ts'
import type { Bundle, CardFile } from '../../formats/bundle.ts'
import type { Pictures } from '../store/pictures.ts'
import type { BackupInfo } from './contract.ts'

export const DATABASE = 'backup.db'
const PAGE = 2000

/** Only what a restore reads, so that erasing knows every place to look, and the store's migrations don't matter. */
const SCHEMA = `
  CREATE TABLE records (id TEXT UNIQUE, card TEXT, kind TEXT, picture TEXT, erased INTEGER, json TEXT);
  CREATE INDEX records_by_card ON records (card);
  CREATE INDEX records_by_picture ON records (picture) WHERE picture IS NOT NULL;
  CREATE INDEX cards ON records (kind) WHERE kind = 'card';
  CREATE INDEX tombstones ON records (erased) WHERE erased;
  CREATE TABLE pictures (hash TEXT, erased INTEGER, bytes BLOB);
  CREATE TABLE conversations (id TEXT, card TEXT);`
const COPIED = [
  { table: 'records', columns: "id, card, kind, picture, kind = 'erased', json", rows: PAGE },
  // An import can only switch a conversation fully on, which an incognito one must never become.
  { table: 'conversations', columns: 'id, iif(incognito, NULL, card)', rows: PAGE },
]

export const filesFolder = (backup: string, card: string): string => join(backup, 'cards', derivedId(card))

function open(backup: string): DatabaseSync {
  const path = join(backup, DATABASE)
  if (!existsSync(path)) throw new Error(`${path} is missing`)
  const db = new DatabaseSync(path, { timeout: 15_000 })
  db.exec('PRAGMA secure_delete = ON')
  return db
}

function withDatabase<Result>(backup: string, work: (db: DatabaseSync) => Result): Result {
  const db = open(backup)
  try {
    return work(db)
  } finally {
    db.close()
  }
}

/** Fills a backup from a store that nobody is writing to, pausing after each page of rows. */
export function* fill(backup: string, store: string, pictures: Pictures): Generator<void> {
  const db = open(backup)
  try {
    db.prepare('ATTACH ? AS store').run(store)
    db.exec(`BEGIN; ${SCHEMA}`)
    for (const { table, columns, rows } of COPIED) {
      const page = `SELECT rowid AS n, * FROM store.${table} WHERE rowid > ?1 ORDER BY rowid LIMIT ${rows}`
      const [copy, end] = [
        db.prepare(`INSERT INTO main.${table} SELECT ${columns} FROM (${page})`),
        db.prepare(`SELECT max(n) AS n FROM (${page})`),
      ]
      for (let last = 0; copy.run(last).changes > 0; last = Number(end.get(last)?.n)) yield
    }
    for (const hash of pictures.names())
      db.prepare('INSERT INTO main.pictures VALUES (?, 0, ?)').run(hash, pictures.read(hash) ?? null)
    db.exec('COMMIT')
  } finally {
    db.close()
  }
}

/**
 * Erases the records with these ids, and all that belongs to the cards among them. Rows are only ever appended, and here
 * overwritten at the same size: when SQLite moves rows between pages, even `secure_delete` leaves copies of some behind.
 */
export function scrub(backup: string, ids: string[]): void {
  if (ids.length === 0) return
  withDatabase(backup, (db) => {
    const listed = '(SELECT value FROM json_each(?1))'
    const list = JSON.stringify(ids)
    for (const { id } of db.prepare(`SELECT id FROM records WHERE kind = 'card' AND id IN ${listed}`).all(list)) {
      rmSync(filesFolder(backup, String(id)), { recursive: true, force: true })
    }
    db.exec('BEGIN IMMEDIATE')
    db.prepare(
      `UPDATE records SET erased = 1, json = zeroblob(octet_length(json)) WHERE NOT erased AND rowid IN
       (SELECT rowid FROM records WHERE id IN ${listed} UNION SELECT rowid FROM records WHERE card IN ${listed})`,
    ).run(list)
    db.exec(
      `UPDATE pictures SET erased = 1, bytes = zeroblob(length(bytes))
       WHERE NOT erased AND NOT EXISTS (SELECT 1 FROM records WHERE picture = hash AND NOT records.erased);
       COMMIT`,
    )
  })
}

export function describe(backup: string): Pick<BackupInfo, 'cards' | 'records' | 'damaged'> {
  try {
    return withDatabase(backup, (db) => {
      const names =
        "SELECT json ->> 'name' AS name FROM records WHERE kind = 'card' AND iif(erased, 0, json ->> 'deleted' IS NULL)"
      const count = db
        .prepare('SELECT (SELECT max(rowid) FROM records) - count(*) AS n FROM records WHERE erased')
        .get()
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
      files.push({ card, path: relative(folder, location).replaceAll(sep, '/'), content: { path: location } })
  }
  return files
}

/** The backup as an import's source. No connection stays open between pages, so an erase never waits for it. */
export async function readBackup(backup: string): Promise<Bundle> {
  const query = (sql: string, ...values: number[]): Record<string, unknown>[] =>
    withDatabase(backup, (db) => db.prepare(sql).all(...values))
  const drafts: Rec[] = []
  const sql = `SELECT rowid AS seq, json FROM records WHERE NOT erased AND rowid > ? ORDER BY rowid LIMIT ${PAGE}`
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
    erased: query('SELECT id FROM records WHERE erased').map(({ id }) => String(id)),
    pictures: new Map(
      query('SELECT hash, bytes FROM pictures WHERE NOT erased').map(({ hash, bytes }) => [
        String(hash),
        bytes as Uint8Array,
      ]),
    ),
    conversations: query('SELECT id, card FROM conversations WHERE card IS NOT NULL') as Bundle['conversations'],
    files: files.flat(),
    missingCards: [],
    skipped: [],
  }
}
