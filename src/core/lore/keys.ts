import { expandMacros, type MacroValues } from '../prompt/macros.ts'
import { simplified } from '../search/simplified.ts'
import { keyPattern, neededWords } from './patterns.ts'
import type { LoreRule } from './rule.ts'

/** A text prepared for thousands of look-ups. */
export interface Scan {
  /** For patterns, which say exactly what they want. */
  written: string
  /** In simplified characters. */
  text: string
  lower: string
  /** Marks the hashes of its runs of one, two and four characters, which rules out most keys without a search. */
  marks: Uint8Array
}

export interface Key {
  source: string
  isPattern: boolean
  isIn(scan: Scan, macros: MacroValues): boolean
}

const MARK_BITS = 19
/** A letter or digit of a script that puts spaces around its words. Korean joins particles on, so it is left out. */
const SPACED =
  /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{N}]/u

const isSpaced = (character = ''): boolean => SPACED.test(character)

function markOf(text: string, from: number, length: number): number {
  let hash = length
  for (let at = from; at < from + length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1)
  return hash >>> (32 - MARK_BITS)
}

/** False only if the text doesn't hold these words, which are in lower case. */
function mayHold({ marks }: Scan, words: string): boolean {
  const length = words.length >= 4 ? 4 : Math.min(2, words.length)
  for (let at = 0; length > 0 && at + length <= words.length; at++) if (!marks[markOf(words, at, length)]) return false
  return true
}

export function prepare(said: string): Scan {
  const written = said.normalize()
  const text = simplified(written)
  const lower = text.toLowerCase()
  const marks = new Uint8Array(2 ** MARK_BITS)
  for (const length of [1, 2, 4])
    for (let at = 0; at + length <= lower.length; at++) marks[markOf(lower, at, length)] = 1
  return { written, text, lower, marks }
}

/** In a spaced script, `wholeWords` keeps "art" from matching "party". */
export function holdsWords(text: string, words: string, wholeWords = true): boolean {
  const splitsWord = (at: number): boolean => wholeWords && isSpaced(text[at - 1]) && isSpaced(text[at])
  for (let at = words ? text.indexOf(words) : -1; at >= 0; at = text.indexOf(words, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + words.length)) return true
  }
  return false
}

function wordsMatcher(words: string, { caseSensitive, wholeWords = true }: LoreRule): (scan: Scan) => boolean {
  const lower = words.toLowerCase()
  const needle = caseSensitive ? words : lower
  return (scan) => mayHold(scan, lower) && holdsWords(caseSensitive ? scan.text : scan.lower, needle, wholeWords)
}

function matcher(source: string, rule: LoreRule): (scan: Scan) => boolean {
  let pattern: RegExp | undefined
  try {
    pattern = keyPattern(source)
  } catch {
    return () => false
  }
  if (!pattern) return wordsMatcher(simplified(source.normalize()), rule)
  // A pattern's first runs compile it, which for thousands takes longer than all the matching.
  const needed = neededWords(pattern).map((words) => simplified(words).toLowerCase())
  return (scan) => needed.some((words) => mayHold(scan, words)) && pattern.test(scan.written)
}

export function compileKey(source: string, rule: LoreRule): Key {
  const isPattern = source.startsWith('/')
  if (!/\{\{|</.test(source)) return { source, isPattern, isIn: matcher(source, rule) }
  let latest = { expanded: source, isIn: matcher(source, rule) }
  const isIn = (scan: Scan, macros: MacroValues): boolean => {
    const expanded = expandMacros(source, macros).trim()
    if (expanded !== latest.expanded) latest = { expanded, isIn: matcher(expanded, rule) }
    return latest.isIn(scan)
  }
  return { source, isPattern, isIn }
}
