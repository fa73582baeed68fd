import type { Catalog } from '../index/catalog.ts'
import { type Clue, Clues } from '../rank/clues.ts'
import { fold } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { type DateMention, findDates } from './dates.ts'
import {
  ABOUT_PAST,
  ASKS_ABOUT_DAY,
  ASKS_WHEN,
  asksToRecall,
  I_SAID,
  POINTS_BACK,
  PREAMBLE,
  YOU_SAID,
} from './phrasings.ts'
import type { Query } from './query.ts'
import { mistypedIn } from './typos.ts'
import { loosely, type Word, wordsOf } from './words.ts'

/** What a query asks for, in the index's terms. */
export interface Question {
  /** The query's text, folded, without the punctuation around it. Empty when it holds no word at all. */
  phrase: string
  /** Of the query's own text, and of the conversation before it. */
  words: Word[]
  earlierWords: Word[]
  /** Those of the last exchange, when the message points back at it, as 那她呢？ does. */
  pointedAt: Word[]
  /** Where a name or a cue is looked for: the message, what it mistypes and what it points at. Folded. */
  said: string
  clues: Clue[]
  dates: DateMention[]
  /** The dates that are also looked for as written. */
  quotedDates: string[]
  /** The records of those days match even if they hold none of the words. */
  datesFind: boolean
  /** It names a time and no subject. */
  onlyDate: boolean
  /** It asks what was said, done or planned at that time, and does not merely mention it. */
  asksAboutDay: boolean
  speaker?: { number: number; weight: number }
  asksWhen: boolean
  aboutPast: boolean
  /** It asks about the user, about someone who spoke, or what is remembered. */
  asksToRecall: boolean
  /** A turn gains from the turns around it. One that is volunteered must stand by itself. */
  readsAround: boolean
  /** A request to the model waits for the answer. */
  isAwaited: boolean
  /** A pasted text, of which only the beginning and the end were read. */
  overlong: boolean
}

/** Characters read from each end of a long message, where people put what they want. */
const END = 600
const OVERLONG = 10_000
const MOST_EARLIER = 12
/** A pronoun points at the user's last message or at the answer to it. */
const EXCHANGE = 2
/** The commonest ways to finish a word. The next letter brings the rest within reach. */
const MOST_ENDINGS = 200

const FIRST_TO_LAST_WORD = /[\p{L}\p{N}\p{Extended_Pictographic}](?:.*[\p{L}\p{N}\p{M}\p{Extended_Pictographic}])?/su

const ends = (text: string): string => (text.length > 2 * END ? `${text.slice(0, END)} ${text.slice(-END)}` : text)

/** The last word as the start of any longer one. Scripts without spaces need none: each character is a term. */
function unfinished(text: string, catalog: Catalog): Word | undefined {
  const prefix = /[^\P{L}\u0e00-\uffff]+$|\d+$/u.exec(text.slice(-40))?.[0]
  if (!prefix) return undefined
  const { lexicon, postings } = catalog
  const terms = lexicon
    .startingWith(prefix)
    .filter((term) => postings.count(term) > 0)
    .sort((a, b) => postings.count(b) - postings.count(a))
    .slice(0, MOST_ENDINGS)
  const parts = terms.map((term) => ({ term, weight: TUNING.prefix, finds: true, share: 1 }))
  return parts[0] && { text: prefix, term: parts[0].term, telling: 1, evidence: 1, parts }
}

function speakerOf(line: string, [first, second]: { number: number }[], catalog: Catalog): Question['speaker'] {
  if (first) return { number: first.number, weight: second ? TUNING.likelySpeaker : TUNING.speaker }
  const role = YOU_SAID.test(line) ? 'assistant' : I_SAID.test(line) ? 'user' : undefined
  const number = role && catalog.speakers.known.get(role)?.number
  return number ? { number, weight: TUNING.likelySpeaker } : undefined
}

export function understand(query: Query, catalog: Catalog): Question {
  const read = (line: string): Word[] => wordsOf(line, catalog.lexicon)
  const text = fold(ends(query.text))
  const lines = text.split('\n').filter((line) => line.trim())
  const last = lines.pop() ?? ''
  const { dates, rest } = findDates(last, query)
  const named = catalog.speakers.namedIn(last)
  const isName = (word: Word): boolean =>
    named.some(({ name }) => (/^[a-z]/.test(name) ? name.split(' ') : name).includes(word.text))
  const typed = query.typing ? unfinished(text, catalog) : undefined
  const meant = typed ? [] : mistypedIn(rest, catalog)
  const lastWords = read([rest.replace(PREAMBLE, ' '), ...meant].join(' '))
  const subject = lastWords.filter((word) => !isName(word))
  const phrase = FIRST_TO_LAST_WORD.exec(text)?.[0] ?? ''
  // 昨天 in an old record is another day, so it is found only as part of the exact phrase that someone searches for.
  const quotedDates = dates.flatMap((date) =>
    date.relative ? (query.unasked ? [] : [phrase]) : [date.text.replace(/^(?:in|during|of|since) /, '')],
  )
  const ownLines = lines.reverse().map(read)
  const earlier = (query.earlier ?? [])
    .slice(-MOST_EARLIER)
    .reverse()
    .map((message) => fold(ends(message)))
  const earlierLines = earlier.map(read)
  const isDirect = query.text.length <= OVERLONG && (named.length > 0 || asksToRecall(last))

  const clues = new Clues()
  // A word that only frames the question, such as 记得, finds nothing while there is something else to go on.
  const hasSubject = dates.length > 0 || subject.some((word) => word.telling > 0)
  const isLoose = (word: Word): boolean => isDirect && Boolean(query.unasked) && word.telling > TUNING.everydayEvidence
  const sought = subject.map((word) => (isLoose(word) ? loosely(word, catalog.postings) : word))
  clues.add(sought, 1, (word) => word.telling > 0 || !hasSubject)
  clues.add(lastWords.filter(isName), subject.length > 0 ? TUNING.speakerWord : 1, () => true)
  // What is volunteered must bear on the message itself or on what it points at. The rest only helps to choose.
  const pointedAt = POINTS_BACK.test(last) ? earlierLines.slice(0, EXCHANGE) : []
  const finds = (word: Word, back: number): boolean =>
    word.telling > 0 && (!query.unasked || back < ownLines.length + pointedAt.length)
  clues.addEarlier([...ownLines, ...earlierLines], finds)
  const dateWords = dates.flatMap((date) => read(date.text))
  clues.addDates(dateWords, quotedDates.length > 0)
  const onlyDate = dates.length > 0 && subject.every((word) => word.telling < 1)
  return {
    phrase,
    words: [...lastWords, ...ownLines.flat(), ...(typed ? [typed] : [])],
    earlierWords: earlierLines.flat(),
    pointedAt: pointedAt.flat(),
    said: [phrase, ...meant, ...earlier.slice(0, pointedAt.length)].join('\n'),
    clues: clues.strongest(catalog, typed),
    dates,
    quotedDates,
    datesFind: onlyDate || !query.browsing,
    onlyDate,
    asksAboutDay: onlyDate && ASKS_ABOUT_DAY.test(last),
    speaker: speakerOf(last, named, catalog),
    asksWhen: ASKS_WHEN.test(last),
    aboutPast: ABOUT_PAST.test(last) || dates.some((date) => date.past),
    asksToRecall: isDirect,
    readsAround: isDirect || !query.unasked,
    isAwaited: Boolean(query.unasked),
    overlong: query.text.length > OVERLONG,
  }
}
