import { expect, test } from 'vitest'
import { checkPattern } from '../../../src/core/lore/patterns.ts'

test.each([
  '(a+)+$',
  '(a*)*b',
  '(a|a)*$',
  '(a|aa)+$',
  '(\\w+\\s?)+$',
  '(x+x+)+y',
  '(.*a){20}',
  '((ab)*)+$',
  '(\\d|\\w)+$',
  '^(([a-z])+.)+[A-Z]$',
  '(?:[一-龥]+)*。',
  '(a?){30}a{30}',
  '.*.*.*.*.*x',
  '(?=(a+)+$)',
  '(a{1,9})+$',
  '(\\w+\\w+ )+$',
])('%s is refused by name', (source) => {
  expect(() => checkPattern(source)).toThrow(`/${source}/ has overlapping repeats`)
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
  expect(checkPattern(source).source).toBe(source)
})

test('a malformed pattern is refused by name', () => {
  expect(() => checkPattern('(a')).toThrow('/(a/ is not a valid pattern')
})
