import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, type IDBPTransaction, wrap } from 'idb'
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
  /** Only a database in use has `writes`, which counts them. `erased` says that its files hold erased text. */
  state: { key: 'cursor' | 'writes' | 'erased'; value: Cursor | number | true }
}

export const STORES = ['records', 'dirty', 'pictures', 'state'] as const

export type StoreName = (typeof STORES)[number]
export type Store<Name extends StoreName> = IDBPObjectStore<Schema, typeof STORES, Name>
export type Database = IDBPDatabase<Schema>
export type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<Schema, typeof STORES, Mode>

/** Migration n takes the replica from version n - 1 to n. A released one is never altered. */
const MIGRATIONS: ((db: Database, tx: IDBTransaction, from: number) => void)[] = [
  (db) => {
    db.createObjectStore('records', { keyPath: 'id' }).createIndex('shelf', ['kind', 'card', 'at', 'id'])
    db.createObjectStore('dirty')
    db.createObjectStore('pictures')
    db.createObjectStore('state')
  },
  (_, tx, from) => from > 0 && tx.objectStore('state').put(0, 'writes'),
]

/** Not `openDB`, which knows only the default bucket. */
export function openDatabase(factory: IDBFactory, name: string): Promise<Database> {
  const request = factory.open(name, MIGRATIONS.length)
  request.onupgradeneeded = ({ oldVersion }) => {
    for (const migrate of MIGRATIONS.slice(oldVersion))
      migrate(wrap(request.result) as Database, request.transaction as IDBTransaction, oldVersion)
  }
  return wrap(request) as Promise<Database>
}
