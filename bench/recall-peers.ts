import { Index } from 'flexsearch'
import MiniSearch from 'minisearch'
import { type Rec, textOf } from '../src/core/records/schema.ts'
import { SearchIndex } from '../src/core/search/search.ts'
import { fold, scan } from '../src/core/search/text.ts'
import { STOP_WORDS, stem } from '../src/core/search/word-lists.ts'
import { MOMENT } from './recall-data.ts'

export const LIMIT = 8

/** Indexes the records, and returns a search that gives the best ids. */
export type Engine = (records: Rec[]) => (text: string) => string[]

/** The libraries get our stems, stop words, characters and pairs: as shipped they find no Chinese at all. */
function fairTokeniser(): (text: string) => string[] {
  const stems = new Map<string, string>()
  return (text) => {
    const terms: string[] = []
    scan(fold(text), {
      word(word) {
        if (STOP_WORDS.has(word)) return
        if (!stems.has(word)) stems.set(word, stem(word))
        terms.push(stems.get(word) as string)
      },
      run(run, from, to) {
        for (let i = from; i < to; i++) {
          terms.push(run[i] as string)
          if (i + 1 < to) terms.push(run.slice(i, i + 2))
        }
      },
    })
    return terms
  }
}

const spoken = (record: Rec): string =>
  record.kind === 'message' && !['user', 'assistant'].includes(record.speaker)
    ? `${record.speaker}: ${record.text}`
    : textOf(record)

function overlapTokens(text: string): Set<string> {
  const tokens = new Set(text.toLowerCase().match(/[a-z0-9][a-z0-9_'-]+/g))
  for (const [run] of text.matchAll(/[\u3400-\u9fff]+/g))
    for (let i = 1; i < run.length; i++) tokens.add(run.slice(i - 1, i + 1))
  return tokens
}

export const ENGINES: Record<string, Engine> = {
  Keepsake(records) {
    const index = new SearchIndex(() => undefined)
    for (const record of records) index.put(record)
    return (text) => index.search({ ...MOMENT, text, limit: LIMIT }).map((hit) => hit.record.id)
  },

  FlexSearch(records) {
    const index = new Index({ encode: fairTokeniser() })
    for (const [i, record] of records.entries()) index.add(i, spoken(record))
    return (text) => index.search(text, { limit: LIMIT, suggest: true }).map((i) => records[Number(i)]?.id ?? '')
  },

  MiniSearch(records) {
    const index = new MiniSearch({ fields: ['text'], tokenize: fairTokeniser(), processTerm: (term) => term })
    for (const record of records) index.add({ id: record.id, text: spoken(record) })
    return (text) =>
      index
        .search(text)
        .slice(0, LIMIT)
        .map((result) => result.id)
  },

  /** The ranking of dsh-persona-memory, without its decay. It has no index. */
  'Overlap scan'(records) {
    return (text) => {
      const asked = overlapTokens(text)
      const scored = []
      for (const record of records) {
        const tokens = overlapTokens(spoken(record))
        let shared = 0
        for (const token of asked) if (tokens.has(token)) shared++
        if (shared > 0) scored.push({ id: record.id, score: shared / Math.sqrt(asked.size * tokens.size) })
      }
      return scored
        .sort((a, b) => b.score - a.score)
        .slice(0, LIMIT)
        .map(({ id }) => id)
    }
  },
}
