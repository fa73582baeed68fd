import { type DBSchema, type IDBPDatabase, openDB } from 'idb'
import type { Stored } from '../src/core/records/schema.ts'
import type { Cursor } from '../src/core/records/sync.ts'

export const DATABASE_NAME = 'keepsake'

interface Schema extends DBSchema {
  records: { key: string; value: Stored; indexes: { shelf: string[] } }
  /**
   * The records that the host has not confirmed, each with the tags of the versions that the host has, or `true` for
   * none. A tombstone's key is `[id]`, so that all of them lie in one range.
   */
  dirty: { key: string | [string]; value: string[] | true }
  pictures: { key: string; value: Blob }
  state: { key: 'cursor'; value: Cursor }
}

export type Database = IDBPDatabase<Schema>

/** Migration n takes the replica from version n - 1 to n. A released one is never altered. */
const MIGRATIONS: ((db: Database) => void)[] = [
  (db) => {
    db.createObjectStore('records', { keyPath: 'id' }).createIndex('shelf', ['kind', 'card', 'at', 'id'])
    db.createObjectStore('dirty')
    db.createObjectStore('pictures')
    db.createObjectStore('state')
  },
]

/** `onClosed` is called when the browser ends the connection, or a newer version in another tab needs it gone. */
export async function openDatabase(name: string, onClosed: (why: 'outdated' | 'lost') => void): Promise<Database> {
  const db = await openDB<Schema>(name, MIGRATIONS.length, {
    upgrade(upgrading, from) {
      for (const migrate of MIGRATIONS.slice(from)) migrate(upgrading)
    },
    blocking() {
      db.close()
      onClosed('outdated')
    },
    terminated: () => onClosed('lost'),
  })
  return db
}
