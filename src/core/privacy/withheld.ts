// What was said in a turn that is not kept stays in the model's context, and it may say it again later.
import { fold, scan } from '../search/text.ts'
import { isEveryday, isFraming, isStopChar, STOP_WORDS, stem } from '../search/word-lists.ts'

/** The words of asking not to keep something, which are no part of the secret. */
const ASKING =
  '别记 记住 记下 记录 记忆 日记 写进 忘掉 删掉 秘密 抱歉 forget diary journal memory record secret note store don won'

/** Words, and pairs of Chinese characters. A character counts alone where it has no neighbour, or with `every`. */
function termsOf(text: string, every = false): Set<string> {
  const terms = new Set<string>()
  const add = (term: string): unknown => STOP_WORDS.has(term) || isEveryday(term) || isFraming(term) || terms.add(term)
  scan(fold(text), {
    word: (word) => STOP_WORDS.has(word) || word.length < 3 || add(stem(word)),
    run(run, from, to) {
      const tells = (i: number): boolean => i >= from && i < to && !isStopChar(run.charCodeAt(i))
      for (let i = from; i < to; i++) {
        if (!tells(i)) continue
        if (tells(i + 1)) add(run.slice(i, i + 2))
        if (every || !(tells(i - 1) || tells(i + 1))) add(run.charAt(i))
      }
    },
  })
  return terms
}

/** The words that the user has said in one conversation only when it was not to be kept. */
export class Withheld {
  readonly #terms: Set<string>

  constructor(unkept: string[] = [], kept: string[] = []) {
    this.#terms = termsOf(unkept.join('\n'))
    for (const text of [ASKING, ...kept]) this.release(text)
  }

  /** The user has now said this on the record. */
  release(text: string): void {
    if (this.#terms.size > 0) for (const term of termsOf(text, true)) this.#terms.delete(term)
  }

  isIn(text: string): boolean {
    return this.#terms.size > 0 && !this.#terms.isDisjointFrom(termsOf(text, true))
  }

  /** A reply with a mark in place of each sentence that holds one of them. */
  strike(reply: string, mark: string): string {
    if (!this.isIn(reply)) return reply
    return reply.replace(/[^\s。！？](?:[^。！？.!?\n]|[.!?](?=\S))*[。！？.!?]*/g, (sentence) =>
      this.isIn(sentence) ? mark : sentence,
    )
  }
}
