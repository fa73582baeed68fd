import type { Card, Kind, Memory, Rec } from '../records/schema.ts'
import type { Overflow } from '../search/index/postings.ts'
import { SearchIndex } from '../search/search.ts'
import { Branches } from './branches.ts'
import { LinkIndex } from './links.ts'
import { isTrashed } from './state.ts'

/** One card's records in memory, with their indexes. They are read through a `Shelf`. */
export class Holdings {
  readonly records = new Map<string, Rec>()
  readonly kinds = new Map<Kind, Map<string, Rec>>()
  readonly branches = new Branches()
  readonly links = new LinkIndex((id) => this.records.get(id), this.branches)
  readonly index: SearchIndex
  readonly dated = new Set<Memory>()
  card: Card | undefined
  revision = 0
  since: string | undefined

  constructor(overflow?: Overflow) {
    this.index = new SearchIndex(overflow)
  }

  put(record: Rec): void {
    this.#file(this.records.get(record.id), false)
    this.records.set(record.id, record)
    const kind = this.kinds.get(record.kind) ?? new Map()
    this.kinds.set(record.kind, kind.set(record.id, record))
    this.#file(record, true)
    if (record.kind === 'card') this.card = record
    if (!this.since || record.at < this.since) this.since = record.at
    if (isTrashed(record)) this.index.remove(record.id)
    else this.index.put(record)
  }

  remove(id: string): void {
    const record = this.records.get(id)
    if (!record) return
    this.#file(record, false)
    this.kinds.get(record.kind)?.delete(id)
    this.records.delete(id)
    this.index.remove(id)
  }

  #file(record: Rec | undefined, isFiled: boolean): void {
    if (!record) return
    this.revision++
    this.links.file(record, isFiled)
    if (record.kind === 'message') this.branches.file(record, isFiled)
    if (record.kind === 'memory' && record.due) this.dated[isFiled ? 'add' : 'delete'](record)
  }
}
