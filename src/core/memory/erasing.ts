import { KINDS, type Rec, rulesOf, textOf } from '../records/schema.ts'
import { derivedFrom } from './links.ts'
import type { Shelf } from './shelf.ts'
import { stateOf } from './state.ts'

/** A shorter text turns up by chance in records that have nothing to do with it. */
const SHORTEST_TRACED = 4

const wordsOf = (record: Rec): string[] => rulesOf(record).searched?.(record) ?? [textOf(record)]

/** The other records that hold a record's text: what it came from, what came from it, and what quotes it. */
export function holdersOf(record: Rec, shelf: Shelf): Rec[] {
  if (record.kind === 'card') return []
  const text = textOf(record).trim()
  const origins = new Set(shelf.links.sourcesOf(record).map(({ id }) => id))
  const holds = (other: Rec): boolean =>
    origins.has(other.id) ||
    derivedFrom(other).some((id) => id === record.id || (other.kind !== 'memory' && origins.has(id))) ||
    (text.length >= SHORTEST_TRACED && wordsOf(other).some((words) => words.includes(text)))
  return KINDS.filter((kind) => kind !== 'card')
    .flatMap((kind): Rec[] => shelf.all(kind))
    .filter((other) => other.id !== record.id && holds(other))
}

/** The records that only these keep from the model. Erasing them must not undo that, so they are marked `silenced`. */
export function silencedBy(records: Rec[], shelf: Shelf): Rec[] {
  const forgotten = new Set(records.filter((record) => stateOf(record) === 'forgotten').map(({ id }) => id))
  if (forgotten.size === 0) return []
  const isKeptAway = (other: Rec): boolean =>
    [...shelf.links.silencersOf(other), shelf.links.successorOf(other.id)].some(
      (cause) => cause && forgotten.has(cause.id),
    )
  return KINDS.flatMap((kind): Rec[] => shelf.seenBy('user', kind)).filter(isKeptAway)
}
