import type { Rec } from '../records.ts'
import { byScore, type Candidate, Candidates, type Search } from './candidates.ts'
import { searchedText } from './counter.ts'
import { MOST_IMPACT } from './postings.ts'
import type { Hit } from './query.ts'
import { shownWords } from './shown-words.ts'
import { fold } from './text.ts'
import { TUNING } from './tuning.ts'

/** This many of the best matches get a closer look, whatever the limit, so that a longer list starts the same way. */
const SHORTLIST = 24
const ENTITY_HITS = 3
const FEEDBACK_HITS = 2
const FEEDBACK_TERMS = 8
const FEEDBACK_CHARS = 600
const LONGEST_PHRASE = 200
/** Messages after this many give way no further. */
const CROWD = 8

const textAt = (slot: number, { catalog }: Search): string => searchedText(catalog.records[slot] as Rec) ?? ''

/** What shares rare words with a best match is likely about the same thing, in words that the question lacked. */
function favourAlike(source: Candidate, others: Candidate[], search: Search): void {
  const { catalog, question } = search
  const { counter, postings } = catalog
  const asked = new Set(question.clues.flatMap((clue) => clue.terms))
  const rarest = Array.from(counter.read(textAt(source.slot, search).slice(0, FEEDBACK_CHARS)))
    .filter((term) => postings.count(term) > 1 && !asked.has(term))
    .sort((a, b) => postings.count(a) - postings.count(b))
  const unit = (TUNING.feedback * source.score) / MOST_IMPACT / catalog.rarity(2)
  const ceiling = source.score * (1 - TUNING.tie)
  for (const term of rarest.slice(0, FEEDBACK_TERMS)) {
    const weight = unit * catalog.rarity(postings.count(term))
    for (const other of others) {
      if (other.score >= ceiling) continue
      other.score = Math.min(ceiling, other.score + weight * postings.impact(term, other.slot))
    }
  }
}

/** What holds the query word for word goes up, and always above the turns around it. */
function favourPhrase(shortlist: Candidate[], search: Search): void {
  const { phrase } = search.question
  if (phrase.length > LONGEST_PHRASE) return
  const holders = new Set(shortlist.filter(({ slot }) => fold(textAt(slot, search)).includes(phrase)))
  for (const holder of holders) {
    const around = search.catalog.sittings.around(holder.slot)
    const rivals = shortlist.filter((other) => around.includes(other.slot) && !holders.has(other))
    holder.score = TUNING.phrase * Math.max(holder.score, ...rivals.map((rival) => rival.score))
  }
}

/** Each further message counts for less, so that much talk on a subject leaves room for the memory made of it. */
function thinMessages(candidates: Candidate[]): void {
  const messages = candidates.filter(({ record }) => record.kind === 'message')
  for (const [place, message] of messages.entries()) message.score *= TUNING.crowding ** Math.min(place, CROWD)
}

function toHit({ record, score, slot, through }: Candidate, { question, catalog, scores }: Search): Hit {
  const words = shownWords([...question.words, ...question.earlierWords], through, catalog.postings)
  const dates = scores.isOfDate(slot) ? question.dates.map((date) => date.text) : []
  if (dates.length === 0 && question.quotedDates.length > 0) {
    const text = fold(searchedText(record) ?? '')
    dates.push(...question.quotedDates.filter((date) => text.includes(date)))
  }
  return { record, score, words: [...dates, ...words] }
}

/** Scores what the question touches, then looks more closely at the best. */
export function rank(search: Search): Hit[] {
  const { query, question, scores } = search
  const candidates = new Candidates(search)
  const { turns, others } = scores.compute(question, query.zone)
  candidates.take(turns, Math.max(query.limit, SHORTLIST))
  candidates.take(others, Math.max(query.limit, SHORTLIST))

  const shortlist = candidates.sorted().slice(0, SHORTLIST)
  for (const source of shortlist.slice(0, FEEDBACK_HITS)) favourAlike(source, shortlist, search)
  if (!query.unasked) favourPhrase(shortlist, search)
  for (const hit of shortlist.sort(byScore).slice(0, ENTITY_HITS)) candidates.takeLinked(hit)

  const all = candidates.sorted()
  const floor = query.unasked ? (all[0]?.score ?? 0) * TUNING.noteShare : 0
  const kept = all.filter(({ score }) => score >= floor)
  thinMessages(kept)
  return kept
    .sort(byScore)
    .slice(0, query.limit)
    .map((candidate) => toHit(candidate, search))
}
