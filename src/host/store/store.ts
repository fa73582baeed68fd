import { hash, randomInt } from 'node:crypto'
import { setImmediate } from 'node:timers/promises'
import { create } from '../../core/records/edit.ts'
import { merge } from '../../core/records/merge.ts'
import {
  type Card,
  isRecord,
  KINDS,
  type Kind,
  pictureOf,
  type Rec,
  type Stored,
  tombstone,
} from '../../core/records/schema.ts'
import { PLACEHOLDER } from '../../core/records/stamps.ts'
import type { Database } from './database.ts'

interface Row {
  seq: number
  json: string
}

const parse = <Parsed extends Stored>({ json }: { json: string }): Parsed => JSON.parse(json)

/** The durable copy of every record and picture. All writes, whoever makes them, go through `write`. */
export class Store {
  readonly db: Database
  readonly #listeners = new Set<(changed: Stored[]) => void>()
  /** The last change that listeners have heard of. */
  #announced: number

  constructor(db: Database) {
    this.db = db
    this.#announced = this.lastSeq
    if (db.state('erasing')) this.#finishErasing()
  }

  get lastSeq(): number {
    return this.db.one<{ seq: number | null }>('SELECT max(seq) AS seq FROM records')?.seq ?? 0
  }

  /** The token of the newest commit. A browser that holds a token that we don't know has seen another history. */
  get head(): number {
    return this.db.one<{ token: number }>('SELECT token FROM commits ORDER BY seq DESC LIMIT 1')?.token ?? 0
  }

  knows(token: number): boolean {
    return token === 0 || this.db.one('SELECT 1 FROM commits WHERE token = ?', token) !== undefined
  }

  get(id: string): Stored | undefined {
    const row = this.db.one<Row>('SELECT json FROM records WHERE id = ?', id)
    return row && parse(row)
  }

  find<K extends Kind>(kind: K, id: string): Rec<K> | undefined {
    const stored = this.get(id)
    return stored?.kind === kind ? (stored as Rec<K>) : undefined
  }

  /** Trash included, oldest first. */
  cards(): Card[] {
    const cards = this.db.all<Row>("SELECT json FROM records WHERE kind = 'card'").map(parse<Card>)
    return cards.sort((a, b) => a.at.localeCompare(b.at))
  }

  /** Trash included. Each page is its own query, so the caller may yield or write between pages. */
  *pages<K extends Kind>(card: string, kind: K): Generator<Rec<K>[]> {
    const sql = 'SELECT seq, json FROM records WHERE card = ? AND kind = ? AND seq > ? ORDER BY seq LIMIT 500'
    for (let rows = this.db.all<Row>(sql, card, kind, 0); rows.length > 0; ) {
      yield rows.map(parse<Rec<K>>)
      rows = this.db.all<Row>(sql, card, kind, rows.at(-1)?.seq ?? 0)
    }
  }

  /** All of a card's records, letting other work run between pages. */
  async *read(card: string): AsyncGenerator<Rec[]> {
    for (const kind of KINDS) {
      for (const page of this.pages(card, kind)) {
        yield page
        await setImmediate()
      }
    }
  }

  live<K extends Kind>(card: string, kind: K): Rec<K>[] {
    return [...this.pages(card, kind)].flat().filter((record) => !record.deleted)
  }

  picture(name: string): Uint8Array<ArrayBuffer> | undefined {
    return this.db.one<{ bytes: Uint8Array<ArrayBuffer> }>('SELECT bytes FROM pictures WHERE hash = ?', name)?.bytes
  }

  missingPictures(): string[] {
    const sql =
      'SELECT DISTINCT picture FROM records WHERE picture IS NOT NULL AND picture NOT IN (SELECT hash FROM pictures)'
    return this.db.all<{ picture: string }>(sql).map((row) => row.picture)
  }

