import type { Rec } from '../records/schema.ts'
import { Catalog } from './index/catalog.ts'
import type { Overflow } from './index/postings.ts'
import type { Hit, Query } from './query/query.ts'
import { understand } from './query/question.ts'
import { rank } from './rank/ranking.ts'
import { relevanceTo } from './rank/relevance.ts'
import { Scores } from './rank/scores.ts'
import { type SuccessorOf, succession } from './rank/succession.ts'
import { findVerbatim } from './rank/verbatim.ts'

export type { Hit, Query }

/** One card's search index. docs/recall.md explains the ranking. */
export class SearchIndex {
  readonly #catalog: Catalog
  readonly #scores: Scores

  constructor(overflow?: Overflow) {
    this.#catalog = new Catalog(overflow)
    this.#scores = new Scores(this.#catalog)
  }

  /** Adds a record, or replaces the one with its id. Kinds that are not searched are ignored. */
  put(record: Rec): void {
    this.#catalog.put(record)
  }

  remove(id: string): void {
    this.#catalog.remove(id)
  }

  /** Best first. */
  search(query: Query, successorOf: SuccessorOf = () => undefined): Hit[] {
    const catalog = this.#catalog
    const question = understand(query, catalog)
    if (!question.phrase) return []
    const latestOf = succession(successorOf)
    const relevance = relevanceTo(question, catalog)
    const search = { query, question, catalog, scores: this.#scores, latestOf, relevance, chosen: new Map(), spare: [] }
    const hasWords = question.words.length + question.pointedAt.length > 0 || question.dates.length > 0
    if (query.unasked || question.overlong) return hasWords ? rank(search) : []
    return hasWords || question.earlierWords.length > 0 ? rank(search) : findVerbatim(search)
  }
}
