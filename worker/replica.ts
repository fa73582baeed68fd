import { unwrap } from 'idb'
import { equal } from '../src/core/equal.ts'
import { isTrashed } from '../src/core/memory/state.ts'
import { merge } from '../src/core/records/merge.ts'
import { KINDS, type Kind, pictureOf, type Rec, type Stored, tombstone } from '../src/core/records/schema.ts'
import { type Cursor, isPacked, type SyncReply, tagsOf, unpack } from '../src/core/records/sync.ts'
import type { Buckets } from './buckets.ts'
import type { Store, StoreName } from './database.ts'

/** Small enough that a list asked for meanwhile waits only a few milliseconds. */
const PAGE = 500

export interface Waiting {
  record: Stored
  /** The tags of the versions that the host has. */
  known: string[]
}

const markOf = ({ id, kind }: Stored): string | [string] => (kind === 'erased' ? [id] : id)

/** An array sorts after every string, so this spans all keys that start with the prefix. */
const startingWith = (...prefix: string[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []])

/** The browser's copy of every record and picture. */
export class Replica {
  readonly #buckets: Buckets

  constructor(buckets: Buckets) {
    this.#buckets = buckets
  }

  async #store<Name extends StoreName>(name: Name): Promise<Store<Name>> {
    return (await this.#buckets.transaction('readonly')).objectStore(name)
  }

  async get(ids: string[]): Promise<(Stored | undefined)[]> {
    const store = await this.#store('records')
    return Promise.all(ids.map((id) => store.get(id)))
  }

