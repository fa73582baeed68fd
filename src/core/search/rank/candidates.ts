import { clarity } from '../../memory/fading.ts'
import { newestFirst, type Rec } from '../../records/schema.ts'
import { ASKS, type Catalog, entitiesOf, MOST_LINKED } from '../index/catalog.ts'
import { searchedText } from '../index/counter.ts'
import { IMPACT_BITS } from '../index/postings.ts'
import { accepts, type Query } from '../query/query.ts'
import type { Question } from '../query/question.ts'
import { fold } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { bestFirst } from './best-first.ts'
import type { Relevance } from './relevance.ts'
import type { Scores } from './scores.ts'

/** What is volunteered must be among this many of the best matches. */
const MOST_WEIGHED = 64

export interface Candidate {
  record: Rec
  score: number
  /** The slot that earned the score: the record's own, or that of a memory which it replaced. */
  slot: number
  /** The entity that it shares with a hit, when only that brought it here. */
  link?: string
  isFiller?: boolean
}

export const byScore = (a: Candidate, b: Candidate): number => b.score - a.score || newestFirst(a.record, b.record)

export interface Search {
  query: Query
  question: Question
  catalog: Catalog
  scores: Scores
  latestOf: (record: Rec) => Rec
  relevance: Relevance
  /** The scored records that it may return, as they are chosen. */
  chosen: Map<Rec, Candidate>
  /** The memories that match but stay under the bar, best first. */
  spare: Candidate[]
}

/** The dates that a record spells out, as a memory of a birthday does. Holding the 5 or the 月 of 5月2日 is not enough. */
const datesQuoted = (record: Rec, { quotedDates }: Question): string[] =>
  quotedDates.filter((date) => fold(searchedText(record)).includes(date))

function holdsClue(slot: number, { question, catalog }: Search): boolean {
  const holds = (term: number): boolean => catalog.postings.impact(term, slot) > 0
  return question.clues.some(({ terms, finds, ofDate }) => finds && !ofDate && terms.some(holds))
}

const quotesDate = (slot: number, { question, catalog }: Search): boolean =>
  datesQuoted(catalog.records[slot] as Rec, question).length > 0

/** False for a turn that matches only through a neighbour which may not be found, such as a forgotten one. */
function isFound(slot: number, search: Search): boolean {
  const { query, question, scores, catalog } = search
  if ((question.datesFind && scores.isOfDate(slot)) || holdsClue(slot, search) || quotesDate(slot, search)) return true
  return lendersOf(slot, search).some((turn) => holdsClue(turn, search) && accepts(query, catalog.records[turn] as Rec))
}

/** The turns whose words may find this one. What is volunteered must match by itself, or answer a question that does. */
function lendersOf(slot: number, { query, catalog }: Search): number[] {
  if (query.browsing) return []
  if (!query.unasked) return catalog.sittings.around(slot)
  const before = catalog.sittings.before[slot] as number
  return (catalog.traits[before] as number) & ASKS ? [before] : []
}

/** A direct question gets the best matches, however little of it they hold. */
function clearsBar(slot: number, search: Search): boolean {
  const { query, question, scores, relevance } = search
  if (question.overlong) return relevance(slot) >= 1
  if (!query.unasked || (question.asksAboutDay && scores.isOfDate(slot))) return true
  return question.asksToRecall || quotesDate(slot, search) || relevance(slot) >= 1
}

function admit(candidate: Candidate, { query, chosen }: Search): void {
  const { record } = candidate
  if (record.kind === 'memory')
    candidate.score *= 1 + (TUNING.tie * (clarity(record, query.now) + record.importance / 5)) / 2
  const known = chosen.get(record)
  if (!known) chosen.set(record, candidate)
  else known.score = Math.max(known.score, candidate.score)
}

/** Chooses the best `count` of `slots`, and all that tie with the last, so that the order of putting never decides. */
export function chooseBest(slots: Int32Array, count: number, search: Search): void {
  const { query, question, scores, catalog, latestOf, chosen } = search
  const wanted = chosen.size + count
  let floor = 0
  let weighed = 0
  for (const slot of bestFirst(query.isOnLine ? catalog.origins.only(slots, query.isOnLine) : slots, scores.of)) {
    const score = scores.of[slot] as number
    if (score < floor) break
    const record = catalog.records[slot] as Rec
    const latest = latestOf(record)
    const offered = latest !== record && (question.aboutPast || query.browsing) ? [record, latest] : [latest]
    const heirs = offered.filter((heir) => accepts(query, heir))
    if (heirs.length === 0 || !isFound(slot, search)) continue
    if (clearsBar(slot, search)) {
      for (const heir of heirs)
        admit({ record: heir, score: heir === heirs[0] ? score : score * TUNING.successor, slot }, search)
    } else if (latest.kind === 'memory' && heirs.includes(latest)) search.spare.push({ record: latest, score, slot })
    if (chosen.size >= wanted || (query.unasked && ++weighed >= MOST_WEIGHED)) floor = score
  }
}

/** Chooses the memories that share an entity with a hit. */
export function chooseLinked({ record, score }: Candidate, search: Search): void {
  const { query, catalog, scores, latestOf } = search
  for (const entity of entitiesOf(record)) {
    const term = catalog.lexicon.label(entity)
    if (catalog.postings.count(term) > MOST_LINKED) continue
    for (const posting of catalog.postings.list(term)) {
      const slot = posting >>> IMPACT_BITS
      const linked = catalog.records[slot]
      if (!linked || latestOf(linked) !== linked || !accepts(query, linked)) continue
      admit({ record: linked, score: score * TUNING.entity + (scores.of[slot] as number), slot, link: entity }, search)
    }
  }
}
