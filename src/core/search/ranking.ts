import { clarity } from '../fading.ts'
import { newestFirst, type Rec } from '../records.ts'
import { bestFirst } from './best-first.ts'
import { type Catalog, entitiesOf } from './catalog.ts'
import { searchedText } from './counter.ts'
import type { Hit, Query } from './index.ts'
import { IMPACT_BITS, MOST_IMPACT } from './postings.ts'
import type { Question } from './question.ts'
import { Relevance } from './relevance.ts'
import type { Scores } from './scores.ts'
import { shownWords } from './shown-words.ts'
import { fold } from './text.ts'
import { TUNING } from './tuning.ts'

/** This many of the best matches get a closer look, whatever the limit, so that a longer list starts the same way. */
const SHORTLIST = 32
/** What is volunteered must be among this many of the best matches. */
const MOST_WEIGHED = 128
const ENTITY_HITS = 3
/** An entity of more memories than this, such as the user, links nothing in particular. */
const MOST_LINKED = 40
const LONGEST_PHRASE = 200
const FEEDBACK_CHARS = 600

interface Candidate {
  record: Rec
  slot: number
  score: number
  /** The slots whose words brought it here: its own, its neighbours', or those of what it replaced or is linked to. */
  through: number[]
}

const byScore = (a: Candidate, b: Candidate): number => b.score - a.score || newestFirst(a.record, b.record)

/** Turns one question's scores into its hits. */
export class Ranking {
  readonly #query: Query
  readonly #question: Question
  readonly #catalog: Catalog
  readonly #scores: Scores
  readonly #latest: (record: Rec) => Rec
  readonly #relevance: Relevance | undefined
  readonly #chosen = new Map<number, Candidate>()

  constructor(query: Query, question: Question, catalog: Catalog, scores: Scores, latest: (record: Rec) => Rec) {
    this.#query = query
    this.#question = question
    this.#catalog = catalog
    this.#scores = scores
    this.#latest = latest
    this.#relevance = query.unasked || question.overlong ? new Relevance(question, catalog) : undefined
  }

