import { type Rec, textOf } from '../records.ts'
import type { Moment } from '../time.ts'

export interface Query extends Moment {
  text: string
  /** The conversation before `text`, oldest first. */
  earlier?: string[]
  limit: number
  accept?: (record: Rec) => boolean
  /** Nobody asked: return only what is relevant enough to bring up, and a faded memory only on a strong match. */
  unasked?: { fadeThreshold: number }
  /** Search as you type: the last word may be unfinished. */
  typing?: boolean
}

export interface Hit {
  record: Rec
  score: number
  /** The query's words that matched, for showing why. */
  words: string[]
}

export class SearchIndex {
  readonly #records = new Map<string, Rec>()
  readonly #successorOf: (id: string) => Rec | undefined

  constructor(successorOf: (id: string) => Rec | undefined) {
    this.#successorOf = successorOf
  }

  /** Adds a record, or replaces the one with its id. Kinds that are not searched are ignored. */
  put(record: Rec): void {
    if (['memory', 'diary', 'library', 'note', 'message', 'sticker'].includes(record.kind))
      this.#records.set(record.id, record)
  }

  remove(id: string): void {
    this.#records.delete(id)
  }

  /** Best first. */
  search({ text, limit, accept = () => true }: Query): Hit[] {
    const terms = text.toLowerCase().match(/[a-z]{4,}|\p{sc=Han}{2}/gu) ?? []
    return [...this.#records.values()]
      .map((found) => {
        const words = terms.filter((term) => textOf(found).toLowerCase().includes(term))
        return { record: this.#successorOf(found.id) ?? found, words, score: words.length }
      })
      .filter((hit) => hit.score > 0 && accept(hit.record))
      .sort((a, b) => b.score - a.score)
      .slice(0, limit)
  }
}
