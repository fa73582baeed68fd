import { newestFirst, type Rec } from '../records.ts'
import type { Search } from './candidates.ts'
import { searchedText } from './counter.ts'
import type { Hit } from './query.ts'
import { fold } from './text.ts'

/** Stop words are not indexed, so a query of nothing else, such as "The Who", is looked for as it stands. */
export function findVerbatim({ query, question, catalog, succession }: Search): Hit[] {
  const words = question.phrase.match(/[\p{L}\p{N}]+/gu)
  if (!words) return []
  const start = /^[a-z]/.test(question.phrase) ? '(?<![a-z])' : ''
  const end = /[a-z]$/.test(question.phrase) && !query.typing ? '(?![a-z])' : ''
  const phrase = new RegExp(start + words.join('[^\\p{L}\\p{N}]{1,3}') + end, 'u')
  const found = new Set<Rec>()
  for (const record of catalog.records) {
    if (!record || !phrase.test(fold(searchedText(record) ?? ''))) continue
    found.add(query.browsing ? record : succession.latest(record))
  }
  return [...found]
    .filter((record) => query.accept?.(record) ?? true)
    .sort(newestFirst)
    .slice(0, query.limit)
    .map((record) => ({ record, score: 1, words: [question.phrase] }))
}
