import { expect, test } from 'vitest'
import { expandMacros } from '../../../src/core/prompt/macros.ts'

const values = { char: '岚', user: 'Lin $& {{char}}', seed: 'a', original: 'base' }
const moment = { now: Date.UTC(2027, 0, 2, 17, 5), zone: 'Asia/Shanghai' }

test.each([
  ['{{Char}}/<BOT>/<char>/{{ char }}', '岚/岚/岚/岚'],
  ['{{user}}, <USER>', 'Lin $& {{char}}, Lin $& {{char}}'],
  ['{{original}}!', 'base!'],
  ['a{{// note}}b{{comment: x}}c{{hidden_key:y}}', 'abc'],
  ['a\n{{trim}}\nb{{newline}}c', 'ab\nc'],
  ['{{reverse:{{char}}😀a}}', 'a😀岚'],
  ['{{random:a\\,b}} {{pick::x,y::x,y}} {{roll::2d1+3}} {{roll d1}}', 'a,b x,y 5 1'],
  ['{{{char}}} {{ {{char}}', '{岚} {{ 岚'],
  ['{{time}} on {{date}}', 'the present time on today'],
  ['现在是{{time}}', '现在是此刻'],
])('%j', (text, expanded) => {
  expect(expandMacros(text, values)).toBe(expanded)
})

test.each(['{{.Name}}', '{{getvar::mood}}', '{{}}', '{{{x}}}', '}}{{', '{{constructor}}', '{{roll:9999d6}}'])(
  '%s stays',
  (text) => {
    expect(expandMacros(text, values)).toBe(text)
  },
)

test('with a moment, the clock is real and local', () => {
  expect(expandMacros('{{date}} {{time}} {{weekday}}', { ...values, moment })).toBe('2027-01-03 01:05 Sunday')
})

test('random values are fixed by the seed, and differ between seeds and places', () => {
  const drawn = (seed) => expandMacros('{{random:a,b}}{{random::a::b}}', { ...values, seed })
  expect(drawn('x')).toBe(drawn('x'))
  expect(new Set(Array.from({ length: 50 }, (_, seed) => drawn(`${seed}`)))).toEqual(new Set(['aa', 'ab', 'ba', 'bb']))
})

test('endless nesting comes back as it is', () => {
  const text = '{{x'.repeat(200_000) + '}}'.repeat(200_000)
  expect(expandMacros(text, values) === text).toBe(true)
})
