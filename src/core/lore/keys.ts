import { expandMacros, type MacroValues } from '../prompt/macros.ts'
import { simplified } from '../search/simplified.ts'
import { keyPattern } from './patterns.ts'
import type { LoreRule } from './rule.ts'

/** A text prepared for thousands of look-ups. */
export interface Scan {
  /** For patterns, which say exactly what they want. */
  written: string
  /** In simplified characters. */
  text: string
  lower: string
  /** Marks the hashes of its characters and adjacent pairs, which rules out most keys without a search. */
  marks: Uint8Array
}

export interface Key {
  source: string
  isPattern: boolean
  isIn(scan: Scan, macros: MacroValues): boolean
}

const MARKS = 1 << 16
/** A letter or digit of a script that puts spaces around its words. Korean joins particles on, so it is left out. */
const SPACED =
  /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{N}]/u

const isSpaced = (character = ''): boolean => SPACED.test(character)
const markOf = (first: number, second: number): number => (first * 251 + second) & (MARKS - 1)

export function prepare(said: string): Scan {
  const written = said.normalize()
  const text = simplified(written)
  const lower = text.toLowerCase()
  const marks = new Uint8Array(MARKS)
  for (let i = 0; i < lower.length; i++) {
    marks[markOf(0, lower.charCodeAt(i))] = 1
    marks[markOf(lower.charCodeAt(i), lower.charCodeAt(i + 1))] = 1
  }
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
  const markAt = (end: number): number => markOf(lower.charCodeAt(end - 1) || 0, lower.charCodeAt(end))
  const [head, tail] = [markAt(Math.min(1, lower.length - 1)), markAt(lower.length - 1)]
  return (scan) =>
    Boolean(scan.marks[head] && scan.marks[tail]) &&
    holdsWords(caseSensitive ? scan.text : scan.lower, needle, wholeWords)
}

function matcher(source: string, rule: LoreRule): (scan: Scan) => boolean {
  let pattern: RegExp | undefined
  try {
    pattern = keyPattern(source)
  } catch {
    return () => false
  }
  if (!pattern) return wordsMatcher(simplified(source.normalize()), rule)
  return ({ written }) => pattern.test(written)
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
