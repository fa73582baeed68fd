import type { Rec } from '../../records/schema.ts'
import { top } from '../../top.ts'
import { searchedText } from '../index/counter.ts'
import { MOST_IMPACT } from '../index/postings.ts'
import type { Hit } from '../query/query.ts'
import { fold } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { byScore, type Candidate, chooseBest, chooseLinked, type Search } from './candidates.ts'
import { withLikeness } from './likeness.ts'
import { matchedWords } from './matched-words.ts'
import { withoutWeak } from './weak-hits.ts'

/** This many of the best matches get a closer look, whatever the limit, so that a longer list starts the same way. */
const SHORTLIST = 24
const ENTITY_HITS = 3
const FEEDBACK_HITS = 2
const FEEDBACK_TERMS = 8
const FEEDBACK_CHARS = 600
const LONGEST_PHRASE = 200
/** Reading whole books again would cost more than their order is worth. */
const PHRASE_CHARS = 20_000
/** Nor can each keystroke read a list of books to their ends. */
const LISTED_CHARS = 100_000
const MESSAGES_AHEAD = 3
const MEMORIES_KEPT = 3

const textAt = (slot: number, { catalog }: Search): string => searchedText(catalog.records[slot] as Rec)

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
  const holders = shortlist.filter(({ slot }) => fold(textAt(slot, search).slice(0, PHRASE_CHARS)).includes(phrase))
  for (const holder of holders) {
    const around = search.catalog.sittings.around(holder.slot)
    const rivals = shortlist.filter((other) => around.includes(other.slot) && !holders.includes(other))
    holder.score = TUNING.phrase * Math.max(holder.score, ...rivals.map((rival) => rival.score))
  }
}

/** However much was said on a subject, the relevant memories come no later than the best few messages. */
function keepRoomForMemories(sorted: Candidate[], { relevance }: Search): void {
  const lastAhead = sorted.filter(({ record }) => record.kind === 'message')[MESSAGES_AHEAD - 1]
  const memories = sorted.filter(({ record }) => record.kind === 'memory').slice(0, MEMORIES_KEPT)
  if (!lastAhead) return
  for (const [place, memory] of memories.entries()) {
    if (memory.score > lastAhead.score || relevance(memory.slot) < 1) continue
    memory.score = lastAhead.score * (1 + (memories.length - place) * 1e-4)
  }
}

/** A note that goes anyway has room for the next-best memories, which are no reason for one. */
function withFillers(hits: Candidate[], weaker: Candidate[], { query, question, spare }: Search): Candidate[] {
  if (!query.unasked || question.overlong || hits.length === 0 || hits.length >= query.limit) return hits
  const filled = new Map(hits.map((hit) => [hit.record, hit]))
  const isNew = ({ record }: Candidate): boolean => record.kind === 'memory' && !filled.has(record)
  for (const next of top([...weaker, ...spare], query.limit - hits.length, byScore, isNew))
    filled.set(next.record, { ...next, isFiller: true })
  return [...filled.values()]
}

function toHit({ record, score, slot, link, isFiller }: Candidate, place: number, search: Search): Hit {
  const { query, question, catalog, relevance } = search
  function read(): string[] {
    const text = searchedText(record).slice(0, query.browsing ? LISTED_CHARS : undefined)
    const phrases = link ? [link] : question.quotedDates
    return matchedWords(text, [...question.words, ...question.earlierWords], phrases, catalog.lexicon)
  }
  let words: string[] | undefined
  return {
    record,
    score,
    isGuess: isFiller || (query.unasked && place > 0 && relevance(slot) < 1),
    isFiller,
    get words() {
      words ??= read()
      return words
    },
  }
}

/** Scores what the question touches, then looks more closely at the best. */
export function rank(search: Search): Hit[] {
  const { query, question, scores, chosen } = search
  const { turns, others } = scores.compute(question, query.zone)
  if (query.kinds?.includes('message') ?? true) chooseBest(turns, Math.max(query.limit, SHORTLIST), search)
  chooseBest(others, Math.max(query.limit, SHORTLIST), search)

  const shortlist = [...chosen.values()].sort(byScore).slice(0, SHORTLIST)
  for (const source of shortlist.slice(0, FEEDBACK_HITS)) favourAlike(source, shortlist, search)
  if (!query.unasked) favourPhrase(shortlist, search)
  if (!query.browsing) for (const hit of shortlist.sort(byScore).slice(0, ENTITY_HITS)) chooseLinked(hit, search)

  const all = (query.browsing ? withoutWeak(search) : [...chosen.values()]).sort(byScore)
  keepRoomForMemories(all, search)
  const floor = query.unasked ? (all[0]?.score ?? 0) * TUNING.noteShare : 0
  const best = all.filter(({ score }) => score >= floor).sort(byScore)
  return withFillers(withLikeness(best.slice(0, query.limit), search), all, search)
    .slice(0, query.limit)
    .map((candidate, place) => toHit(candidate, place, search))
}
