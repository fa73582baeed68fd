import { compilePattern } from '../lore/patterns.ts'
import { literally } from './rules.ts'

/** Entries were once all read as regular expressions, so one with these signs is still read both ways. */
const PATTERN_SIGNS = /[\\|[{*+?^$]|\.\.|\p{sc=Han}\./u
/** As patterns, A+ and [机密] would mask single characters everywhere. */
const ONLY_TEXT = /^(?:[A-Za-z][+*?]|\[[^\]\\-]*\])$/

const compile = (source: string): RegExp => compilePattern(source, /\\[pPu]\{/.test(source) ? 'giu' : 'gi')

function inEitherWidth(char: string): string {
  const half = char.normalize('NFKC')
  const full = half === ' ' ? '\u3000' : /^[!-~]$/.test(half) ? String.fromCharCode(half.charCodeAt(0) + 0xfee0) : char
  return `(?:${literally(half)}|${full})`
}

/** What one of the user's own entries matches: itself, or as `/…/` a regular expression, which may be refused. */
export function ownPatterns(entry: string): RegExp[] {
  const [, source] = /^\/(.+)\/[giu]*$/s.exec(entry) ?? []
  if (source) return [compile(source)]
  const text = new RegExp([...entry].map(inEitherWidth).join(''), 'gi')
  try {
    return PATTERN_SIGNS.test(entry) && !ONLY_TEXT.test(entry) ? [text, compile(entry)] : [text]
  } catch {
    return [text]
  }
}
