import { expect, test } from 'vitest'
import { triggeredLore } from '../../../src/core/lore/activate.ts'
import { constantLore } from '../../../src/core/lore/entries.ts'
import { create } from '../../../src/core/records/edit.ts'
import { withTimeLimit } from '../../../src/formats/time-limit.ts'

const entry = (id, keys, lore?, text = id) =>
  create({ kind: 'library', card: 'c', id, keys, lore, text }, { now: 0, zone: 'UTC' })
const trigger = (entries, messages, more = {}) =>
  triggeredLore(entries, {
    messages: [messages].flat(),
    messageCount: 1,
    budget: 2000,
    chains: true,
    alreadySent: () => false,
    macros: { char: '岚', user: 'Lin', seed: 's' },
    guard: withTimeLimit,
    ...more,
  })
const run = (...turn) => trigger(...turn).sent
const idsOf = (lore) => lore.map(({ record }) => record.id)
const fired = (...turn) => idsOf(run(...turn))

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
  const { sent, overBudget } = trigger(entries, 'k', { budget: 200 })
  expect([idsOf(sent), idsOf(overBudget)]).toEqual([['1', '3'], ['2']])
  expect(fired(entries, 'k', { budget: 200, alreadySent: (id) => id !== '2' })).toEqual(['2'])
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

test('a runaway pattern matches nothing and holds up no other, and is tried again later', () => {
  const entries = [
    entry('shape', ['/(a+)+$/']),
    entry('slow', ['/a*a*a*a*b!/']),
    entry('plain', ['cat']),
    entry('good', ['/c.t/']),
  ]
  const message = `b ${'a'.repeat(5000)}! cat`
  const { sent, tooSlow } = trigger(entries, message)
  expect([idsOf(sent), idsOf(tooSlow)]).toEqual([
    ['good', 'plain'],
    ['shape', 'slow'],
  ])
  const later = Array.from({ length: 21 }, () => trigger(entries, 'aa').tooSlow.length)
  expect(later).toEqual([...Array(20).fill(2), 0])
  expect(fired(entries, 'aa')).toEqual(['shape'])
})

test('patterns that only together outlast the time limit all count', () => {
  const entries = Array.from({ length: 5000 }, (_, n) => entry(`${n}`, [`/{{user}}|塔${n}号/`]))
  let tested = 0
  const macros = {
    ...{ char: '岚', seed: 's' },
    // Stands for the limit, which stops whichever pattern is running.
    get user() {
      if (++tested % 700 === 0) throw new Error('Timed out')
      return 'Lin'
    },
  }
  const { sent, tooSlow } = trigger(entries, 'Lin', { macros, budget: 1e6, guard: (work) => work() })
  expect([sent.length, tooSlow.length, tested]).toEqual([5000, 0, 5007])
})

test('imported lore chains unless it or its book says not to', () => {
  const chain = (original) => [entry('a', ['start'], { original }, 'bell'), entry('b', ['bell'])]
  expect(fired(chain({}), 'start')).toEqual(['a', 'b'])
  expect(fired(chain({}), 'start', { chains: false })).toEqual(['a'])
  expect(fired(chain({ extensions: { prevent_recursion: true } }), 'start')).toEqual(['a'])
})

test('a chain stops at the budget, and saying the same again takes it no further', () => {
  const entries = [1, 2, 3, 4].map((n) => entry(`${n}`, [`塔${n}`], { original: {} }, `${'字'.repeat(90)}塔${n + 1}`))
  const { sent, overBudget } = trigger(entries, '塔1', { budget: 200 })
  expect([idsOf(sent), idsOf(overBudget)]).toEqual([['1', '2'], ['3']])
  const later = { budget: 200, alreadySent: (id) => id < '3' }
  expect([fired(entries, '塔1', later), fired(entries, '塔3', later)]).toEqual([[], ['3', '4']])
})

test('in a group the highest entry that overrides wins, and otherwise weights decide', () => {
  const member = (id, order, extensions) => entry(id, ['k'], { group: 'g', order, original: { extensions } })
  const drawn = [member('light', 9, { group_weight: 10 }), member('heavy', 9, { group_weight: 90 })]
  const overriding = [member('low', 1, { group_override: true }), member('high', 2, { group_override: true })]
  const wins = (entries) => Array.from({ length: 400 }, (_, n) => fired(entries, 'k', { messageCount: n }).join())
  expect(new Set(wins([...drawn, ...overriding]))).toEqual(new Set(['high']))
  expect(wins(drawn).filter((id) => id === 'heavy').length / 400).toBeCloseTo(0.9, 1)
})
