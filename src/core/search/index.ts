import { newestFirst, type Rec } from '../records.ts'
import type { Moment } from '../time.ts'
import { Catalog } from './catalog.ts'
import { searchedText } from './counter.ts'
import { understand } from './question.ts'
import { Ranking } from './ranking.ts'
import { Scores } from './scores.ts'

export interface Query extends Moment {
  /** Several lines are a conversation, newest last. */
  text: string
  /** The conversation before `text`, oldest first. */
  earlier?: string[]
  limit: number
  accept?: (record: Rec) => boolean
  /** Nobody asked: return only what is relevant enough to bring up, and a faded memory only on a strong match. */
  unasked?: { fadeThreshold: number }
  /** Search as you type: the last word may be unfinished. */
  typing?: boolean
  /** For the user's own lists: superseded memories stay, and a turn is not found by its neighbours' words. */
  browsing?: boolean
}

export interface Hit {
  record: Rec
  score: number
  /** The query's words that matched, for showing why. */
  words: string[]
}

/** One card's search index. docs/recall.md explains the ranking. */
export class SearchIndex {
  readonly #catalog = new Catalog()
  readonly #scores = new Scores(this.#catalog)
  readonly #successorOf: (id: string) => Rec | undefined

  constructor(successorOf: (id: string) => Rec | undefined) {
    this.#successorOf = successorOf
  }

  /** Adds a record, or replaces the one with its id. Kinds that are not searched are ignored. */
  put(record: Rec): void {
    this.#catalog.put(record)
  }

  remove(id: string): void {
    this.#catalog.remove(id)
  }

  /** Best first. */
  search(query: Query): Hit[] {
    const question = understand(query, this.#catalog)
    if (question.words.length === 0 && question.dates.length === 0) {
      if (query.unasked || question.overlong) return []
      return this.#holding(question.text, query)
    }
    const known = new Map<Rec, Rec>()
    const latest = (record: Rec): Rec => this.#latest(record, known)
    return new Ranking(query, question, this.#catalog, this.#scores, latest).hits()
  }

  /** The end of a memory's chain of successors. Where memories replace each other in a ring, the newest stands. */
  #latest(record: Rec, known: Map<Rec, Rec>): Rec {
    if (record.kind !== 'memory' || !this.#successorOf(record.id)) return record
    const chain = new Set<Rec>()
    let last: Rec = record
    let next: Rec | undefined = record
    while (next && !chain.has(next) && !known.has(next)) {
      last = next
      chain.add(last)
      next = this.#successorOf(last.id)
    }
    if (next) last = known.get(next) ?? ([...chain].slice([...chain].indexOf(next)).sort(newestFirst)[0] as Rec)
    for (const link of chain) known.set(link, last)
    return last
  }

  /** Stop words are not indexed, so a query of nothing else, such as "The Who", is looked for as it stands. */
  #holding(text: string, { accept, limit, browsing, typing }: Query): Hit[] {
    const words = text.match(/[\p{L}\p{N}]+/gu)
    if (!words) return []
    const phrase = new RegExp(`(?<![a-z])${words.join('[^\\p{L}\\p{N}]{1,3}')}${typing ? '' : '(?![a-z])'}`, 'iu')
    const known = new Map<Rec, Rec>()
    const found = new Set<Rec>()
    for (const record of this.#catalog.records) {
      if (record && phrase.test(searchedText(record) ?? '')) found.add(browsing ? record : this.#latest(record, known))
    }
    return [...found]
      .filter((record) => accept?.(record) ?? true)
      .sort(newestFirst)
      .slice(0, limit)
      .map((record) => ({ record, score: 1, words: [words.join(' ')] }))
  }
}
