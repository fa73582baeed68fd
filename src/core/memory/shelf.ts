import { hash32 } from '../ids.ts'
import { duplicateKey, type Kind, type Memory, type Rec } from '../records/schema.ts'
import { type Hit, type Query, SearchIndex } from '../search/search.ts'
import { LinkIndex } from './links.ts'
import { type Audience, type Fading, isFor, isTrashed, type State, stateOf } from './state.ts'

const fingerprints = new WeakMap<Rec, number>()

function fingerprint(record: Rec): number {
  const hash = fingerprints.get(record) ?? hash32(duplicateKey(record) ?? '') >> 1
  fingerprints.set(record, hash)
  return hash
}

/** One card's records in memory, with their search index and links. Host and worker each keep one per card in use. */
export class Shelf {
  readonly #records = new Map<string, Rec>()
  readonly #kinds = new Map<Kind, Map<string, Rec>>()
  readonly links = new LinkIndex((id) => this.#records.get(id))
  readonly #index = new SearchIndex((id) => {
    const successor = this.links.successorOf(id)
    return successor && !isTrashed(successor) ? successor : undefined
  })
  /** The memories that have a date, trash included, so that the agenda need not look through the rest. */
  readonly dated = new Set<Memory>()
  /** Goes up with every change, so that what is derived from the shelf knows when it is stale. */
  revision = 0
  /** When its oldest record was made. */
  since: string | undefined

  put(record: Rec): void {
    this.#unlink(record.id)
    this.#records.set(record.id, record)
    const kind = this.#kinds.get(record.kind) ?? new Map()
    this.#kinds.set(record.kind, kind.set(record.id, record))
    this.links.file(record, true)
    if (record.kind === 'memory' && record.due) this.dated.add(record)
    if (!this.since || record.at < this.since) this.since = record.at
    if (isTrashed(record)) this.#index.remove(record.id)
    else this.#index.put(record)
  }

  remove(id: string): void {
    const record = this.#records.get(id)
    if (!record) return
    this.#unlink(id)
    this.#kinds.get(record.kind)?.delete(id)
    this.#records.delete(id)
    this.#index.remove(id)
  }

  get(id: string): Rec | undefined {
    return this.#records.get(id)
  }

  /** Trash included, in no particular order. */
  all<K extends Kind>(kind: K): Rec<K>[] {
    return [...(this.#kinds.get(kind)?.values() ?? [])] as Rec<K>[]
  }

  stateOf(record: Rec, fading?: Fading): State {
    return stateOf(record, this.links, fading)
  }

  shows(audience: Audience, record: Rec, fading?: Fading): boolean {
    // Links decide nothing for these two, and following them for ten years of messages takes a while.
    return isFor(audience, audience === 'user' || audience === 'trash' ? stateOf(record) : this.stateOf(record, fading))
  }

  seenBy<K extends Kind>(audience: Audience, kind: K, fading?: Fading): Rec<K>[] {
    return this.all(kind).filter((record) => this.shows(audience, record, fading))
  }

  /** The records that say just what this one says, trash included. */
  copiesOf<R extends Rec>(record: R): R[] {
    const [key, hash] = [duplicateKey(record), fingerprint(record)]
    if (key === undefined) return []
    return this.all(record.kind).filter((held) => fingerprint(held) === hash && duplicateKey(held) === key) as R[]
  }

  search(query: Query, audience: Audience = 'asked'): Hit[] {
    const accept = (record: Rec): boolean => (query.accept?.(record) ?? true) && this.shows(audience, record)
    return this.#index.search({ ...query, accept, browsing: audience === 'user' || audience === 'showcase' })
  }

  #unlink(id: string): void {
    this.revision++
    const record = this.#records.get(id)
    if (record) this.links.file(record, false)
    if (record?.kind === 'memory') this.dated.delete(record)
  }
}
