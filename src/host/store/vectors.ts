import { isRecord, type Memory, type Stored } from '../../core/records/schema.ts'
import { passageOf } from '../../core/search/query/passages.ts'
import type { Store } from './store.ts'

export interface StoredVector {
  seq: number
  record: string
  card: string
  vector: Uint8Array
}

const passageIn = (stored?: Stored): string | undefined => (stored?.kind === 'memory' ? passageOf(stored) : undefined)

/** The memories' vectors. One is deleted by the very write that erases or rewords its memory, model or no model. */
export class StoredVectors {
  readonly #store: Store
  /** No memory up to this `seq` lacks a vector. */
  #checked = 0

  constructor(store: Store) {
    this.#store = store
    store.withEachWrite((changed, replaced) => {
      const stale = changed.filter(
        (stored) =>
          !isRecord(stored) || (replaced.has(stored.id) && passageIn(replaced.get(stored.id)) !== passageIn(stored)),
      )
      const sql = 'DELETE FROM vectors WHERE record IN (SELECT value FROM json_each(?))'
      if (stale.length > 0) store.db.run(sql, JSON.stringify(stale.map(({ id }) => id)))
    })
  }

  get counts(): { done: number; total: number } {
    const sql = `SELECT (SELECT count(*) FROM vectors) AS done,
      (SELECT count(*) FROM records WHERE card IN (SELECT id FROM records WHERE kind = 'card') AND kind = 'memory') AS total`
    return this.#store.db.one(sql) as { done: number; total: number }
  }

  /** Some of the memories that have none. */
  lacking(most: number): Memory[] {
    const { db, lastSeq } = this.#store
    const sql = `SELECT seq, json FROM records
      WHERE seq > ? AND kind = 'memory' AND id NOT IN (SELECT record FROM vectors) ORDER BY seq LIMIT ?`
    const rows = db.all<{ seq: number; json: string }>(sql, this.#checked, most)
    this.#checked = rows[0] ? rows[0].seq - 1 : lastSeq
    return rows.map(({ json }) => JSON.parse(json))
  }

  /** Passes over a memory that was erased or reworded while its vector was being made. */
  add(made: [Memory, Int8Array][]): void {
    const store = this.#store
    store.db.transaction(() => {
      for (const [memory, vector] of made)
        if (passageIn(store.get(memory.id)) === passageOf(memory))
          store.db.run('INSERT OR IGNORE INTO vectors VALUES (NULL, ?, ?, ?)', memory.id, memory.card, vector)
    })
  }

  after(seq: number, most: number): StoredVector[] {
    return this.#store.db.all('SELECT * FROM vectors WHERE seq > ? ORDER BY seq LIMIT ?', seq, most)
  }

  /** Call it when another process may have deleted them all. */
  recheck(): void {
    this.#checked = 0
  }

  clear(): void {
    this.#store.db.run('DELETE FROM vectors')
  }
}
