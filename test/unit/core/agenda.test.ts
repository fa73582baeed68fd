import { expect, test } from 'vitest'
import { translator } from '../../../src/core/language.ts'
import { agenda } from '../../../src/core/memory/agenda.ts'
import { nextOccurrence } from '../../../src/core/memory/occurrences.ts'
import { repeatLabel } from '../../../src/core/records/labels.ts'
import { DAY, iso } from '../../../src/core/time.ts'
import { apply, NOW, shelfOf } from '../../support/shelf.ts'

/** It is 20:00 on 2027-01-10. */
const itemsOf = (shelf) =>
  agenda(shelf, { now: NOW, zone: 'Asia/Shanghai' }).map(({ memory, day, stage }) => `${memory.text} ${day} ${stage}`)
const LONG_AGO = iso(NOW - 150 * DAY)

test('what is due, just past or near, the most pressing first, however faded', () => {
  const shelf = shelfOf(
    { text: 'far', due: '2027-01-14' },
    { text: 'near', due: '2027-01-13' },
    { text: 'faded', due: '2027-01-10', importance: 1, at: LONG_AGO },
    { text: 'later', due: '2027-01-10', time: '20:01' },
    { text: 'pills', due: '2027-01-10', time: '20:00' },
    { text: 'birthday', due: '1999-01-09', repeats: 'yearly' },
    { text: 'awaited', due: '2026-12-20', at: LONG_AGO },
    { text: 'told afterwards', due: '2026-12-20' },
    { text: 'old', due: '2026-12-01', at: LONG_AGO },
  )
  expect(itemsOf(shelf)).toEqual([
    ...['pills 2027-01-10 now', 'faded 2027-01-10 today', 'later 2027-01-10 today'],
    ...['birthday 2027-01-09 past', 'awaited 2026-12-20 past', 'near 2027-01-13 near'],
  ])
})

test('nothing falls due that is of a story, replaced, forgotten, silenced, moved or erased', () => {
  const due = '2027-01-10'
  const shelf = shelfOf(
    ...[
      { story: true },
      { id: 'old' },
      { deleted: LONG_AGO },
      { text: 'See Wen' },
      { id: 'moved' },
      { id: 'erased' },
    ].map((fields) => ({ due, ...fields })),
    { supersedes: ['old'] },
    { subject: 'Wen', deleted: LONG_AGO },
  )
  expect(itemsOf(shelf)).toHaveLength(2)
  apply(shelf, [{ id: 'moved', patch: { due: '2027-05-01' } }])
  shelf.remove('erased')
  expect(itemsOf(shelf)).toEqual([])
})

test.each([
  ['29 February in a common year', 'yearly', '2000-02-29', '2027-01-01', '2027-02-28'],
  ['29 February in a leap year', 'yearly', '2000-02-29', '2027-03-01', '2028-02-29'],
  ['the mid-autumn festival', 'lunar', '2025-10-06', '2027-01-01', '2027-09-15'],
  ['the new year that Intl has a day late', 'lunar', '2026-02-17', '2027-01-01', '2027-02-06'],
  ['a 30th in a short month', 'lunar', '2024-02-09', '2027-01-01', '2027-02-05'],
  ['a leap month in a year without it', 'lunar', '2025-07-25', '2026-01-01', '2026-07-14'],
  ['a leap month in a year with it', 'lunar', '2017-07-23', '2025-01-01', '2025-07-25'],
  ['an ordinary month, once in a year that doubles it', 'lunar', '2024-07-06', '2025-06-26', '2026-07-14'],
  ['a day before the lunar tables begin', 'lunar', '1800-01-01', '2027-01-01', undefined],
])('%s', (_, repeats, due, from, next) => expect(nextOccurrence({ due, repeats }, from)).toBe(next))

test('a lunar date is named as people say it', () => {
  const label = (due) => repeatLabel({ due, repeats: 'lunar' }, translator('zh'))
  expect(['2025-10-06', '2025-07-25', '2024-02-09'].map(label)).toEqual([
    '每年农历八月十五',
    '每年农历闰六月初一',
    '每年农历腊月三十',
  ])
})
