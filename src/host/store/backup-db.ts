// The database of one backup. A card's own file is a row of kind `file`, so erasing treats it like a picture.
import { existsSync } from 'node:fs'
import { DatabaseSync, type SQLInputValue } from 'node:sqlite'
import { execOffThread } from './off-thread.ts'

const PAGE = 500

/** Only what a restore reads, so that erasing knows every place to look, and the store's migrations don't matter. */
const SCHEMA = `
  CREATE TABLE records (id TEXT UNIQUE, card TEXT, kind TEXT, picture TEXT, erased INTEGER, json TEXT);
  CREATE INDEX records_by_card ON records (card);
  CREATE INDEX records_by_picture ON records (picture) WHERE picture IS NOT NULL;
  CREATE INDEX cards ON records (kind) WHERE kind = 'card';
  CREATE INDEX tombstones ON records (erased) WHERE erased;
  PRAGMA user_version = 2`

/** `name` is that of its copy in the pool. */
export interface KeptFile {
  card: string
  path: string
  name: string
}

/** It never waits for a lock, which would hold up our thread. */
export function openBackup(path: string): DatabaseSync {
  if (!existsSync(path)) throw new Error(`${path} is missing`)
  return new DatabaseSync(path)
}

export function query<Row>(path: string, sql: string, ...values: SQLInputValue[]): Row[] {
  using db = openBackup(path)
  return db.prepare(sql).all(...values) as Row[]
}

const column = (path: string, sql: string): string[] => query<object>(path, sql).flatMap(Object.values)

/** Copies a store that nobody is writing to, pausing after each page of rows. */
export function* fill(path: string, store: string): Generator<void> {
  using db = openBackup(path)
  db.prepare('ATTACH ? AS store').run(store)
  db.exec(`PRAGMA secure_delete = ON; BEGIN; ${SCHEMA}`)
  const copy = db.prepare(
    "INSERT INTO main.records SELECT id, card, kind, picture, kind = 'erased', json FROM store.records WHERE seq BETWEEN ? AND ?",
  )
  const next = db.prepare('SELECT min(seq) AS seq FROM store.records WHERE seq >= ?')
  for (let seq = next.get(0)?.seq; typeof seq === 'number'; seq = next.get(seq + PAGE)?.seq) {
    copy.run(seq, seq + PAGE - 1)
    yield
  }
  // An import can only switch a conversation fully on, which an incognito one must never become.
  db.exec(`
    CREATE TABLE main.conversations AS SELECT id, card FROM store.conversations WHERE NOT incognito;
    CREATE TABLE main.head AS SELECT token FROM store.commits ORDER BY seq DESC LIMIT 1;
    COMMIT`)
}

export function addUnkept(path: string, ids: string[]): void {
  using db = openBackup(path)
  db.prepare('CREATE TABLE unkept AS SELECT value AS id FROM json_each(?)').run(JSON.stringify(ids))
}

export const unkeptIds = (path: string): string[] =>
  query(path, "SELECT 1 FROM sqlite_schema WHERE name = 'unkept'").flatMap(() =>
    query<{ id: string }>(path, 'SELECT id FROM unkept').map(({ id }) => id),
  )

export function addFiles(path: string, files: KeptFile[]): void {
  const sql = `INSERT OR IGNORE INTO records
    SELECT value ->> 'name', value ->> 'card', 'file', value ->> 'name', 0, value FROM json_each(?)`
  using db = openBackup(path)
  db.exec('PRAGMA secure_delete = ON')
  db.prepare(sql).run(JSON.stringify(files))
}

/**
 * Erases the records with these ids, and all that belongs to the cards among them. Rows are only ever appended, and here
 * overwritten at the same size: when SQLite moves rows between pages, even `secure_delete` leaves copies of some behind.
 */
export function scrub(path: string, ids: string[]): Promise<void> {
  const sql = `PRAGMA secure_delete = ON;
    WITH listed AS (SELECT value FROM json_each('${JSON.stringify(ids).replaceAll("'", "''")}'))
    UPDATE records SET erased = 1, json = zeroblob(octet_length(json))
    WHERE NOT erased AND (id IN listed OR card IN listed)`
  return execOffThread(path, sql)
}

export const poolNames = (path: string): string[] =>
  column(path, 'SELECT picture FROM records WHERE picture IS NOT NULL AND NOT erased')

export const cardIds = (path: string): string[] =>
  column(path, "SELECT id FROM records WHERE kind = 'card' AND NOT erased")

export const erasedIds = (path: string): string[] =>
  column(path, "SELECT id FROM records WHERE erased AND kind != 'file'")

export function describe(path: string): { cards: string[]; records: number } {
  const names = "SELECT json ->> 'name' FROM records WHERE kind = 'card' AND iif(erased, 0, json ->> 'deleted' IS NULL)"
  const count = `SELECT max(rowid) - (SELECT count(*) FROM records WHERE erased)
    - (SELECT count(*) FROM records WHERE picture IS NOT NULL AND kind = 'file' AND NOT erased) FROM records`
  return { cards: column(path, names), records: Number(column(path, count)) }
}

export function* pagesOf(path: string): Generator<{ kind: string; json: string }[]> {
  const sql = `SELECT rowid AS seq, kind, json FROM records WHERE NOT erased AND rowid > ? ORDER BY rowid LIMIT ${PAGE}`
  const after = (seq = 0): { seq: number; kind: string; json: string }[] => query(path, sql, seq)
  for (let rows = after(); rows.length > 0; rows = after(rows.at(-1)?.seq)) yield rows
}
