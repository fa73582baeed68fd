import type { Catalog } from './catalog.ts'
import { TUNING } from './tuning.ts'
import type { Word } from './words.ts'

/** A term to score, or several of which a record's best counts. */
export interface Clue {
  terms: number[]
  /** With rarity counted in. */
  weight: number
  /** Holding it makes a record a match. Other clues only add to records that match anyway. */
  finds: boolean
  /** A piece of a written date, which finds only the records that hold the whole date. */
  ofDate?: boolean
}

/** The weakest clues of a long conversation cost time and change nothing. */
const MOST_CLUES = 96

/** Gathers the words of a query into one clue per term. */
export class Clues {
  readonly #catalog: Catalog
  readonly #byTerm = new Map<number, Clue>()

  constructor(catalog: Catalog) {
    this.#catalog = catalog
  }

  /** Where the query `hasSubject`, a word that only frames it, such as 记得, finds nothing by itself. */
  add(words: Word[], scale: number, hasSubject: boolean): void {
    for (const { parts, telling } of words) {
      for (const { term, weight, finds } of parts) {
        const clue = this.#clueOf(term)
        const added = weight * scale
        clue.weight = Math.max(clue.weight, added) + TUNING.repeat * Math.min(clue.weight, added)
        clue.finds ||= finds && (telling > 0 || !hasSubject)
      }
    }
  }

  /** After all other words. */
  addDates(words: Word[]): void {
    for (const { term, finds } of words.flatMap((word) => word.parts)) {
      const clue = this.#clueOf(term)
      clue.weight ||= TUNING.dateWord
      if (finds && !clue.finds) clue.finds = clue.ofDate = true
    }
  }

  /** `typed` is an unfinished word, with a part for each way to finish it. */
  strongest(typed?: Word): Clue[] {
    const clues = [...this.#byTerm.values()]
    if (typed) clues.push({ terms: typed.parts.map((part) => part.term), weight: TUNING.prefix, finds: true })
    for (const clue of clues) {
      const count = clue.terms.reduce((sum, term) => sum + this.#catalog.postings.count(term), 0)
      clue.weight *= count && this.#catalog.rarity(count)
    }
    return clues
      .filter((clue) => clue.weight > 0)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MOST_CLUES)
  }

  #clueOf(term: number): Clue {
    const clue = this.#byTerm.get(term) ?? { terms: [term], weight: 0, finds: false, ofDate: false }
    this.#byTerm.set(term, clue)
    return clue
  }
}
