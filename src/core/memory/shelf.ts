import { type Kind, type Memory, newestFirst, type Rec } from '../records/schema.ts'
import { type Hit, type Query, SearchIndex } from '../search/search.ts'
import { top } from '../top.ts'

const LATEST_KEPT = 100

/** For each id, the records that name it. */
class Backlinks {
  readonly #from = new Map<string, Set<string>>()

  set(record: string, targets: string[], linked: boolean): void {
    for (const target of targets) {
      const records = this.#from.get(target) ?? new Set()
      if (linked) records.add(record)
      else records.delete(record)
      if (records.size > 0) this.#from.set(target, records)
      else this.#from.delete(target)
    }
  }

  to(target: string): ReadonlySet<string> | undefined {
    return this.#from.get(target)
  }
}

/** One card's records in memory, with their search index and links. Host and worker each keep one per card in use. */
export class Shelf {
  readonly #records = new Map<string, Rec>()
  readonly #kinds = new Map<Kind, Map<string, Rec>>()
  readonly #replacedBy = new Backlinks()
  readonly #forgottenFrom = new Backlinks()
  readonly #index = new SearchIndex((id) => this.successorOf(id))
  /** Holds the newest messages, and perhaps older ones; undefined when they must be looked for again. */
  #latest: Rec<'message'>[] | undefined = []
  /** Goes up with every change, so that what is derived from the shelf knows when it is stale. */
  revision = 0
  /** When its oldest record was made. */
  since: string | undefined

  put(record: Rec): void {
    this.#unlink(record.id)
    this.#records.set(record.id, record)
    const kind = this.#kinds.get(record.kind) ?? new Map()
    this.#kinds.set(record.kind, kind.set(record.id, record))
    this.#link(record, true)
    if (record.kind === 'message' && (this.#latest?.push(record) ?? 0) > 2 * LATEST_KEPT) this.latestMessages()
    if (!this.since || record.at < this.since) this.since = record.at
    if (record.deleted) this.#index.remove(record.id)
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

  live<K extends Kind>(kind: K): Rec<K>[] {
    return this.all(kind).filter((record) => !record.deleted)
  }

  /** The last hundred, newest first, without reading ten years of them at the start of each conversation. */
  latestMessages(): readonly Rec<'message'>[] {
    this.#latest = top(this.#latest ?? this.all('message'), LATEST_KEPT, newestFirst)
    return this.#latest
  }

  /** The memory that directly replaced this one. A story never replaces a real fact. */
  successorOf(id: string): Memory | undefined {
    const replacers = this.#replacedBy.to(id)
    if (!replacers) return undefined
    const memories = [...replacers].map((replacer) => this.#records.get(replacer) as Memory)
    const replacesStory = (this.#records.get(id) as Memory | undefined)?.story
    return memories.find((memory) => !memory.deleted && (replacesStory || !memory.story))
  }

  /** False for the trash, for what a forgotten memory came from, and for replies and diary that echo either. */
  isRecallable(record: Rec): boolean {
    if (record.deleted) return false
    if (record.kind !== 'message' && record.kind !== 'diary') return true
    const isSilenced = (id: string): boolean => Boolean(this.#forgottenFrom.to(id) || this.#records.get(id)?.deleted)
    return !record.silenced && !isSilenced(record.id) && !record.sources.some(isSilenced)
  }

  /** What the model may find. `everything` is for the user's own lists, which hide only the trash. */
  search(query: Query, scope: 'recallable' | 'everything' = 'recallable'): Hit[] {
    if (scope === 'everything') return this.#index.search({ ...query, browsing: true })
    const accept = (record: Rec): boolean => this.isRecallable(record) && (query.accept?.(record) ?? true)
    return this.#index.search({ ...query, accept })
  }

  #unlink(id: string): void {
    this.revision++
    const record = this.#records.get(id)
    if (record) this.#link(record, false)
    if (record?.kind === 'message' && this.#latest?.includes(record)) this.#latest = undefined
  }

  #link(record: Rec, linked: boolean): void {
    if (record.kind !== 'memory') return
    this.#replacedBy.set(record.id, record.supersedes, linked)
    if (record.deleted) this.#forgottenFrom.set(record.id, record.sources, linked)
  }
}
