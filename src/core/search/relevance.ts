import type { Catalog } from './catalog.ts'
import type { Question } from './question.ts'
import { TUNING } from './tuning.ts'
import type { Word } from './words.ts'

/** Asks what was said, done or planned, as opposed to merely naming a day. */
const ASKS_ABOUT_DAY =
  /(?:聊|说|讲|谈|做|干|发生|安排|计划|忙)[^，。,.]{0,4}(?:什么|啥|哪些)|什么(?:事|安排|计划)|记得|\bwhat\b.*\b(?:talk|say|said|tell|told|discuss|chat|did|happen|plan|due)|\bremember\b/

/** Tells how much of a message a record bears on, on a scale that does not depend on the size of the store. */
export class Relevance {
  readonly #catalog: Catalog
  readonly #words: { word: Word; evidence: number }[]
  readonly #needed: number
  /** The date alone is reason enough. */
  readonly byDate: boolean

  constructor(question: Question, catalog: Catalog) {
    this.#catalog = catalog
    const distinct = new Map(question.words.filter((word) => word.telling > 0).map((word) => [word.text, word]))
    this.#words = [...distinct.values()].map((word) => ({ word, evidence: word.telling * this.#rarity(word) }))
    const total = this.#words.reduce((sum, { evidence }) => sum + evidence, 0)
    this.#needed = Math.max(1, total) ** TUNING.dilution
    this.byDate = question.onlyDate && ASKS_ABOUT_DAY.test(question.text)
  }

  /** About 1 when the slots hold the one telling word of a short message. */
  of(slots: number[]): number {
    const { postings } = this.#catalog
    let found = 0
    for (const { word, evidence } of this.#words) {
      let share = 0
      for (const part of word.parts) {
        if (part.share > 0 && slots.some((slot) => postings.impact(part.term, slot) > 0)) share += part.share
      }
      found += evidence * Math.min(1, share)
    }
    return found / this.#needed
  }

  /** From 1 for a word that few records hold. The added records keep a tiny store from calling every word common. */
  #rarity(word: Word): number {
    const { postings, slots } = this.#catalog
    const whole = word.parts.find((part) => part.shown.length === Math.min(2, word.text.length) || part.share === 1)
    const count = Math.max(1, whole ? postings.count(whole.term) : 1)
    return Math.min(1, Math.log((slots.size + 200) / count) / Math.log(50))
  }
}
