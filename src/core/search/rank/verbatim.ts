import { newestFirst, type Rec } from '../../records/schema.ts'
import { top } from '../../top.ts'
import { searchedText } from '../index/counter.ts'
import { accepts, type Hit } from '../query/query.ts'
import { fold } from '../text.ts'
import type { Search } from './candidates.ts'
import { matchedWords } from './matched-words.ts'

/** Stop words are not indexed, so a query of nothing else, such as "The Who", is looked for as it stands. */
export function findVerbatim({ query, question, catalog, latestOf }: Search): Hit[] {
  const words = question.phrase.match(/[\p{L}\p{N}]+/gu)
  if (!words) return []
  const start = /^[a-z]/.test(question.phrase) ? '(?<![a-z])' : ''
  const end = /[a-z]$/.test(question.phrase) && !query.typing ? '(?![a-z])' : ''
  const phrase = new RegExp(start + words.join('[^\\p{L}\\p{N}]{1,3}') + end, 'u')
  const heirOf = (record: Rec): Rec => (query.browsing ? record : latestOf(record))
  const holds = (record: Rec): boolean => accepts(query, heirOf(record)) && phrase.test(fold(searchedText(record)))
  const records = catalog.records.filter((record) => record !== undefined)
  const newest = top(records, query.limit, newestFirst, holds)
  const wordsIn = (record: Rec): string[] => matchedWords(searchedText(record), [], [question.phrase], catalog.lexicon)
  return [...new Set(newest.map(heirOf))].map((record) => ({ record, score: 1, words: wordsIn(record) }))
}
