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

/** Tells whether one of the sentences of `said` says much the same as a text, going by the terms that they share. */
export function restates(said: string): (text: string) => boolean {
  const sentences = said.split(/[。！？.!?\n]+/).map(meaningOf)
  return (text) => {
    const terms = meaningOf(text)
    return sentences.some((sentence) => {
      const shared = terms.intersection(sentence).size
      return shared > Math.max(1, terms.size / 3) && shared >= Math.min(terms.size, sentence.size) / 2
    })
  }
}

/** At most about `length` characters: the beginning and the end, with the gap marked. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return text
  const tail = Math.floor(length / 4)
  return `${text.slice(0, length - tail)} […] ${text.slice(-tail)}`.replace(/\p{Surrogate}/gu, '')
}
