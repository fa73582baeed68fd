import { clarity } from '../src/core/memory/fading.ts'
import type { Shelf } from '../src/core/memory/shelf.ts'
import { lastTrashedFirst, type State, stateOf } from '../src/core/memory/state.ts'
import {
  type Chapter,
  dayOf,
  type Kind,
  newestFirst,
  oldestFirst,
  type Rec,
  rulesOf,
  textOf,
} from '../src/core/records/schema.ts'
import type { Moment } from '../src/core/time.ts'

export interface ListQuery {
  card: string
  kinds: Kind[]
  /** `clear`: live, current and not faded. `faded`: faded, superseded or forgotten. By default everything live. */
  show?: 'clear' | 'faded' | 'trash'
  /** Searches, best first. Otherwise records come by their place, and then newest first. */
  text?: string
  oldestFirst?: boolean
  type?: string
  tag?: string
  chapter?: Chapter
  entity?: string
  day?: string
  thread?: string
  done?: boolean
}

export interface Row<K extends Kind = Kind> {
  record: Rec<K>
  state: State
  /** For a memory. */
  clarity?: number
}

export interface Viewing extends Moment {
  fadeThreshold: number
}

export const rowOf = (record: Rec, shelf: Shelf | undefined, viewing: Viewing): Row => ({
  record,
  state: stateOf(record, shelf?.links, viewing),
  clarity: record.kind === 'memory' ? clarity(record, viewing.now) : undefined,
})

function matches(record: Rec, query: ListQuery, shelf: Shelf, viewing: Viewing): boolean {
  const { show, type, tag, chapter, entity, day, thread, done } = query
  const fields: Record<string, unknown> & { tags?: string[]; entities?: string[] } = record
  if (type && fields.type !== type) return false
  if (chapter && fields.chapter !== chapter) return false
  if (thread && fields.thread !== thread) return false
  if (done !== undefined && fields.done !== done) return false
  if (tag && !fields.tags?.includes(tag)) return false
  if (entity && !fields.entities?.includes(entity)) return false
  if (day && dayOf(record, viewing.zone) !== day) return false
  if (!show || show === 'trash') return shelf.shows(show ?? 'user', record)
  return shelf.shows('unprompted', record, viewing) === (show === 'clear')
}

const placeOf = (record: Rec): number => rulesOf(record).place?.(record) ?? 0

function orderFor({ kinds, show, oldestFirst: ascending }: ListQuery): (a: Rec, b: Rec) => number {
  if (show === 'trash') return (a, b) => lastTrashedFirst(a, b) || newestFirst(a, b)
  if (kinds.some((kind) => rulesOf({ kind }).place)) return (a, b) => placeOf(a) - placeOf(b) || newestFirst(a, b)
  return ascending ? oldestFirst : newestFirst
}

/** What a list shows, in order: all of it or, for a search, the best `hits`. */
export function select(query: ListQuery, shelf: Shelf, viewing: Viewing, hits: number): Rec[] {
  const accept = (record: Rec): boolean => matches(record, query, shelf, viewing)
  const all = (): Rec[] => query.kinds.flatMap((kind): Rec[] => shelf.all(kind)).filter(accept)
  const text = query.text?.trim()
  if (!text) return all().sort(orderFor(query))
  // The trash is not indexed, and is small enough to scan.
  if (query.show === 'trash' || query.show === 'faded') {
    return all()
      .filter((record) => textOf(record).toLowerCase().includes(text.toLowerCase()))
      .sort(orderFor(query))
  }
  return shelf
    .search({ ...viewing, text, kinds: query.kinds, accept, typing: true, limit: hits }, 'user')
    .map((hit) => hit.record)
}
