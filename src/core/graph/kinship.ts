import { fold, scan, segmenter } from '../search/text.ts'
import { isEveryday, isFraming, isStopChar, STOP_WORDS, stem } from '../search/word-lists.ts'

/** A word is rare while no more stars than this hold it. */
const RARE = 4

/** A spaced word's stem, or two characters packed into a number. */
type Term = string | number

function hold<Key>(holders: Map<Key, number[]>, key: Key, star: number, most = Number.POSITIVE_INFINITY): void {
  const stars = holders.get(key)
  if (!stars) holders.set(key, [star])
  else if (stars.length <= most && stars.at(-1) !== star) stars.push(star)
}

/** The dictionary is slow, so it is asked only about the few pairs of characters that would make a link. */
function isTelling(term: Term): boolean {
  const word = typeof term === 'string' ? term : String.fromCharCode(term >>> 16, term & 0xffff)
  if (STOP_WORDS.has(word) || isEveryday(word) || isFraming(word)) return false
  return typeof term === 'string' || segmenter.segment(word).containing(0)?.segment === word
}

function holdersOfTerms(texts: string[]): Map<Term, number[]> {
  const holders = new Map<Term, number[]>()
  const stems = new Map<string, string>()
  for (const [star, text] of texts.entries()) {
    scan(fold(text), {
      word(word) {
        if (word.length < 4 || STOP_WORDS.has(word) || /^\d+$/.test(word)) return
        if (!stems.has(word)) stems.set(word, stem(word))
        hold(holders, stems.get(word) as string, star, RARE)
      },
      run(run, from, to) {
        for (let i = from + 1; i < to; i++) {
          const first = run.charCodeAt(i - 1)
          const second = run.charCodeAt(i)
          if (!isStopChar(first) && !isStopChar(second)) hold(holders, (first << 16) | second, star, RARE)
        }
      },
    })
  }
  return holders
}

/**
 * Pairs of stars that share an entity or a rare word, the rarest first. Those that share one are chained, each to the
 * one before, and a star reaches back by one word at most, so links grow in step with stars.
 */
export function kinship(texts: string[], entities: string[][]): [number, number][] {
  const links: { a: number; b: number; holders: number }[] = []
  const named = new Map<string, number[]>()
  for (const [star, names] of entities.entries()) for (const name of names) hold(named, name, star)
  for (const stars of named.values()) {
    for (let i = 1; i < stars.length; i++) {
      links.push({ a: stars[i - 1] as number, b: stars[i] as number, holders: stars.length })
    }
  }

  const hasWord = new Uint8Array(texts.length)
  for (const [term, stars] of holdersOfTerms(texts)) {
    if (stars.length > RARE || stars.every((star, i) => i === 0 || hasWord[star]) || !isTelling(term)) continue
    for (const [i, b] of stars.entries()) {
      if (i > 0 && !hasWord[b]) links.push({ a: stars[i - 1] as number, b, holders: stars.length })
      if (i > 0) hasWord[b] = 1
    }
  }

  const seen = new Set<number>()
  return links
    .sort((one, other) => one.holders - other.holders)
    .filter(({ a, b }) => seen.size < seen.add(a * texts.length + b).size)
    .map(({ a, b }) => [a, b])
}
