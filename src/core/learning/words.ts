import { fold, scan } from '../search/text.ts'
import { isStopChar, STOP_WORDS, stem } from '../search/word-lists.ts'

/** The stems and Chinese characters that carry a text's meaning. */
export function meaningOf(text: string): Set<string> {
  const terms = new Set<string>()
  scan(fold(text), {
    word(word) {
      if (!STOP_WORDS.has(word)) terms.add(stem(word))
    },
    run(run, from, to) {
      for (let i = from; i < to; i++) if (!isStopChar(run.charCodeAt(i))) terms.add(run.charAt(i))
    },
  })
  return terms
}

/** At most about `length` characters: the beginning and the end, with the gap marked. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return text
  const tail = Math.floor(length / 4)
  return `${text.slice(0, length - tail)} […] ${text.slice(-tail)}`.replace(/\p{Surrogate}/gu, '')
}
