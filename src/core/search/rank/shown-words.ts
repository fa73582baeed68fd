import type { Postings } from '../index/postings.ts'
import type { Word } from '../query/words.ts'

/** The query's words that any of `slots` holds: whole where all of a word is there, else the part that is. */
export function shownWords(words: Word[], slots: number[], postings: Postings): string[] {
  const shown = new Set<string>()
  for (const word of words) {
    let share = 0
    let longest = ''
    for (const part of word.parts) {
      if ((!part.finds && part.share === 0) || !slots.some((slot) => postings.impact(part.term, slot) > 0)) continue
      share += part.share
      if (part.shown.length > longest.length) longest = part.shown
    }
    if (longest) shown.add(share > 0.99 && word.text.length > 2 ? word.text : longest)
  }
  const all = [...shown]
  return all.filter((word) => word.length > 1 || !all.some((other) => other !== word && other.includes(word)))
}
