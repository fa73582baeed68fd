import type { Word } from '../query/words.ts'
import type { Candidate, Search } from './candidates.ts'

/**
 * Someone who searches a list expects each result to hold what they typed. A hit stays if it holds more than half as
 * much of that as the fullest one, in whole words. Where none holds a whole word, pieces are better than nothing.
 */
export function withoutWeak({ question, catalog, chosen }: Search): Candidate[] {
  const hits = [...chosen.values()]
  if (question.onlyDate) return hits
  const spellings = [...Map.groupBy(question.words, ({ text }) => text).values()]
  function isIn({ parts }: Word, slot: number): boolean {
    const held = parts.filter(({ term, share }) => share > 0 && catalog.postings.impact(term, slot) > 0)
    return held.some(({ isTopic }) => isTopic) || held.reduce((sum, { share }) => sum + share, 0) > 0.99
  }
  const amounts = hits.map(({ slot }) =>
    spellings.reduce((sum, same) => sum + (same.find((word) => isIn(word, slot))?.telling ?? 0), 0),
  )
  const most = amounts.reduce((a, b) => Math.max(a, b), 0)
  return hits.filter((_, place) => most === 0 || (amounts[place] as number) > most / 2)
}
