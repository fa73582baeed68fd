import type { Rec } from '../records.ts'
import { type Catalog, entitiesOf, MOST_LINKED } from './catalog.ts'
import type { Question } from './question.ts'
import { placeOfName } from './text.ts'
import { TUNING } from './tuning.ts'
import { isEveryday, STOP_WORDS, stem } from './word-lists.ts'
import type { Word } from './words.ts'

/** Imagined records that hold none of the words, so that a tiny store does not call every word common. */
const IMAGINED = 200
/** A word in one record of this many, or fewer, counts in full. */
const RARE = 50
/** The impact of one mention in a page of text. A longer text holds many words by chance. */
const PAGE_IMPACT = 16

/** In a store of this many memories, most long messages share some word with one of them by chance. */
const CROWDED = 1000

/** How much of a message a record bears on. Unlike a score, it can be held against a fixed bar. */
export class Relevance {
  readonly #catalog: Catalog
  readonly #question: Question
  readonly #words: { word: Word; rarity: number }[]
  /** The evidence that the whole message holds, matched or not. */
  readonly #total: number

  constructor(question: Question, catalog: Catalog) {
    this.#catalog = catalog
    this.#question = question
    const distinct = new Map(question.words.filter((word) => word.telling > 0).map((word) => [word.text, word]))
    this.#words = [...distinct.values()].map((word) => ({ word, rarity: this.#rarity(word) }))
    this.#total = Math.max(
      1,
      this.#words.reduce((sum, { word, rarity }) => sum + word.telling * rarity, 0),
    )
  }

  /** 1 when a memory holds the one telling word of a short message. */
  of(slot: number): number {
    const { records, sittings, slots, speakers } = this.#catalog
    const record = records[slot] as Rec
    if (record.kind === 'message' || this.#question.overlong) {
      const weight = this.#question.asksToRecall ? 1 : TUNING.turnEvidence
      return (weight * this.#found([slot, ...sittings.around(slot)], 0)) / this.#total ** TUNING.dilution
    }
    const crowding = Math.min(1, Math.log(1 + slots.size - speakers.messages) / Math.log(CROWDED))
    // In 我住哪儿 or "where do I work" the everyday word is the whole point.
    const isPlain = this.#question.asksToRecall && this.#words.every(({ word }) => word.telling < 1)
    const found = this.#found([slot], isPlain ? TUNING.selfEvidence : 0)
    return Math.max(found / this.#total ** (TUNING.dilution * crowding), this.#namesEntity(record) ? TUNING.bar : 0)
  }

  #found(slots: number[], leastTelling: number): number {
    let found = 0
    for (const { word, rarity } of this.#words) {
      const share = Math.max(...slots.map((slot) => this.#share(word, slot)))
      found += Math.max(word.telling, leastTelling) * rarity * share
    }
    return found
  }

  #namesEntity(record: Rec): boolean {
    const { lexicon, postings } = this.#catalog
    return entitiesOf(record).some(
      (entity) =>
        !isEveryday(stem(entity)) &&
        !STOP_WORDS.has(entity) &&
        entity.length > 1 &&
        postings.count(lexicon.label(entity)) <= MOST_LINKED &&
        placeOfName(entity, this.#question.phrase) >= 0,
    )
  }

  #share(word: Word, slot: number): number {
    let share = 0
    for (const part of word.parts) {
      if (part.share === 0) continue
      share += part.share * Math.sqrt(Math.min(1, this.#catalog.postings.impact(part.term, slot) / PAGE_IMPACT))
    }
    return Math.min(1, share)
  }

  #rarity(word: Word): number {
    const { postings, slots } = this.#catalog
    const count = Math.max(1, postings.count(word.term))
    return Math.min(1, Math.log((slots.size + IMAGINED) / count) / Math.log(RARE))
  }
}
