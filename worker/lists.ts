import { names } from '../src/core/graph/entities.ts'
import { clarity } from '../src/core/memory/fading.ts'
import { type Story, storyOn } from '../src/core/memory/lines.ts'
import type { Shelf } from '../src/core/memory/shelf.ts'
import { isFor, lastTrashedFirst, type State, stateOf } from '../src/core/memory/state.ts'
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
import { searchedText } from '../src/core/search/index/counter.ts'
import { foldInPlace } from '../src/core/search/text.ts'
import type { Moment } from '../src/core/time.ts'

export interface ListQuery {
  card: string
  kinds: Kind[]
  /** `clear`: live, current and not faded. `faded`: faded, superseded or forgotten. By default everything live. */
  show?: 'clear' | 'faded' | 'unsure' | 'trash'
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
  /** Its story or project, in a list that may mix several. */
  line?: { story: Story } | { project: string }
  /** For a memory. */
  clarity?: number
  /** What a search matched, as the record writes it. */
  words?: string[]
}

export interface Viewing extends Moment {
  fadeThreshold: number
}

function lineAmongOthers(record: Rec, shelf: Shelf): Row['line'] {
  const line = shelf.viewpoint.line === undefined && shelf.lineOf(record)
  if (!line) return undefined
  if ('project' in record && line === record.project) return { project: line }
  const story = shelf.get(line) ?? storyOn(line, shelf.all('story'))
  return story?.kind === 'story' ? { story } : undefined
}

export const rowOf = (record: Rec, shelf: Shelf | undefined, viewing: Viewing): Row => ({
  record,
  state: stateOf(record, shelf, viewing),
  line: shelf && lineAmongOthers(record, shelf),
  clarity: record.kind === 'memory' ? clarity(record, viewing.now) : undefined,
})

function matches(record: Rec, query: ListQuery, shelf: Shelf, viewing: Viewing): boolean {
  const { show, type, tag, chapter, entity, day, thread, done } = query
  const fields: Record<string, unknown> & { tags?: string[] } = record
  if (type && fields.type !== type) return false
  if (chapter && fields.chapter !== chapter) return false
  if (thread && fields.thread !== thread) return false
  if (done !== undefined && fields.done !== done) return false
  if (tag && !fields.tags?.includes(tag)) return false
  if (entity && !(record.kind === 'memory' && names(record, entity))) return false
  if (day && dayOf(record, viewing.zone) !== day) return false
  if (!show || show === 'trash') return shelf.shows(show ?? 'user', record)
  if (shelf.awayOf(record) && !shelf.shows('user', record)) return false
  const state = shelf.stateOf(record, viewing)
  // What was set aside has not faded, and stays where the user last saw it.
  if (state === 'aside') return show === 'clear'
  return show === (state === 'unsure' ? state : isFor('unprompted', state) ? 'clear' : 'faded')
}

const placeOf = (record: Rec): number => rulesOf(record).place?.(record) ?? 0

function orderFor({ kinds, show, oldestFirst: ascending }: ListQuery): (a: Rec, b: Rec) => number {
  if (show === 'trash') return (a, b) => lastTrashedFirst(a, b) || newestFirst(a, b)
  if (kinds.some((kind) => rulesOf({ kind }).place)) return (a, b) => placeOf(a) - placeOf(b) || newestFirst(a, b)
  return ascending ? oldestFirst : newestFirst
}

export type Listed = Pick<Row, 'record' | 'words'>

/** The record, if it holds every word of `text`. */
function holding(record: Rec, text: string): Listed[] {
  const written = searchedText(record) || textOf(record)
  const [folded, words] = [foldInPlace(written), foldInPlace(text).split(/\s+/)]
  if (!words.every((word) => folded.includes(word))) return []
  return [{ record, words: words.map((word) => written.slice(folded.indexOf(word)).slice(0, word.length)) }]
}

/** What a list shows, in order: all of it or, for a search, the best `hits`. */
export function select(query: ListQuery, shelf: Shelf, viewing: Viewing, hits: number): Listed[] {
  const accept = (record: Rec): boolean => matches(record, query, shelf, viewing)
  const all = (): Rec[] =>
    query.kinds
      .flatMap((kind): Rec[] => shelf.all(kind))
      .filter(accept)
      .sort(orderFor(query))
  const text = query.text?.trim()
  if (!text) return all().map((record) => ({ record }))
  // The trash is not indexed, and is small enough to scan.
  if (query.show === 'trash' || query.show === 'faded') return all().flatMap((record) => holding(record, text))
  return shelf.search({ ...viewing, text, kinds: query.kinds, accept, typing: true, limit: hits }, 'user')
}