  /** Merges records in and commits. A picture is kept only while a record names it. Returns what changed. */
  write(incoming: Iterable<Stored>, pictures: Iterable<Uint8Array> = []): Stored[] {
    return this.db.transaction(() => {
      const firstSeq = this.lastSeq
      const changed: Stored[] = []
      const released = new Set<string>()
      const owners = new Map<string, Stored | undefined>()

      const put = (record: Stored): void => {
        const held = this.get(record.id)
        const merged = merge(held, this.#ownerIsErased(record, owners) ? tombstone(record.id) : record)
        if (merged === held) return
        changed.push(merged)
        const card = isRecord(merged) ? merged.card : null
        this.db
          .statement('REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)')
          .run(firstSeq + changed.length, merged.id, card, merged.kind, pictureOf(merged), JSON.stringify(merged))
        released.add(pictureOf(held) ?? '')
        if (owners.has(merged.id)) owners.set(merged.id, merged)
        if (held?.kind !== 'card' || merged.kind !== 'erased') return
        for (const { id } of this.db.all<{ id: string }>('SELECT id FROM records WHERE card = ?', held.id))
          put(tombstone(id))
      }

      for (const record of incoming) put(record)
      for (const [id, owner] of owners) {
        if (!owner) put(create({ kind: 'card', id, stamps: { '*': PLACEHOLDER } }, { now: Date.now(), zone: 'UTC' }))
      }
      const added = this.#settlePictures(pictures, released)
      if (changed.length > 0 || added) this.#commit(firstSeq, changed)
      return changed
    })
  }

  /** Listeners hear of each commit once it is on disk, another process's included. */
  onChange(listener: (changed: Stored[]) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Announces what another DSH process has written to the same folder. */
  catchUp(): void {
    const rows = this.db.all<Row>('SELECT seq, json FROM records WHERE seq > ? ORDER BY seq', this.#announced)
    if (rows.length > 0) this.#announce(rows.map(parse), rows.at(-1)?.seq ?? 0)
  }

  #ownerIsErased(record: Stored, owners: Map<string, Stored | undefined>): boolean {
    if (!isRecord(record) || record.kind === 'card' || record.kind === 'settings') return false
    if (!owners.has(record.card)) owners.set(record.card, this.get(record.card))
    return owners.get(record.card)?.kind === 'erased'
  }

  #settlePictures(pictures: Iterable<Uint8Array>, released: Set<string>): boolean {
    const isNamed = 'EXISTS (SELECT 1 FROM records WHERE picture = ?1)'
    let added = false
    for (const bytes of pictures) {
      const { changes } = this.db.run(
        `INSERT OR IGNORE INTO pictures SELECT ?1, ?2 WHERE ${isNamed}`,
        hash('sha256', bytes),
        bytes,
      )
      added ||= changes > 0
    }
    for (const name of released) this.db.run(`DELETE FROM pictures WHERE hash = ?1 AND NOT ${isNamed}`, name)
    return added
  }

  #commit(firstSeq: number, changed: Stored[]): void {
    this.db.run('INSERT INTO commits (token) VALUES (?)', randomInt(1, 2 ** 48))
    const erased = changed.filter((record) => record.kind === 'erased')
    for (const { id } of erased) {
      this.db.run('DELETE FROM note_items WHERE record = ?', id)
      this.db.run('DELETE FROM undo WHERE record = ?', id)
    }
    if (erased.length > 0) this.db.setState('erasing', true)
    this.db.afterCommit(() => {
      if (firstSeq === this.#announced) this.#announce(changed, firstSeq + changed.length)
      else this.catchUp()
      if (erased.length > 0) this.#finishErasing()
    })
  }

  /**
   * `secure_delete` misses the stale copies of rows that moved between pages, and the log keeps old pages whole.
   * If this fails or is cut short, the next start does it.
   */
  #finishErasing(): void {
    try {
      this.db.connection.exec('VACUUM')
      if (this.db.one<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy === 0)
        this.db.setState('erasing', false)
    } catch (error) {
      console.error('[keepsake] erased text may remain in the file until the next start:', error)
    }
  }

  #announce(changed: Stored[], seq: number): void {
    this.#announced = seq
    for (const listener of [...this.#listeners]) {
      try {
        listener(changed)
      } catch (error) {
        console.error('[keepsake]', error)
      }
    }
  }
}
