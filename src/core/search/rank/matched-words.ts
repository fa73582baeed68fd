import type { Lexicon } from '../index/lexicon.ts'
import type { Word } from '../query/words.ts'
import { foldInPlace, scan } from '../text.ts'

const MOST_WORDS = 24

/** The stretches of a text that match some of `words` or spell one of `phrases`, as the text writes them. */
export function matchedWords(written: string, words: Word[], phrases: string[], lexicon: Lexicon): string[] {
  const terms = new Set(words.flatMap(({ parts }) => parts.filter(({ share }) => share > 0).map(({ term }) => term)))
  const text = foldInPlace(written)
  const marks = new Uint8Array(text.length + 1)
  function mark(term: number, from: number, length: number): void {
    if (term && (terms.has(term) || terms.has(lexicon.topicOf(term) || term))) marks.fill(1, from, from + length)
  }
  scan(text, {
    word: (word, from) => mark(lexicon.word(word), from, word.length),
    run(_, from, to) {
      for (let i = from; i < to; i++) {
        mark(lexicon.pair(text.charCodeAt(i), 0), i, 1)
        if (i + 1 < to) mark(lexicon.pair(text.charCodeAt(i), text.charCodeAt(i + 1)), i, 2)
      }
    },
  })
  for (const phrase of phrases) {
    const from = text.indexOf(phrase)
    if (from >= 0) marks.fill(1, from, from + phrase.length)
  }
  const found = new Set<string>()
  for (let from = marks.indexOf(1); from >= 0 && found.size < MOST_WORDS; ) {
    const to = marks.indexOf(0, from)
    found.add(written.slice(from, to))
    from = marks.indexOf(1, to)
  }
  return [...found]
}
