import type { Memory } from '../records/schema.ts'
import { fold, scan } from '../search/text.ts'
import { isStopChar, STOP_WORDS, stem } from '../search/word-lists.ts'

export const sentencesOf = (text: string): string[] =>
  text.split(/[。！？.!?\n]+/).filter((sentence) => sentence.trim())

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

const meanings = new WeakMap<Memory, Set<string>>()

/** Kept, since every reply is compared with all of the portrait. */
function meaningOfMemory(memory: Memory): Set<string> {
  const terms = meanings.get(memory) ?? meaningOf(memory.text)
  meanings.set(memory, terms)
  return terms
}

/** Tells whether one of the sentences of `said` says much the same as a text, going by the terms that they share. */
export function restates(said: string): (text: string | Memory) => boolean {
  const sentences = sentencesOf(said).map(meaningOf)
  return (text) => {
    const terms = typeof text === 'string' ? meaningOf(text) : meaningOfMemory(text)
    return sentences.some((sentence) => {
      const shared = terms.intersection(sentence).size
      return shared > Math.max(1, terms.size / 3) && shared >= Math.min(terms.size, sentence.size) / 2
    })
  }
}

/** What a sentence says, as far as its words can tell. */
export interface Claim {
  terms: Set<string>
  isNegative: boolean
}

export const THE_USER = /对方|用户|\b(?:the )?user\b/gi
const NEGATION = /[不没沒]|\b(?:not|no|never)\b|n['’]t\b/i

export const claimOf = (text: string): Claim => ({
  terms: meaningOf(text.replace(THE_USER, ' ')),
  isNegative: NEGATION.test(text),
})

/** One for each sentence, and one for each of its clauses. */
export const claimsIn = (text: string): Claim[] =>
  [...new Set(sentencesOf(text).flatMap((sentence) => [sentence, ...sentence.split(/[，,；;：:]/)]))].map(claimOf)

/** Whether one says all of the other, or most of it and nothing else. A near miss may well be its correction. */
export function repeats(said: Claim, known: Claim): boolean {
  const [part, whole] = [said.terms, known.terms]
  if (said.isNegative !== known.isNegative || Math.min(part.size, whole.size) < 2) return false
  return whole.isSubsetOf(part) || (part.size * 2 > whole.size && part.isSubsetOf(whole))
}

/** At most about `length` characters: the beginning and the end, with the gap marked. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return text
  const tail = Math.floor(length / 4)
  return `${text.slice(0, length - tail)} […] ${text.slice(-tail)}`.replace(/\p{Surrogate}/gu, '')
}
