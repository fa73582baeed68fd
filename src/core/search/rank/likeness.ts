import type { Rec } from '../../records/schema.ts'
import { accepts } from '../query/query.ts'
import { TUNING } from '../tuning.ts'
import { byScore, type Candidate, type Search } from './candidates.ts'

/** The best by words keep their places: a date or a name says more than the model can tell. */
const LEADERS = 2
/** Past this, holding more of the message says no more. */
const MOST_RELEVANCE = 1.5

/**
 * Orders the memories by words and meaning together, and adds those that only meaning finds. Other records keep their
 * places.
 */
export function withLikeness(hits: Candidate[], search: Search): Candidate[] {
  const { query, question, catalog, relevance, latestOf } = search
  const { likeness } = query
  if (!likeness || question.onlyDate || question.overlong) return hits
  const alike = (slot: number): number => likeness.get((catalog.records[slot] as Rec).id) ?? 0
  const scoreOf = (slot: number): number =>
    alike(slot) + TUNING.wordsToLikeness * Math.min(MOST_RELEVANCE, relevance(slot))
  const moves = ({ record }: Candidate, place: number): boolean => place >= LEADERS && record.kind === 'memory'

  const memories = hits.filter(moves).map((hit) => ({ ...hit, score: scoreOf(hit.slot) }))
  const found = new Set(hits.map(({ record }) => record))
  for (const [id, cosine] of [...likeness].sort((a, b) => b[1] - a[1])) {
    const slot = catalog.slots.get(id)
    if (slot === undefined) continue
    const [record, score] = [latestOf(catalog.records[slot] as Rec), scoreOf(slot)]
    if (score < TUNING.leastLikeness || found.has(record) || !accepts(query, record)) continue
    found.add(record)
    memories.push({ record, score, slot, isFiller: !question.asksToRecall && cosine < TUNING.likenessBar })
  }
  memories.sort(byScore)
  return [...hits.map((hit, place) => (moves(hit, place) ? (memories.shift() as Candidate) : hit)), ...memories]
}
