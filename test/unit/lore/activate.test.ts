import { expect, test } from 'vitest'
import { constantLore, triggeredLore } from '../../../src/core/lore/activate.ts'
import { create } from '../../../src/core/records/edit.ts'
import { withTimeLimit } from '../../../src/formats/time-limit.ts'

const entry = (id, keys, lore?, text = id) =>
  create({ kind: 'library', card: 'c', id, keys, lore, text }, { now: 0, zone: 'UTC' })
const run = (entries, messages, more = {}) =>
  triggeredLore(entries, {
    messages: [messages].flat(),
    messageCount: 1,
    budget: 2000,
    alreadySent: () => false,
    macros: { char: '岚', user: 'Lin', seed: 's' },
    guard: withTimeLimit,
    ...more,
  })
const fired = (...turn) => run(...turn).map(({ record }) => record.id)

test.each([
  ['the party started', []],
  ['I like C++.', ['C++']],
  ['旧钟楼还在吗', ['钟楼']],
  ['我的猫病了', ['猫']],
  ['舊鐘樓還在嗎', ['钟楼']],
  ['有龙吗', ['龍']],
  ['喜欢art吗', ['art']],
  ['a party for ART', ['art']],
  ['artículo, ABC++', []],
])('%s fires %j', (message, keys) => {
  const entries = ['art', 'C++', '钟楼', '猫', '龍'].map((key) => entry(key, [key, '']))
  expect(run(entries, message).flatMap((lore) => lore.keys)).toEqual(keys)
})

test('case, whole words, macros, patterns and depth', () => {
  const entries = [
    entry('case', ['Rose'], { caseSensitive: true }),
    entry('part', ['ros'], { wholeWords: false }),
    entry('macro', ['{{user}}']),
    entry('pattern', ['/^LIN\\b/gim']),
    entry('shallow', ['far']),
    entry('deep', ['far'], { scanDepth: 3 }),
    entry('off', ['rose'], { disabled: true }),
    entry('bad', ['/(/']),
  ]
  for (const _ of [1, 2])
    expect(fired(entries, ['far', 'a rose', 'Lin (here)'])).toEqual(['deep', 'macro', 'part', 'pattern'])
})

test.each([
  ['k', ['none', 'not-all']],
  ['k a', ['any', 'not-all']],
  ['k a b', ['all', 'any']],
  ['a b', []],
])('secondary keys in %j', (message, ids) => {
  const entries = ['any', 'not-all', 'none', 'all'].map((logic) =>
    entry(logic, ['k'], { logic, secondaryKeys: ['a', 'b'] }),
  )
  expect(fired(entries, message)).toEqual(ids)
})

test('recursion ends on cycles and honours its limits, also through lore that was sent before', () => {
  const entries = [
    entry('a', ['start', 'loop'], { wakesOthers: true }, 'see {{hidden_key:bell}}'),
    entry('b', ['bell'], { wakesOthers: true }, 'loop tower'),
    entry('c', ['tower'], {}, 'cellar'),
    entry('d', ['cellar']),
    entry('e', ['bell'], { wokenBy: 'messages' }),
    entry('f', ['tower'], { wokenBy: 'lore' }),
  ]
  expect(fired(entries, 'start')).toEqual(['a', 'b', 'c', 'f'])
  expect(fired(entries, 'tower')).toEqual(['c'])
  expect(fired(entries, 'start', { alreadySent: (id) => id === 'a' })).toEqual(['b', 'c', 'f'])
})

test('over budget the lowest priority goes, then the lowest order, and the rest comes in order', () => {
  const rules = [{ order: 1, priority: 9 }, { order: 2 }, { order: 3 }]
  const entries = rules.map((rule) => entry(`${rule.order}`, ['k'], rule, '字'.repeat(100)))
  expect(fired(entries, 'k', { budget: 200 })).toEqual(['1', '3'])
})

test('constant lore joins the card without decorators, and is not sent again', () => {
  const entries = [
    entry('a', ['k'], { constant: true, order: 2 }),
    entry('b', [], { order: 1 }, '@@activate\n{{char}}'),
  ]
  expect(constantLore(entries).map((record) => record.text)).toEqual(['{{char}}', 'a'])
  expect(fired(entries, 'k')).toEqual([])
})

test('decorators, delay, chance and groups', () => {
  const entries = [
    entry('never', ['k'], {}, '@@unknown\n@@@dont_activate\nx'),
    entry('shown', ['k'], {}, '@@additional_keys a, b\n@@@dont_activate\n{{char}} here'),
    entry('excluded', ['k'], {}, '@@exclude_keys b\nx'),
    entry('late', [], { constant: true }, '@@activate_only_after 2\nlate'),
    entry('unlucky', ['k'], { probability: 0 }),
  ]
  expect(run(entries, 'k b').map((lore) => lore.text)).toEqual(['岚 here'])
  expect(fired(entries, 'k', { messageCount: 5 })).toEqual(['excluded', 'late'])
  expect(fired([entry('a', ['k'], { group: 'g' }), entry('b', ['k'], { group: 'g, h' })], 'k')).toHaveLength(1)
})

test('a runaway pattern matches nothing and holds up no other', () => {
  const entries = [
    entry('shape', ['/(a+)+$/']),
    entry('slow', ['/a*a*a*a*b/']),
    entry('plain', ['cat']),
    entry('good', ['/c.t/']),
  ]
  const message = `${'a'.repeat(5000)}! cat`
  expect(fired(entries, message)).toEqual(['good', 'plain'])
})
