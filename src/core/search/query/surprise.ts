import bands from '../tables/common.json' with { type: 'json' }
import { isStopChar, stem } from '../word-lists.ts'

/** Zipf frequencies: 6 is once in a thousand words, and each step down is ten times rarer. */
const COMMONEST = 6
const UNLISTED = 3.25
const NUMERAL = /^[两二三四五六七八九十百千万几半]/
const ENDING = /[的得了过吗呢吧在上下里来去出到起]$/

let frequencies: Map<string, number> | undefined

/**
 * How unlikely a stem or a Chinese word is in anyone's talk, from 0 for 时间 to 1 for 武功山. A store of a few hundred
 * memories cannot tell that by counting: there, 门口 is as rare as a name.
 */
export function surpriseOf(key: string): number {
  frequencies ??= new Map(
    bands.toReversed().flatMap(({ zipf, words }) => words.split(' ').map((word) => [stem(word), zipf] as const)),
  )
  const zipf = frequencies.get(key)
  const own = (COMMONEST - (zipf ?? UNLISTED)) / (COMMONEST - UNLISTED)
  // The segmenter's dictionary also holds phrases, such as 不知道, 站起来 and 十分钟, which are no rarer than their core.
  const startsWithGrammar = NUMERAL.test(key) || (zipf === undefined && isStopChar(key.charCodeAt(0)))
  const core = startsWithGrammar ? key.slice(1) : zipf === undefined ? key.replace(ENDING, '') : key
  return core && core !== key ? Math.min(own, surpriseOf(core)) : own
}
