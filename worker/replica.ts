import { unwrap } from 'idb'
import { equal } from '../src/core/equal.ts'
import { isTrashed } from '../src/core/memory/state.ts'
import { merge } from '../src/core/records/merge.ts'
import { KINDS, type Kind, pictureOf, type Rec, type Stored } from '../src/core/records/schema.ts'
import type { Cursor, SyncReply } from '../src/core/records/sync.ts'
import type { Database } from './database.ts'

/** Small enough that a list asked for meanwhile waits only a few milliseconds. */
const PAGE = 500

export interface Outbox {
  cursor: Cursor | null
  records: Stored[]
}

/** An array sorts after every string, so this spans all keys that start with the prefix. */
const startingWith = (...prefix: string[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []])

/** The browser's copy of every record and picture. */
export class Replica {
  readonly #db: Database

  constructor(db: Database) {
    this.#db = db
  }

  async get(ids: string[]): Promise<(Stored | undefined)[]> {
    const { store } = this.#db.transaction('records')
    return Promise.all(ids.map((id) => store.get(id)))
  }

  /** Trash included. */
  async all<K extends Kind>(kind: K, ...card: [string] | []): Promise<Rec<K>[]> {
    return (await this.#db.getAllFromIndex('records', 'shelf', startingWith(kind, ...card))) as Rec<K>[]
  }

  /** The first rows of a list, without reading the rest. */
  async newest(kind: Kind, card: string, count: number): Promise<Rec[]> {
    const records: Rec[] = []
    const index = this.#db.transaction('records').store.index('shelf')
    for await (const { value } of index.iterate(startingWith(kind, card), 'prev')) {
      if (!isTrashed(value as Rec) && records.push(value as Rec) >= count) break
    }
    return records
  }

  async *read(card: string): AsyncGenerator<Rec[]> {
    for (const kind of KINDS) {
      for (let range: IDBKeyRange | undefined = startingWith(kind, card); range; ) {
        const page = (await this.#db.getAllFromIndex('records', 'shelf', range, PAGE)) as Rec[]
        const last = page[PAGE - 1]
        range = last && IDBKeyRange.bound([kind, card, last.at, last.id], [kind, card, []], true)
        yield page
      }
    }
  }

  async idsOf(card: string): Promise<string[]> {
    const ids = await Promise.all(
      KINDS.map((kind) => this.#db.getAllKeysFromIndex('records', 'shelf', startingWith(kind, card))),
    )
    return ids.flat()
  }

  picture(hash: string): Promise<Blob | undefined> {
    return this.#db.get('pictures', hash)
  }

  /** Commits edits together with their dirty marks and pictures, all or nothing. Returns what changed. */
  async change(
    ids: string[],
    next: (held: Stored | undefined, index: number) => Stored | undefined,
    pictures: Map<string, Blob> = new Map(),
  ): Promise<Stored[]> {
    const tx = this.#db.transaction(['records', 'dirty', 'pictures'], 'readwrite', { durability: 'strict' })
    const held = await Promise.all(ids.map((id) => tx.objectStore('records').get(id)))
    // Everything that can throw runs before the first write.
    const changed = held.flatMap((before, index) => {
      const after = before?.kind === 'erased' ? before : next(before, index)
      return after && after !== before ? [after] : []
    })
    const raw = unwrap(tx)
    for (const record of changed) {
      raw.objectStore('records').put(record)
      raw.objectStore('dirty').put(true, record.id)
    }
    for (const [hash, blob] of pictures) raw.objectStore('pictures').put(blob, hash)
    await tx.done
    return changed
  }

  countDirty(): Promise<number> {
    return this.#db.count('dirty')
  }

  /** The cursor, and up to `count` records to send with it. */
  async outbox(count: number): Promise<Outbox> {
    const tx = this.#db.transaction(['records', 'dirty', 'state'])
    const ids = await tx.objectStore('dirty').getAllKeys(null, count)
    const records = await Promise.all(ids.map((id) => tx.objectStore('records').get(id)))
    return {
      cursor: (await tx.objectStore('state').get('cursor')) ?? null,
      records: records.filter((record) => record !== undefined),
    }
  }

  /** Returns the records written, or nothing if the reply is late: another has moved the cursor since it was asked for. */
  async apply(sent: Cursor | null, reply: SyncReply): Promise<Stored[] | undefined> {
    const tx = this.#db.transaction(['records', 'dirty', 'state'], 'readwrite')
    const [records, dirty, state] = [tx.objectStore('records'), tx.objectStore('dirty'), tx.objectStore('state')]
    if (!equal((await state.get('cursor')) ?? null, sent)) return undefined

    const isAnyDirty = (await dirty.getKey(IDBKeyRange.lowerBound(''))) !== undefined
    const edited = await Promise.all(
      isAnyDirty ? reply.records.map(async ({ id }) => ((await dirty.get(id)) ? records.get(id) : undefined)) : [],
    )
    // Unwrapped, since a promise for each of thousands of writes would cost more than the writes.
    const raw = { records: unwrap(records), dirty: unwrap(dirty) }
    const written = reply.records.map((pulled, index) => {
      const local = edited[index]
      const merged = local ? merge(pulled, local) : pulled
      if (local && merged === pulled) raw.dirty.delete(pulled.id)
      raw.records.put(merged)
      return merged
    })
    await Promise.all([state.put(reply.cursor, 'cursor'), tx.done])
    return written
  }

  /** Starts afresh with a host that doesn't know our history. Tombstones are sent either way. */
  async restart(ourCopy: 'merge' | 'discard'): Promise<void> {
    const tx = this.#db.transaction(['records', 'dirty', 'state'], 'readwrite')
    const raw = unwrap(tx)
    const ids = await tx.objectStore('records').getAllKeys()
    // Tombstones have no place in the index.
    const dropped = new Set(ourCopy === 'discard' ? await tx.objectStore('records').index('shelf').getAllKeys() : [])
    raw.objectStore('dirty').clear()
    for (const id of ids) {
      if (dropped.has(id)) raw.objectStore('records').delete(id)
      else raw.objectStore('dirty').put(true, id)
    }
    raw.objectStore('state').delete('cursor')
    await tx.done
  }

  /** Drops the pictures that no record names, and returns the named ones that are missing. */
  async settlePictures(): Promise<string[]> {
    const tx = this.#db.transaction(['records', 'pictures'], 'readwrite')
    const index = tx.objectStore('records').index('shelf')
    const owners = await Promise.all([index.getAll(startingWith('card')), index.getAll(startingWith('sticker'))])
    const named = new Set(owners.flat().flatMap((owner) => pictureOf(owner) ?? []))
    for (const hash of await tx.objectStore('pictures').getAllKeys()) {
      if (!named.delete(hash)) await tx.objectStore('pictures').delete(hash)
    }
    await tx.done
    return [...named]
  }

  async keepPicture(hash: string, blob: Blob): Promise<void> {
    await this.#db.put('pictures', blob, hash)
  }
}
