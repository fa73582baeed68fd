import { Index } from 'flexsearch'
import MiniSearch from 'minisearch'
import { type Rec, textOf } from '../src/core/records/schema.ts'
import { SearchIndex } from '../src/core/search/search.ts'
import { fold, scan } from '../src/core/search/text.ts'
import { STOP_WORDS, stem } from '../src/core/search/word-lists.ts'
import { DAY } from '../src/core/time.ts'
import { MOMENT } from './recall-data.ts'
import type { Life, Player } from './recall-lives.ts'

export const LIMIT = 8

/** Indexes the records, and returns a search that gives the best ids. */
export type Engine = (records: Rec[]) => (text: string, earlier?: string[]) => string[]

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

const DATE = new Intl.DateTimeFormat('en', { dateStyle: 'long', timeZone: 'UTC' })
/** A neighbour's word is worth this much of a turn's own, about as in our ranking. */
const AROUND = 0.4

/** What our ranking knows of a record, as fields: the turns either side of it, and its day in both languages. */
function fieldsOf(records: Rec[], place: number): { id: number; text: string; around: string; day: string } {
  const record = records[place] as Rec
  const isNear = (other?: Rec): boolean =>
    record.kind === 'message' && other?.kind === 'message' && other.thread === record.thread
  const around = [-2, -1, 1]
    .map((step) => records[place + step])
    .filter(isNear)
    .map(textOf)
    .join('\n')
  const at = new Date(record.at)
  return {
    id: place,
    text: spoken(record),
    around,
    day: `${DATE.format(at)} ${at.getUTCMonth() + 1}月${at.getUTCDate()}日`,
  }
}

const whole = (text: string, earlier: string[] = []): string => [...earlier, text].join('\n')

function overlapTokens(text: string): Set<string> {
  const tokens = new Set(text.toLowerCase().match(/[a-z0-9][a-z0-9_'-]+/g))
  for (const [run] of text.matchAll(/[\u3400-\u9fff]+/g))
    for (let i = 1; i < run.length; i++) tokens.add(run.slice(i - 1, i + 1))
  return tokens
}

const overlap = (asked: Set<string>, held: Set<string>): number =>
  asked.intersection(held).size / Math.sqrt(asked.size * held.size || 1)

/**
 * How dsh-persona-memory fills its prompt: the best eight by importance, retention and overlap with the last message.
 * In its favour, nothing is archived, though it would drop all but the last weeks, and a cue counts as tags.
 */
export function personaMemoryPlayer({ memories, now }: Life): Player {
  const held = memories.map(({ text, cue, at, importance, pinned }) => {
    const retention = pinned ? 1 : Math.exp((Date.parse(at) - now) / DAY / (4 * (0.6 + 0.2 * importance)))
    return {
      text,
      tokens: overlapTokens(`${text} ${cue}`),
      base: (pinned ? 1000 : 0) + 1.5 * importance + 5 * retention,
    }
  })
  function prompt(message: string): string {
    const asked = overlapTokens(message.slice(0, 400))
    const scored = held.map(({ text, tokens, base }) => ({ text, score: base + 6 * overlap(asked, tokens) }))
    const best = scored.sort((a, b) => b.score - a.score).slice(0, LIMIT)
    return best.map(({ text }) => text).join('\n')
  }
  return (messages) => messages.filter((_, place) => place % 2 === 0).map(prompt)
}

export const ENGINES: Record<string, Engine> = {
  Keepsake(records) {
    const index = new SearchIndex()
    for (const record of records) index.put(record)
    return (text, earlier) => index.search({ ...MOMENT, text, earlier, limit: LIMIT }).map((hit) => hit.record.id)
  },

  /** It has no weights for fields, so the neighbours come last in one text, where words count for less. */
  FlexSearch(records) {
    const index = new Index({ encode: fairTokeniser() })
    for (const place of records.keys()) {
      const { text, day, around } = fieldsOf(records, place)
      index.add(place, [text, day, around].join('\n'))
    }
    return (text, earlier) =>
      index.search(whole(text, earlier), { limit: LIMIT, suggest: true }).map((place) => records[Number(place)].id)
  },

  MiniSearch(records) {
    const fields = ['text', 'around', 'day']
    const index = new MiniSearch({ fields, tokenize: fairTokeniser(), processTerm: (term) => term })
    for (const place of records.keys()) index.add(fieldsOf(records, place))
    return (text, earlier) =>
      index
        .search(whole(text, earlier), { boost: { around: AROUND } })
        .slice(0, LIMIT)
        .map(({ id }) => records[id].id)
  },

  /** The ranking of dsh-persona-memory, without its decay. It has no index. */
  'Overlap scan'(records) {
    return (text, earlier) => {
      const asked = overlapTokens(whole(text, earlier))
      const scored = []
      for (const record of records) {
        const score = overlap(asked, overlapTokens(spoken(record)))
        if (score > 0) scored.push({ id: record.id, score })
      }
      return scored
        .sort((a, b) => b.score - a.score)
        .slice(0, LIMIT)
        .map(({ id }) => id)
    }
  },
}
