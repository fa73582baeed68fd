import { expect, test } from 'vitest'
import { compilePattern } from '../../../src/core/lore/patterns.ts'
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
