import type { Catalog } from '../index/catalog.ts'
import { type Clue, Clues } from '../rank/clues.ts'
import { fold } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { type DateMention, findDates } from './dates.ts'
import type { Query } from './query.ts'
import { type Word, wordsOf } from './words.ts'

/** What a query asks for, in the index's terms. */
export interface Question {
  /** The query's text, folded, without the punctuation around it. Empty when it holds no word at all. */
  phrase: string
  /** Of the query's own text, and of the conversation before it. */
  words: Word[]
  earlierWords: Word[]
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
  asksName: boolean
  aboutPast: boolean
  /** It asks about the user, about someone who spoke, or what is remembered. */
  asksToRecall: boolean
  /** A pasted text, of which only the beginning and the end were read. */
  overlong: boolean
}

/** Characters read from each end of a long message, where people put what they want. */
const END = 600
const OVERLONG = 10_000
const MOST_EARLIER = 12
/** The commonest ways to finish a word. The next letter brings the rest within reach. */
const MOST_ENDINGS = 200

const ASKS_WHEN =
  /\bwhen\b|how long|(?:what|which) (?:year|month|day|date|time)|什么时候|啥时候|哪天|哪一?年|几月|几号|多久/
const ASKS_NAME =
  /\b(?:where|who|which|names?|called|titles?)\b|\bwhat (?:\w+ )?(?:book|movie|song|game|band|cit[yi]|countr|place)|名字|叫什么|哪[本部首]/
const ASKS_ABOUT_DAY =
  /(?:聊|说|讲|谈|做|干|发生|忙)[^，。,.]{0,4}(?:什么|啥|哪些)|(?:什么|啥)(?:事|安排|计划|日子)|记得|\bwhat\b.{0,40}\b(?:talk|say|said|tell|told|discuss|chat|did|happen|plan|due)|\bwhat did|\bremember\b/
const ABOUT_PAST =
  /\b(?:used? to|before|previous(?:ly)?|former(?:ly)?|originally|earlier|back then|at first|in the past|ago|(?:my|his|her|our|the) old)\b|以前|之前|从前|原来|原先|原本|曾经|过去|当初|当时|那时|最初|最早|早先|小时候|上一[个份任家]/
const ABOUT_SELF =
  /(?<![帮给替教诉])我(?![们该要能应可])[^你，。,.]{0,8}(?:(?<!为)什么|哪|啥|谁|几|多[少大高]|来着)|记得|记不记|(?:说|聊|提|讲)过|\b(?:what|where|who|when|which|how old)\b[^,.]{0,20}\b(?:(?:do|did|am|was) i|my)\b|\byou (?:remember|recall)\b/
const I_SAID =
  /\bi (?:\w+ )?(?:said|say|told|tell|mention)|我[^你，。？,.?]{0,10}?(?:[和跟给对向]你|说过|提到|提过|告诉)/
const YOU_SAID =
  /\byou (?:\w+ )?(?:said|say|told|tell|mention|recommend|suggest)|你[^我，。？,.?]{0,10}?(?:[和跟给对向]我|说过|推荐|建议|告诉)/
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
  return parts[0] && { text: prefix, term: parts[0].term, telling: 1, parts }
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
  const lastWords = read(rest)
  const subject = lastWords.filter((word) => !isName(word))
  const phrase = FIRST_TO_LAST_WORD.exec(text)?.[0] ?? ''
  // 昨天 in an old record is another day, so it is found only as part of the exact phrase that someone searches for.
  const quotedDates = dates.flatMap((date) =>
    date.relative ? (query.unasked ? [] : [phrase]) : [date.text.replace(/^(?:in|during|of|since) /, '')],
  )
  const ownLines = lines.reverse().map(read)
  const earlierLines = (query.earlier ?? [])
    .slice(-MOST_EARLIER)
    .reverse()
    .map((message) => read(fold(ends(message))))
  const typed = query.typing ? unfinished(text, catalog) : undefined

  const clues = new Clues()
  // A word that only frames the question, such as 记得, finds nothing while there is something else to go on.
  const hasSubject = dates.length > 0 || subject.some((word) => word.telling > 0)
  clues.add(subject, 1, (word) => word.telling > 0 || !hasSubject)
  clues.add(lastWords.filter(isName), subject.length > 0 ? TUNING.speakerWord : 1, () => true)
  // What is volunteered must bear on the message itself, so the conversation before it only helps to choose.
  const finds = (word: Word, back: number): boolean => word.telling > 0 && (!query.unasked || back < ownLines.length)
  clues.addEarlier([...ownLines, ...earlierLines], finds)
  const dateWords = dates.flatMap((date) => read(date.text))
  clues.addDates(dateWords, quotedDates.length > 0)
  const onlyDate = dates.length > 0 && subject.every((word) => word.telling < 1)
  return {
    phrase,
    words: [...lastWords, ...ownLines.flat(), ...(typed ? [typed] : [])],
    earlierWords: earlierLines.flat(),
    clues: clues.strongest(catalog, typed),
    dates,
    quotedDates,
    datesFind: onlyDate || !query.browsing,
    onlyDate,
    asksAboutDay: onlyDate && ASKS_ABOUT_DAY.test(last),
    speaker: speakerOf(last, named, catalog),
    asksWhen: ASKS_WHEN.test(last),
    asksName: ASKS_NAME.test(last),
    aboutPast: ABOUT_PAST.test(last) || dates.some((date) => date.past),
    asksToRecall: query.text.length <= OVERLONG && (named.length > 0 || ABOUT_SELF.test(last)),
    overlong: query.text.length > OVERLONG,
  }
}