  /** Trash included. */
  async all<K extends Kind>(kind: K, ...card: [string] | []): Promise<Rec<K>[]> {
    return (await (await this.#store('records')).index('shelf').getAll(startingWith(kind, ...card))) as Rec<K>[]
  }

  /** The first rows of a list, without reading the rest. */
  async newest(kind: Kind, card: string, count: number): Promise<Rec[]> {
    const records: Rec[] = []
    const index = (await this.#store('records')).index('shelf')
    for await (const { value } of index.iterate(startingWith(kind, card), 'prev')) {
      if (!isTrashed(value as Rec) && records.push(value as Rec) >= count) break
    }
    return records
  }

  async *read(card: string): AsyncGenerator<Rec[]> {
    for (const kind of KINDS) {
      for (let range: IDBKeyRange | undefined = startingWith(kind, card); range; ) {
        const page = (await (await this.#store('records')).index('shelf').getAll(range, PAGE)) as Rec[]
        const last = page[PAGE - 1]
        range = last && IDBKeyRange.bound([kind, card, last.at, last.id], [kind, card, []], true)
        yield page
      }
    }
  }

  /** Read into memory, since its file goes with the bucket. */
  async picture(hash: string): Promise<Blob | undefined> {
    const blob = await (await this.#store('pictures')).get(hash)
    return blob && new Blob([await blob.arrayBuffer()], { type: blob.type })
  }

  /**
   * Commits edits together with their dirty marks and pictures, all or nothing. Returns what changed.
   * An erased card's records are dropped with no tombstones, which the host makes in bulk.
   */
  async change(
    ids: string[],
    next: (held: Stored | undefined, index: number) => Stored | undefined,
    pictures: Map<string, Blob> = new Map(),
  ): Promise<Stored[]> {
    const tx = await this.#buckets.transaction('readwrite', { durability: 'strict' })
    const [records, dirty] = [tx.objectStore('records'), tx.objectStore('dirty')]
    const [held, marks] = await Promise.all([
      Promise.all(ids.map((id) => records.get(id))),
      Promise.all(ids.map((id) => dirty.get(id))),
    ])
    // Everything that can throw runs before the first write.
    const edits = held.flatMap((before, index) => {
      const after = before?.kind === 'erased' ? before : next(before, index)
      return after && after !== before ? [{ before, after, mark: marks[index] ?? tagsOf(before) }] : []
    })
    const owned = edits
      .filter(({ before, after }) => before?.kind === 'card' && after.kind === 'erased')
      .flatMap(({ after }) => KINDS.map((kind) => records.index('shelf').getAllKeys(startingWith(kind, after.id))))
    const raw = { records: unwrap(records), dirty: unwrap(dirty) }
    for (const id of (await Promise.all(owned)).flat()) {
      raw.records.delete(id)
      raw.dirty.delete(id)
    }
    for (const { after, mark } of edits) {
      raw.records.put(after)
      if (after.kind === 'erased') raw.dirty.delete(after.id)
      raw.dirty.put(mark, markOf(after))
    }
    if (edits.some(({ after }) => after.kind === 'erased')) unwrap(tx).objectStore('state').put(true, 'erased')
    for (const [hash, blob] of pictures) unwrap(tx).objectStore('pictures').put(blob, hash)
    await tx.done
    return edits.map(({ after }) => after)
  }

  async head(): Promise<number | undefined> {
    return ((await (await this.#store('state')).get('cursor')) as Cursor | undefined)?.head
  }

  async countDirty(): Promise<number> {
    return (await this.#store('dirty')).count()
  }

  /** The cursor, and what to send with it: every waiting tombstone, and then up to `count` records. */
  async outbox(count: number, setAside: Map<string, unknown>): Promise<{ cursor: Cursor | null; waiting: Waiting[] }> {
    const tx = await this.#buckets.transaction('readonly')
    const dirty = tx.objectStore('dirty')
    const [cursor = null, erased, edited] = await Promise.all([
      tx.objectStore('state').get('cursor') as Promise<Cursor | undefined>,
      dirty.getAllKeys(IDBKeyRange.lowerBound([])),
      dirty.getAllKeys(IDBKeyRange.upperBound([]), count + setAside.size),
    ])
    async function waitingOf(id: string): Promise<Waiting> {
      const [record = tombstone(id), mark] = await Promise.all([tx.objectStore('records').get(id), dirty.get(id)])
      return { record, known: Array.isArray(mark) ? mark : [] }
    }
    const ids = (keys: typeof erased): string[] => keys.flat().filter((id) => !setAside.has(id))
    const tombstones = ids(erased).map((id) => ({ record: tombstone(id), known: [] }))
    return { cursor, waiting: [...tombstones, ...(await Promise.all(ids(edited).map(waitingOf)))] }
  }

  /**
   * Takes the host's copy of each record, unless ours has changed since it was sent. Returns the records that changed,
   * or nothing if the reply is late: another has moved the cursor since it was asked for.
   */
  async apply(cursor: Cursor | null, sent: Stored[], reply: SyncReply): Promise<Stored[] | undefined> {
    const tx = await this.#buckets.transaction('readwrite')
    const [records, dirty, state] = [tx.objectStore('records'), tx.objectStore('dirty'), tx.objectStore('state')]
    if (!equal((await state.get('cursor')) ?? null, cursor)) return undefined

    const marked = new Set((await dirty.getAllKeys()).flat())
    const held = await Promise.all(
      reply.records.map((pulled) =>
        marked.has(pulled.id) || isPacked(pulled) || pulled.kind === 'erased' ? records.get(pulled.id) : undefined,
      ),
    )
    const confirmed = new Map(sent.map((record) => [record.id, record]))
    // Unwrapped, since a promise for each of thousands of writes would cost more than the writes.
    const raw = { records: unwrap(records), dirty: unwrap(dirty) }
    const changed = reply.records.flatMap((pulled, index) => {
      const local = held[index]
      const { record, isWhole } = unpack(pulled, local)
      const isEdited = local && marked.has(local.id) && !equal(local, confirmed.get(local.id))
      const merged = isEdited ? merge(record, local) : record
      if (local && marked.has(local.id)) for (const mark of [local.id, [local.id]]) raw.dirty.delete(mark)
      // Sending a record is also how we ask for the versions that we lack.
      if (merged !== record || !isWhole) raw.dirty.put(tagsOf(record), markOf(merged))
      if (equal(merged, local)) return []
      if (local && merged.kind === 'erased') unwrap(state).put(true, 'erased')
      raw.records.put(merged)
      return [merged]
    })
    await Promise.all([state.put(reply.cursor, 'cursor'), tx.done])
    return changed
  }

  /** Starts afresh with a host that doesn't know our history. Tombstones are sent either way. */
  async restart(ourCopy: 'merge' | 'discard'): Promise<void> {
    const tx = await this.#buckets.transaction('readwrite')
    const raw = unwrap(tx)
    const ids = await tx.objectStore('records').getAllKeys()
    // Tombstones have no place in the index.
    const live = new Set(await tx.objectStore('records').index('shelf').getAllKeys())
    raw.objectStore('dirty').clear()
    for (const id of ids) {
      if (live.has(id) && ourCopy === 'discard') raw.objectStore('records').delete(id)
      else raw.objectStore('dirty').put(true, live.has(id) ? id : [id])
    }
    raw.objectStore('state').delete('cursor')
    if (ourCopy === 'discard') raw.objectStore('state').put(true, 'erased')
    await tx.done
  }

  /** Drops the pictures that no record names, and returns the named ones that are missing. */
  async settlePictures(): Promise<string[]> {
    const tx = await this.#buckets.transaction('readwrite')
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
    const tx = await this.#buckets.transaction('readwrite')
    await Promise.all([tx.objectStore('pictures').put(blob, hash), tx.done])
  }
}
