import { TOPIC_COUNT, TOPIC_OF } from '../query/topics.ts'
import { STOP_WORDS, stem } from '../word-lists.ts'
import { withRoom } from './columns.ts'

/** The number of a stop word, and of whatever no record has held. */
export const NO_TERM = 0

const pairKey = (first: number, second: number): number => (first << 16) | second

const TOPIC_OF_PAIR = new Map(
  [...TOPIC_OF]
    .filter(([key]) => !/^[a-z]/.test(key))
    .map(([key, topic]) => [pairKey(key.charCodeAt(0), key.charCodeAt(1)), topic]),
)

/** Numbers the terms: topics first, then stems, characters, pairs of characters and labels as they come. */
export class Lexicon {
  #next = TOPIC_COUNT + 1
  #topics = new Uint8Array(0)
  readonly #spellings = new Map<string, number>()
  readonly #stems = new Map<string, number>()
  readonly #labels = new Map<string | number, number>()
  /** Key and term side by side, open-addressed: a Map of this many pairs takes four times the room. */
  #pairs = new Int32Array(256)
  #pairCount = 0

  /** With `add`, a new word gets a number. */
  word(word: string, add = false): number {
    const known = this.#spellings.get(word)
    if (known !== undefined) return known
    const stemmed = STOP_WORDS.has(word) ? '' : stem(word)
    if (add && stemmed && !this.#stems.has(stemmed)) this.#stems.set(stemmed, this.#number(TOPIC_OF.get(stemmed)))
    const term = this.#stems.get(stemmed) ?? NO_TERM
    if (add) this.#spellings.set(word, term)
    return term
  }

  /** Some record has held this very spelling. */
  hasSpelling(word: string): boolean {
    return this.#spellings.has(word)
  }

  /** Two neighbouring characters, or one when `second` is 0. */
  pair(first: number, second: number, add = false): number {
    const key = pairKey(first, second)
    const place = this.#placeOf(key)
    const known = this.#pairs[place + 1] as number
    if (known !== NO_TERM || !add) return known
    const term = this.#number(TOPIC_OF_PAIR.get(key))
    this.#pairs[place] = key
    this.#pairs[place + 1] = term
    if (++this.#pairCount > this.#pairs.length * 0.4) this.#growPairs()
    return term
  }

  /** What a record is filed under apart from its words: an entity by name, or a day by number. */
  label(label: string | number, add = false): number {
    if (add && !this.#labels.has(label)) this.#labels.set(label, this.#number())
    return this.#labels.get(label) ?? NO_TERM
  }

  /** The term of the topic that `term` belongs to. */
  topicOf(term: number): number {
    return this.#topics[term] ?? NO_TERM
  }

  /** In the order of their spellings, which does not depend on which came first. */
  startingWith(prefix: string): number[] {
    const words = []
    for (const word of this.#spellings.keys()) if (word.startsWith(prefix)) words.push(word)
    return [...new Set(words.sort().map((word) => this.word(word)))]
  }

  #number(topic = NO_TERM): number {
    this.#topics = withRoom(this.#topics, this.#next + 1)
    this.#topics[this.#next] = topic
    return this.#next++
  }

  #placeOf(key: number): number {
    const pairs = this.#pairs
    const mask = pairs.length - 2
    let place = (Math.imul(key ^ (key >>> 15), 0x9e3779b1) >>> Math.clz32(mask)) & mask
    while (pairs[place] !== key && pairs[place] !== 0) place = (place + 2) & mask
    return place
  }

  #growPairs(): void {
    const old = this.#pairs
    this.#pairs = new Int32Array(old.length * 2)
    for (let i = 0; i < old.length; i += 2) {
      const key = old[i] as number
      if (key === 0) continue
      const place = this.#placeOf(key)
      this.#pairs[place] = key
      this.#pairs[place + 1] = old[i + 1] as number
    }
  }
}
