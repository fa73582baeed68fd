import bands from '../tables/common.json' with { type: 'json' }
import { isStopChar, stem } from '../word-lists.ts'

/** Zipf frequencies: 6 is once in a thousand words, and each step down is ten times rarer. */
const COMMONEST = 6
const UNLISTED = 3.25
const NUMERAL = /^[两二三四五六七八九十百千万几半]/
const PARTICLE = /[的得了过吗呢吧]$/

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
  if (zipf !== undefined) return (COMMONEST - zipf) / (COMMONEST - UNLISTED)
  // The segmenter's dictionary also holds phrases, such as 不知道 and 十分钟, which are no rarer than their core.
  const core = isStopChar(key.charCodeAt(0)) || NUMERAL.test(key) ? key.slice(1) : key.replace(PARTICLE, '')
  return core && core !== key ? surpriseOf(core) : 1
}
