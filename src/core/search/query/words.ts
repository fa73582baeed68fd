import type { Lexicon } from '../index/lexicon.ts'
import type { Postings } from '../index/postings.ts'
import { scan, segment } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { isEveryday, isFraming, isStopChar, STOP_WORDS, stem } from '../word-lists.ts'
import { surpriseOf } from './surprise.ts'
import { TOPIC_OF, TOPICS_NAMED } from './topics.ts'

/** One thing to look for. */
export interface Part {
  term: number
  weight: number
  /** Holding it makes a record a match. Other parts only add to records that match anyway. */
  finds: boolean
  /** The share of its word that a record has when it holds this. */
  share: number
  isTopic?: boolean
}

/** A word of a query. */
export interface Word {
  text: string
  /** The term that best stands for it. */
  term: number
  parts: Part[]
  /** How much it tells about the subject, whatever the store holds: 1 for 豆腐, little for 今天. */
  telling: number
  /** What it is worth as a reason to bring up a record that holds it, from 0 to 1. */
  evidence: number
}

/** The share of a word that a record has when it holds the 猫 of 橘猫, or a cat for 宠物. */
const NEARLY = 0.6

const isStop = (word: string): boolean =>
  STOP_WORDS.has(word) || [...word].every((char) => isStopChar(char.charCodeAt(0)))

/** The dictionary glues grammar to some words, as in 我家, 我想 and 买了. */
const GLUED = /^([我你他她很不也都太]?)(.+?)([的得了着过吗呢吧]?)$/

function weigh(key: string): Pick<Word, 'telling' | 'evidence'> & { weight: number } {
  if (isFraming(key)) return { weight: TUNING.framing, telling: 0, evidence: 0 }
  const { everyday, everydayEvidence, common, singleTelling, singleEvidence } = TUNING
  if (isEveryday(key) || /^\d{1,2}$/.test(key))
    return { weight: everyday, telling: everydayEvidence, evidence: everydayEvidence }
  const surprise = surpriseOf(key)
  const weight = common + (1 - common) * surprise
  return key.length === 1 && !TOPIC_OF.has(key)
    ? { weight, telling: singleTelling, evidence: surprise * singleEvidence }
    : { weight, telling: 1, evidence: surprise }
}

function topicParts(key: string): Part[] {
  const named = TOPICS_NAMED.get(key)
  if (named) {
    const weight = named.length > 1 ? TUNING.pastime : TUNING.namedTopic
    return named.map((term) => ({ term, weight, finds: true, share: NEARLY, isTopic: true }))
  }
  const term = TOPIC_OF.get(key)
  return term ? [{ term, weight: TUNING.topic, finds: false, share: 0, isTopic: true }] : []
}

function spacedWord(text: string, lexicon: Lexicon): Word {
  const key = stem(text)
  const { weight, telling, evidence } = weigh(key)
  const whole = { term: lexicon.word(text), weight, finds: true, share: 1 }
  return { text, term: whole.term, telling, evidence, parts: [whole, ...topicParts(key)] }
}

/** `inName` when other lone characters stand beside it: together they are likely a name that the dictionary lacks. */
function unspacedWord(text: string, inName: boolean, lexicon: Lexicon): Word {
  const core = text.length === 2 ? (GLUED.exec(text)?.[2] ?? text) : text
  const { weight, telling, evidence } = weigh(isFraming(text) || isEveryday(text) ? text : core)
  const parts: Part[] = []
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    const char = text[i] as string
    if (!isStopChar(code)) {
      const isWord = core === char
      const isThing = TOPIC_OF.has(char)
      parts.push({
        term: lexicon.pair(code, 0),
        weight: weight * (isWord ? TUNING.single : TUNING.piece),
        finds: isThing || (isWord && !inName),
        share: isWord ? 1 : isThing ? NEARLY : 0,
      })
      parts.push(...topicParts(char))
    }
    if (i + 1 === text.length) break
    const term = lexicon.pair(code, text.charCodeAt(i + 1))
    parts.push({ term, weight, finds: true, share: 1 / (text.length - 1) }, ...topicParts(text.slice(i, i + 2)))
  }
  return { text, term: lexicon.pair(core.charCodeAt(0), core.charCodeAt(1) || 0), telling, evidence, parts }
}

/** A character of more records than this would only find them all. */
const MOST_LOOSE = 400

/** The same word, found by any one of its characters: the 邝 of 老邝. */
export const loosely = (word: Word, postings: Postings): Word => ({
  ...word,
  parts: word.parts.map((part) =>
    part.isTopic || postings.count(part.term) > MOST_LOOSE ? part : { ...part, finds: true },
  ),
})

/** The pair of characters across two words, which rewards their standing together. */
function bridge(left: string, right: string, lexicon: Lexicon): Word {
  const text = left.slice(-1) + right[0]
  const term = lexicon.pair(text.charCodeAt(0), text.charCodeAt(1))
  const isName = isLone(left) && isLone(right)
  const joins = !isStop(left) && !isStop(right)
  const part = { term, weight: isName ? 1 : TUNING.bridge, finds: isName, share: joins ? 1 : 0 }
  return {
    text,
    term,
    telling: isName ? TUNING.singleTelling : 0,
    evidence: joins ? TUNING.bridgeEvidence : 0,
    parts: [part],
  }
}

const isLone = (word = ''): boolean => word.length === 1 && !isStop(word) && !isFraming(word)

/**
 * The words of folded text, without stop words. Records are indexed by characters and pairs, which is fast and misses
 * nothing; only a query is worth the dictionary's time.
 */
export function wordsOf(text: string, lexicon: Lexicon): Word[] {
  const words: Word[] = []
  scan(text, {
    word(word) {
      if (!STOP_WORDS.has(word)) words.push(spacedWord(word, lexicon))
    },
    run(_, from, to) {
      const segments = segment(text.slice(from, to))
      for (const [i, word] of segments.entries()) {
        const next = segments[i + 1]
        if (!isStop(word))
          words.push(unspacedWord(word, isLone(word) && (isLone(segments[i - 1]) || isLone(next)), lexicon))
        if (next && !(isStop(word) && isStop(next))) words.push(bridge(word, next, lexicon))
      }
    },
  })
  return words
}
