import { expect, test } from 'vitest'
import { clarity, isLasting, review, strengthOf, withImportance } from '../../../src/core/memory/fading.ts'
import { create } from '../../../src/core/records/edit.ts'
import { resolveSettings } from '../../../src/core/records/settings.ts'
import { DAY, HOUR } from '../../../src/core/time.ts'

const { fadeThreshold } = resolveSettings({})
const memory = (fields) => create({ kind: 'memory', card: 'c', text: 'x', ...fields }, { now: 0, zone: 'UTC' })

test('clarity is exp(-days / strength), and 1 when pinned or dated ahead of the clock', () => {
  expect(clarity(memory({ strength: 10 }), 20 * DAY)).toBeCloseTo(Math.exp(-2))
  expect([clarity(memory({ pinned: true }), 9000 * DAY), clarity(memory({}), -DAY)]).toEqual([1, 1])
})

test('trivia fades in weeks, and what matters lasts two years unreviewed', () => {
  expect(clarity(memory({ importance: 1 }), 21 * DAY)).toBeLessThan(fadeThreshold)
  expect(clarity(memory({ importance: 4 }), 730 * DAY)).toBeGreaterThan(fadeThreshold)
})

test('a preference or a lesson outlasts an event of the same importance', () => {
  const isCurrent = (type) => clarity(memory({ type, importance: 3 }), 365 * DAY) > fadeThreshold
  expect(['preference', 'lesson', 'fact', 'moment'].map(isCurrent)).toEqual([true, true, false, false])
})

test('a review gives more the further the memory had faded', () => {
  const held = memory({ strength: 10 })
  expect(review(held, 0).strength).toBe(10)
  expect(review(held, 30 * DAY).strength).toBeGreaterThan(review(held, 2 * DAY).strength)
})

test('being recalled all day for months does not make trivia permanent', () => {
  let held = memory({ importance: 1 })
  for (let now = 0; now < 90 * DAY; now += HOUR) held = { ...held, ...review(held, now, 'weak') }
  expect(held.reviews).toHaveLength(20)
  expect(clarity(held, (90 + 180) * DAY)).toBeLessThan(fadeThreshold)
})

test('raising importance strengthens a memory that was already reviewed', () => {
  const held = memory({ importance: 1, strength: 12 })
  expect(strengthOf({ ...held, ...withImportance(held, 4) })).toBe(800)
})

test.each([
  ...['我对花生过敏', '我叫林晚舟', '对方的妹妹叫林月', '对方有一个女儿', '我难过的时候别讲道理', '对方有哮喘'],
  ...['My name is Lin', "The user's sister is called Yue", 'Lin has a younger brother', 'When I am sad, just listen'],
])('%s does not fade until its importance is lowered', (text) => {
  expect([4, 3, 2].map((importance) => clarity(memory({ text, importance }), 9000 * DAY) === 1)).toEqual([
    true,
    true,
    false,
  ])
})

test.each(['我叫了外卖', '妈妈叫我回家吃饭', '新来的师妹叫小满', 'Lin has a song stuck in her head'])(
  '%s fades',
  (text) => expect(isLasting(memory({ text }))).toBe(false),
)

test('what is vital or comes round each year lasts, whatever its words', () => {
  const fields = [{ importance: 5 }, { due: '2027-03-22', repeats: 'yearly' }, { importance: 4, due: '2027-03-22' }]
  expect(fields.map((each) => isLasting(memory(each)))).toEqual([true, true, false])
})