  hits(): Hit[] {
    this.#choose(this.#scores.compute(this.#question, this.#query.zone))
    const shortlist = this.#sorted().slice(0, SHORTLIST)
    this.#favourAlike(shortlist)
    this.#favourPhrase(shortlist)
    this.#followEntities(shortlist.sort(byScore).slice(0, ENTITY_HITS))
    for (const candidate of this.#chosen.values()) candidate.score *= this.#tieBreak(candidate.record)
    return this.#sorted()
      .slice(0, this.#query.limit)
      .map((candidate) => ({ record: candidate.record, score: candidate.score, words: this.#wordsOf(candidate) }))
  }

  #sorted(): Candidate[] {
    return [...this.#chosen.values()].sort(byScore)
  }

  #accepts(record: Rec): boolean {
    return this.#query.accept?.(record) ?? true
  }

  #choose(matches: Int32Array): void {
    const wanted = Math.max(this.#query.limit, SHORTLIST)
    let floor = 0
    let weighed = 0
    for (const slot of bestFirst(matches, this.#scores.of)) {
      const score = this.#scores.of[slot] as number
      if (score < floor) break
      const record = this.#catalog.records[slot] as Rec
      const latest = this.#latest(record)
      const keepsOwn = latest === record || this.#question.aboutPast || this.#query.browsing
      const heirs = (latest === record ? [record] : keepsOwn ? [record, latest] : [latest]).filter((heir) =>
        this.#accepts(heir),
      )
      const through = heirs.length > 0 ? this.#through(slot) : []
      if (through.length === 0) continue
      for (const heir of heirs) {
        if (this.#clearsBar(heir, slot, through))
          this.#admit(heir, keepsOwn && heir !== record ? score * 0.9 : score, through)
      }
      if (this.#relevance && this.#chosen.size > 0) floor = Math.max(floor, score * TUNING.noteShare)
      // Equal scores are all taken, so that the order of putting never decides.
      if (this.#chosen.size >= wanted || (this.#relevance && ++weighed >= MOST_WEIGHED)) floor = Math.max(floor, score)
    }
  }

  #admit(record: Rec, score: number, through: number[]): void {
    const slot = this.#catalog.slots.get(record.id)
    if (slot === undefined || (this.#chosen.get(slot)?.score ?? 0) >= score) return
    this.#chosen.set(slot, { record, slot, score, through })
  }

  /** Empty for a turn that matches only through a neighbour which may not be found, such as a forgotten one. */
  #through(slot: number): number[] {
    const { postings, sittings, records } = this.#catalog
    const around = sittings.around(slot)
    const holdsClue = (turn: number): boolean =>
      this.#question.clues.some(({ terms, finds }) => finds && terms.some((term) => postings.impact(term, turn) > 0))
    if (around.length === 0 || this.#scores.dateFit[slot] || holdsClue(slot)) return [slot]
    return this.#query.browsing ? [] : around.filter((turn) => holdsClue(turn) && this.#accepts(records[turn] as Rec))
  }

  #isFaded(record: Rec): boolean {
    const { unasked, now } = this.#query
    return unasked !== undefined && record.kind === 'memory' && clarity(record, now) < unasked.fadeThreshold
  }

  #clearsBar(record: Rec, slot: number, through: number[]): boolean {
    if (!this.#relevance) return true
    if (this.#relevance.byDate) return this.#scores.dateFit[slot] !== 0
    const bar = this.#isFaded(record) ? TUNING.fadedBar : TUNING.bar
    return this.#relevance.of([...through, ...this.#catalog.sittings.around(slot)]) >= bar
  }

  /** What shares rare words with the best matches is likely about the same thing, in words the question lacked. */
  #favourAlike(shortlist: Candidate[]): void {
    const { counter, postings } = this.#catalog
    const asked = new Set(this.#question.clues.flatMap((clue) => clue.terms))
    for (const source of shortlist.slice(0, TUNING.feedbackHits)) {
      const terms = [...counter.read((searchedText(source.record) ?? '').slice(0, FEEDBACK_CHARS))]
        .filter((term) => postings.count(term) > 1 && !asked.has(term))
        .sort((a, b) => postings.count(a) - postings.count(b))
        .slice(0, TUNING.feedbackTerms)
      const weight = (TUNING.feedback * source.score) / MOST_IMPACT / this.#catalog.rarity(2)
      const gains = shortlist.map(({ slot }) =>
        slot === source.slot
          ? 0
          : terms.reduce((sum, term) => {
              const impact = postings.impact(term, slot)
              return impact ? sum + impact * this.#catalog.rarity(postings.count(term)) : sum
            }, 0),
      )
      for (const [i, candidate] of shortlist.entries()) {
        if (candidate.score < source.score)
          candidate.score = Math.min(source.score * 0.99, candidate.score + weight * (gains[i] as number))
      }
    }
  }

  #favourPhrase(shortlist: Candidate[]): void {
    const { text } = this.#question
    if (text.length > LONGEST_PHRASE) return
    for (const candidate of shortlist) {
      if (fold(searchedText(candidate.record) ?? '').includes(text)) candidate.score *= TUNING.phrase
    }
  }

  #followEntities(best: Candidate[]): void {
    const { lexicon, postings, records } = this.#catalog
    for (const { record, score, through } of best) {
      for (const entity of entitiesOf(record)) {
        const term = lexicon.label(entity)
        if (postings.count(term) > MOST_LINKED) continue
        for (const posting of postings.list(term)) {
          const linked = records[posting >>> IMPACT_BITS]
          if (!linked || this.#latest(linked) !== linked || this.#isFaded(linked) || !this.#accepts(linked)) continue
          this.#admit(linked, score * TUNING.entity, through)
        }
      }
    }
  }

  #tieBreak(record: Rec): number {
    if (record.kind !== 'memory') return 1
    return 1 + (TUNING.tie * (clarity(record, this.#query.now) + record.importance / 5)) / 2
  }

  #wordsOf({ slot, through }: Candidate): string[] {
    const { words, earlierWords, dates } = this.#question
    const shown = shownWords([...words, ...earlierWords], through, this.#catalog.postings)
    if (!this.#scores.dateFit[slot]) return shown
    const named = dates.map((date) => date.text)
    return [...named, ...shown.filter((word) => !named.some((date) => date.includes(word)))]
  }
}
