import { KINDS, type Rec, textOf } from '../records/schema.ts'
import type { Shelf } from './shelf.ts'

/** A shorter text turns up by chance in records that have nothing to do with it. */
const SHORTEST_TRACED = 4

const sourcesOf = (record: Rec): string[] => ('sources' in record ? record.sources : [])

function wordsOf(record: Rec): string[] {
  const labels = ['title', 'cue', 'tags', 'entities', 'url', 'keys'].flatMap(
    (field) => Reflect.get(record, field) ?? [],
  )
  return [textOf(record), ...labels.map(String)]
}

/** The other records that hold a record's text: what it came from, what came from it, and what quotes it. */
export function holdersOf(record: Rec, shelf: Shelf): Rec[] {
  if (record.kind === 'card') return []
  const text = textOf(record).trim()
  // A reply's sources are what it may echo, not where its text came from.
  const origins = new Set(record.kind === 'message' ? [] : sourcesOf(record))
  const holds = (other: Rec): boolean =>
    origins.has(other.id) ||
    sourcesOf(other).some((id) => id === record.id || (other.kind !== 'memory' && origins.has(id))) ||
    (text.length >= SHORTEST_TRACED && wordsOf(other).some((words) => words.includes(text)))
  return KINDS.filter((kind) => kind !== 'card')
    .flatMap((kind): Rec[] => shelf.all(kind))
    .filter((other) => other.id !== record.id && holds(other))
}

/** The messages and diary that these records keep from the model by being in the trash. Erasing them must not undo that. */
export function silencedBy(records: Rec[], shelf: Shelf): Rec[] {
  const trashed = records.filter((record) => record.deleted)
  const quiet = new Set(trashed.flatMap((record) => [record.id, ...(record.kind === 'memory' ? record.sources : [])]))
  return [...shelf.live('message'), ...shelf.live('diary')].filter((other) =>
    [other.id, ...other.sources].some((id) => quiet.has(id)),
  )
}
