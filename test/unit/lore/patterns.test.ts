import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileKey, prepare } from '../../../src/core/lore/keys.ts'
import { compilePattern, keyPattern, neededWords } from '../../../src/core/lore/patterns.ts'
import { vetPattern } from '../../../src/formats/time-limit.ts'

test.each([
  '(a+)+$',
  '(a*)*b',
  '(a|a)*$',
  '(a|aa)+$',
  '(\\w+\\s?)+$',
  '(x+x+)+y',
  '(.*a){20}b',
  '((ab)*)+$',
  '(\\d|\\w)+$',
  '^(([a-z])+.)+[A-Z]$',
  '(?:[一-龥]+)*。',
  '(a?){40}a{40}',
  '.*.*.*.*.*x',
  '(?=(a+)+$)',
  '(a{1,9})+$',
  '(\\w+\\w+ )+$',
])('%s is refused by name', (source) => {
  expect(() => vetPattern(compilePattern(source))).toThrow(`/${source}/ is too slow`)
})

test.each([
  '\\b(?:cat|cow)s?\\b',
  '(cat|cow)+',
  '钟.*楼.*夜',
  '(\\w+\\s+)+end',
  '\\w+(\\.\\w+)*@\\w+',
  '(\\d{1,3}\\.){3}\\d{1,3}',
  '(哈)+',
  '(?:\\d{4}[ -]?){4}',
  '[(+*]+\\(+',
  '(?<x>a)\\k<x>',
  '\\w+\\s+\\w+\\s+\\w+\\s+\\w+\\s+\\w+',
  'a{,}]',
  '(very |really )*good',
])('%s is accepted', (source) => {
  expect(() => vetPattern(compilePattern(source))).not.toThrow()
})

test('a malformed pattern is refused by name', () => {
  expect(() => compilePattern('(a')).toThrow('/(a/ is not a valid pattern')
})

test.each([
  ['\\b(?:old )?towers?\\b', ['tower']],
  ['(青丘|狐族)', ['青丘', '狐族']],
  ['\\u4e00号|[ab]+', ['号', '']],
])('%s needs one of %j', (source, words) => expect(neededWords(compilePattern(source))).toEqual(words))

test('ruling a pattern out by its words never loses a match', () => {
  const pieces = String.raw`a b B ab 龍 龙 1 . | ? * + ^ ( ) (?: (?! (?<= (?<a> [ ] [^ {0} {1,2} { } \b \w \x61 \u0062 \1 \k<a> \( \] \\ \p{L}`
  const of = (items, maxLength) => fc.array(fc.constantFrom(...items), { maxLength }).map((some) => some.join(''))
  const holds = (source, flags, text) => {
    const key = `/${source}/${flags}`
    let pattern: RegExp | undefined
    try {
      pattern = keyPattern(key)
    } catch {}
    return !pattern?.test(text) || compileKey(key, {}).isIn(prepare(text), { char: '', user: '', seed: '' })
  }
  const inputs = [of(pieces.split(' '), 7), fc.constantFrom('', 'i', 'iu'), of([...'abB龍龙1 (]{}'], 8)] as const
  fc.assert(fc.property(...inputs, holds), { seed: 3, numRuns: 20_000 })
})
