import { DAY } from '../time.ts'
import type { Catalog } from './catalog.ts'
import { type DateMention, findDates } from './dates.ts'
import type { Query } from './index.ts'
import { fold } from './text.ts'
import { TUNING } from './tuning.ts'
import { type Word, wordsOf } from './words.ts'

/** A term to score, or several of which a record's best counts. */
export interface Clue {
  terms: number[]
  /** With rarity counted in. */
  weight: number
  finds: boolean
}

/** What a query asks for, in the index's terms. */
export interface Question {
  /** The query's own text, folded. */
  text: string
  /** Of the query's own text, and then of the conversation before it. */
  words: Word[]
  earlierWords: Word[]
  clues: Clue[]
  dates: DateMention[]
  /** It asks about a time and names no subject. */
  onlyDate: boolean
  speaker?: { number: number; weight: number }
  asksWhen: boolean
  aboutPast: boolean
  /** A pasted text, of which only the beginning and the end were read. */
  overlong: boolean
}

/** Characters read from each end of a long message, where people put what they want. */
const END = 600
const MOST_LINES = 12
/** The weakest clues of a long conversation cost time and change nothing. */
const MOST_CLUES = 96

const ASKS_WHEN =
  /\bwhen\b|how long|(?:what|which) (?:year|month|day|date|time)|什么时候|啥时候|哪天|哪一?年|几月|几号|多久/
const ABOUT_PAST =
  /\b(?:used to|use to|before|previous(?:ly)?|former(?:ly)?|originally|earlier|back then|at first|in the past|history|ago|old)\b(?<!how old)|以前|之前|从前|原来|原先|原本|曾经|过去|当初|当时|那时|最初|最早|早先|小时候|上一[个份任家]/
const I_SAID =
  /\bi (?:\w+ )?(?:said|say|told|tell|mention)|我[^你，。？,.?]{0,10}?(?:[和跟给对向]你|说过|提到|提过|告诉)/
const YOU_SAID =
  /\byou (?:\w+ )?(?:said|say|told|tell|mention|recommend|suggest)|你[^我，。？,.?]{0,10}?(?:[和跟给对向]我|说过|推荐|建议|告诉)/

const ends = (text: string): string => (text.length > 2 * END ? `${text.slice(0, END)} ${text.slice(-END)}` : text)
const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim())

class Clues {
  readonly #found = new Map<number, { weight: number; finds: boolean }>()

  add(words: Word[], scale: number): void {
    for (const word of words) {
      for (const { term, weight, finds } of word.parts) {
        const known = this.#found.get(term) ?? { weight: 0, finds }
        const added = weight * scale
        known.weight = Math.max(known.weight, added) + TUNING.repeat * Math.min(known.weight, added)
        known.finds ||= finds
        this.#found.set(term, known)
      }
    }
  }

  strongest(catalog: Catalog): Clue[] {
    const clues: Clue[] = []
    for (const [term, { weight, finds }] of this.#found) {
      const count = catalog.postings.count(term)
      if (count > 0) clues.push({ terms: [term], weight: weight * catalog.rarity(count), finds })
    }
    return clues.sort((a, b) => b.weight - a.weight).slice(0, MOST_CLUES)
  }
}

/** The last word as the start of any longer one. */
function unfinished(text: string, catalog: Catalog): { word: Word; clue: Clue } | undefined {
  const prefix = text
    .slice(-40)
    .match(/[\p{L}\p{N}]+$/u)?.[0]
    .match(/[^\u0e00-\uffff]+$/)?.[0]
  if (!prefix) return undefined
  const terms = [...catalog.lexicon.startingWith(prefix)].filter((term) => catalog.postings.count(term) > 0)
  if (terms.length === 0) return undefined
  const count = terms.reduce((sum, term) => sum + catalog.postings.count(term), 0)
  const parts = terms.map((term) => ({ term, weight: 1, finds: true, shown: prefix, share: 1 }))
  return {
    word: { text: prefix, telling: 1, parts },
    clue: { terms, weight: TUNING.prefix * catalog.rarity(count), finds: true },
  }
}

function speakerOf(line: string, named: { number: number }[], catalog: Catalog): Question['speaker'] {
  if (named[0]) return { number: named[0].number, weight: TUNING.speaker }
  const role = YOU_SAID.test(line) ? 'assistant' : I_SAID.test(line) ? 'user' : undefined
  const number = role && catalog.speakers.numberOf(role)
  return number ? { number, weight: TUNING.role } : undefined
}

export function understand(query: Query, catalog: Catalog): Question {
  const { lexicon } = catalog
  const text = fold(ends(query.text))
  const own = linesOf(text)
  const before = (query.earlier ?? []).slice(-MOST_LINES).map((message) => fold(ends(message)))
  const last = own.at(-1) ?? ''
  const { dates, rest } = findDates(last, query)
  const named = catalog.speakers.namedIn(last)
  const isName = (word: Word): boolean => named.some(({ name }) => name.includes(word.text))

  const clues = new Clues()
  const lastWords = wordsOf(rest, lexicon)
  const subject = lastWords.filter((word) => !isName(word))
  const names = lastWords.filter(isName)
  const dateWords = dates.flatMap((date) => wordsOf(date.text, lexicon)).map((word) => ({ ...word, telling: 0 }))
  clues.add(subject, 1)
  clues.add(names, subject.length > 0 ? TUNING.speakerWord : 1)
  clues.add(dateWords, TUNING.dateWord)

  const words = [...lastWords, ...dateWords]
  const earlierWords: Word[] = []
  for (const [i, line] of [...before, ...own.slice(0, -1)].reverse().entries()) {
    const lineWords = wordsOf(line, lexicon)
    clues.add(lineWords, TUNING.lineDecay ** Math.min(i + 1, MOST_LINES))
    ;(i < own.length - 1 ? words : earlierWords).push(...lineWords)
  }
  const typed = query.typing ? unfinished(text, catalog) : undefined
  return {
    text: text.trim(),
    words: typed ? [...words, typed.word] : words,
    earlierWords,
    clues: [...(typed ? [typed.clue] : []), ...clues.strongest(catalog)],
    dates,
    onlyDate: dates.length > 0 && subject.every((word) => word.telling < 1),
    speaker: speakerOf(last, named, catalog),
    asksWhen: ASKS_WHEN.test(last),
    aboutPast: ABOUT_PAST.test(last) || dates.some(({ spans }) => spans.some(([, to]) => to * DAY < query.now)),
    overlong: query.text.length > 20 * END,
  }
}
