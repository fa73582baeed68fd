import { type Rec, rulesOf } from '../../records/schema.ts'
import { fold, type Reader, scan } from '../text.ts'
import { isStopChar } from '../word-lists.ts'
import { withRoom } from './columns.ts'
import { type Lexicon, NO_TERM } from './lexicon.ts'

/** All the text by which a record is found. */
export function searchedText(record: Rec): string {
  const texts = rulesOf(record).searched?.(record) ?? []
  return texts.length === 1 ? (texts[0] as string) : texts.join('\n')
}

/** Counts the terms of one text at a time, in arrays that it reuses. */
export class Counter implements Reader {
  readonly #lexicon: Lexicon
  #counts = new Uint8Array(0)
  #terms = new Int32Array(0)
  #size = 0
  /** By place in `#terms`: 1 where a question brought the term up. */
  #asked = new Uint8Array(0)
  #sentenceStart = 0
  endsInQuestion = false
  /** In words, with two Chinese characters to the word. */
  length = 0

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon
  }

  /** The distinct terms of a text and its labels, valid until the next call. */
  read(text: string, labels: (string | number)[] = []): Int32Array {
    for (let i = 0; i < this.#size; i++) this.#counts[this.#terms[i] as number] = 0
    this.#size = 0
    this.length = 0
    this.#sentenceStart = 0
    this.endsInQuestion = false
    scan(fold(text), this)
    for (const label of labels) this.#count(this.#lexicon.label(label, true))
    return this.#terms.subarray(0, this.#size)
  }

  countOf(term: number): number {
    return this.#counts[term] as number
  }

  wasAsked(place: number): boolean {
    return this.#asked[place] === 1
  }

  endSentence(isQuestion: boolean): void {
    if (isQuestion) this.#asked.fill(1, this.#sentenceStart, this.#size)
    if (isQuestion || this.#size > this.#sentenceStart) this.endsInQuestion = isQuestion
    this.#sentenceStart = this.#size
  }

  word(word: string): void {
    const term = this.#lexicon.word(word, true)
    if (term !== NO_TERM) this.length++
    this.#count(term)
  }

  run(text: string, from: number, to: number): void {
    for (let i = from; i < to; i++) {
      const code = text.charCodeAt(i)
      const isStop = isStopChar(code)
      if (!isStop) {
        this.length += 0.5
        this.#count(this.#lexicon.pair(code, 0, true))
      }
      if (i + 1 === to) break
      const next = text.charCodeAt(i + 1)
      if (!isStop || !isStopChar(next)) this.#count(this.#lexicon.pair(code, next, true))
    }
  }

  #count(term: number): void {
    if (term === NO_TERM) return
    if (term >= this.#counts.length) this.#counts = withRoom(this.#counts, term + 1)
    const count = this.#counts[term] as number
    if (count < 255) this.#counts[term] = count + 1
    if (count > 0) return
    if (this.#size === this.#terms.length) {
      this.#terms = withRoom(this.#terms, this.#size + 1)
      this.#asked = withRoom(this.#asked, this.#size + 1)
    }
    this.#asked[this.#size] = 0
    this.#terms[this.#size++] = term
    this.#count(this.#lexicon.topicOf(term))
  }
}
