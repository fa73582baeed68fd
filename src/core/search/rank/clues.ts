import type { Catalog } from '../index/catalog.ts'
import type { Word } from '../query/words.ts'
import { TUNING } from '../tuning.ts'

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
/** Lines further back than this fade no further. */
const FARTHEST = 12

/** Gathers the words of a query into one clue per term. */
export class Clues {
  readonly #byTerm = new Map<number, Clue>()
  #lastLine = new Set<Clue>()

  /** `finds` says which of the words may make a record a match. */
  add(words: Word[], scale: number, finds: (word: Word) => boolean): void {
    for (const word of words) {
      for (const part of word.parts) {
        const clue = this.#clueOf(part.term)
        const added = part.weight * scale
        clue.weight = Math.max(clue.weight, added) + TUNING.repeat * Math.min(clue.weight, added)
        clue.finds ||= part.finds && finds(word)
      }
    }
  }

  /** After the last line. A long line, such as the model's answer, does not outweigh the short ones. */
  addEarlier(lines: Word[][], finds: (word: Word, back: number) => boolean): void {
    this.#lastLine = new Set(this.#byTerm.values())
    for (const [back, line] of lines.entries()) {
      const brevity = Math.min(1, Math.sqrt(TUNING.usualLine / line.length))
      const scale = TUNING.earlierLine * TUNING.lineDecay ** Math.min(back, FARTHEST) * brevity
      this.add(line, scale, (word) => finds(word, back))
    }
  }

  /** After all other words. */
  addDates(words: Word[], quoted: boolean): void {
    for (const { term, finds } of words.flatMap((word) => word.parts)) {
      const clue = this.#clueOf(term)
      clue.weight ||= TUNING.dateWord
      if (quoted && finds && !clue.finds) clue.finds = clue.ofDate = true
    }
  }

  /** `typed` is an unfinished word, with a part for each way to finish it. */
  strongest(catalog: Catalog, typed?: Word): Clue[] {
    const clues = [...this.#byTerm.values()]
    if (typed) clues.push({ terms: typed.parts.map((part) => part.term), weight: TUNING.prefix, finds: true })
    for (const clue of clues) {
      const count = clue.terms.reduce((sum, term) => sum + catalog.postings.count(term), 0)
      clue.weight *= count && catalog.rarity(count)
    }
    return clues
      .filter((clue) => clue.weight > 0)
      .sort((a, b) => Number(this.#lastLine.has(b)) - Number(this.#lastLine.has(a)) || b.weight - a.weight)
      .slice(0, MOST_CLUES)
  }

  #clueOf(term: number): Clue {
    const clue = this.#byTerm.get(term) ?? { terms: [term], weight: 0, finds: false, ofDate: false }
    this.#byTerm.set(term, clue)
    return clue
  }
}
