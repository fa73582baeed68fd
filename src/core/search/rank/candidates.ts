import { clarity } from '../../memory/fading.ts'
import { newestFirst, type Rec } from '../../records/schema.ts'
import { type Catalog, entitiesOf, MOST_LINKED } from '../index/catalog.ts'
import { searchedText } from '../index/counter.ts'
import { IMPACT_BITS } from '../index/postings.ts'
import { accepts, type Query } from '../query/query.ts'
import type { Question } from '../query/question.ts'
import { fold } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { bestFirst } from './best-first.ts'
import { Relevance } from './relevance.ts'
import type { Scores } from './scores.ts'

/** What is volunteered must be among this many of the best matches. */
const MOST_WEIGHED = 64

export interface Candidate {
  record: Rec
  score: number
  /** The slot that earned the score: the record's own, or that of a memory which it replaced. */
  slot: number
  /** The slots whose words brought it here: that one, its neighbours, or the hit that it shares an entity with. */
  through: number[]
}

export const byScore = (a: Candidate, b: Candidate): number => b.score - a.score || newestFirst(a.record, b.record)

export interface Search {
  query: Query
  question: Question
  catalog: Catalog
  scores: Scores
  latestOf: (record: Rec) => Rec
}

/** The dates that a record spells out, as a memory of a birthday does. Holding the 5 or the 月 of 5月2日 is not enough. */
export const datesQuoted = (record: Rec, { quotedDates }: Question): string[] =>
  quotedDates.filter((date) => fold(searchedText(record)).includes(date))

/** Decides which of the scored records one search may return. */
export class Candidates {
  readonly #search: Search
  readonly #relevance: Relevance | undefined
  readonly #chosen = new Map<Rec, Candidate>()

  constructor(search: Search) {
    const { query, question, catalog } = search
    this.#search = search
    this.#relevance = query.unasked || question.overlong ? new Relevance(question, catalog) : undefined
  }

  sorted(): Candidate[] {
    return [...this.#chosen.values()].sort(byScore)
  }

  /** Takes the best `count` of `slots`, and all that tie with the last, so that the order of putting never decides. */
  take(slots: Int32Array, count: number): void {
    const { scores, catalog, query } = this.#search
    const wanted = this.#chosen.size + count
    let floor = 0
    let weighed = 0
    for (const slot of bestFirst(slots, scores.of)) {
      const score = scores.of[slot] as number
      if (score < floor) break
      const record = catalog.records[slot] as Rec
      const heirs = this.#heirsOf(record).filter((heir) => this.#accepts(heir))
      const through = heirs.length > 0 ? this.#through(slot) : []
      if (through.length === 0) continue
      for (const heir of heirs) {
        if (!this.#clearsBar(heir, slot)) continue
        this.#admit({ record: heir, score: heir === heirs[0] ? score : score * TUNING.successor, slot, through })
      }
      if (this.#chosen.size >= wanted || (query.unasked && ++weighed >= MOST_WEIGHED)) floor = score
    }
  }

  /** Takes the memories that share an entity with `hit`. */
  takeLinked({ record, score, through }: Candidate): void {
    const { catalog, latestOf } = this.#search
    for (const entity of entitiesOf(record)) {
      const term = catalog.lexicon.label(entity)
      if (catalog.postings.count(term) > MOST_LINKED) continue
      for (const posting of catalog.postings.list(term)) {
        const slot = posting >>> IMPACT_BITS
        const linked = catalog.records[slot]
        if (!linked || latestOf(linked) !== linked || this.#isFaded(linked) || !this.#accepts(linked)) continue
        this.#admit({ record: linked, score: score * TUNING.entity, slot, through })
      }
    }
  }

  #accepts(record: Rec): boolean {
    return accepts(this.#search.query, record)
  }

  #heirsOf(record: Rec): Rec[] {
    const { query, question, latestOf } = this.#search
    const latest = latestOf(record)
    return latest !== record && (question.aboutPast || query.browsing) ? [record, latest] : [latest]
  }

  #admit(candidate: Candidate): void {
    const { record } = candidate
    if (record.kind === 'memory') {
      candidate.score *= 1 + (TUNING.tie * (clarity(record, this.#search.query.now) + record.importance / 5)) / 2
    }
    const known = this.#chosen.get(record)
    if (!known) this.#chosen.set(record, candidate)
    else known.score = Math.max(known.score, candidate.score)
  }

  /** Empty for a turn that matches only through a neighbour which may not be found, such as a forgotten one. */
  #through(slot: number): number[] {
    const { query, question, scores, catalog } = this.#search
    if ((question.datesFind && scores.isOfDate(slot)) || this.#holdsClue(slot) || this.#quotesDate(slot)) return [slot]
    if (query.browsing) return []
    const around = catalog.sittings.around(slot)
    return around.filter((turn) => this.#holdsClue(turn) && this.#accepts(catalog.records[turn] as Rec))
  }

  #holdsClue(slot: number): boolean {
    const { question, catalog } = this.#search
    return question.clues.some(
      ({ terms, finds, ofDate }) => finds && !ofDate && terms.some((term) => catalog.postings.impact(term, slot) > 0),
    )
  }

  #quotesDate(slot: number): boolean {
    return datesQuoted(this.#search.catalog.records[slot] as Rec, this.#search.question).length > 0
  }

  #isFaded(record: Rec): boolean {
    const { unasked, now } = this.#search.query
    return unasked !== undefined && record.kind === 'memory' && clarity(record, now) < unasked.fadeThreshold
  }

  #clearsBar(record: Rec, slot: number): boolean {
    const { question, scores } = this.#search
    if (!this.#relevance) return true
    if (question.asksAboutDay && scores.isOfDate(slot)) return true
    if (!question.overlong && this.#quotesDate(slot)) return true
    return this.#relevance.isEnough(slot, this.#isFaded(record))
  }
}
