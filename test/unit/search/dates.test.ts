import { expect, test } from 'vitest'
import { findDates } from '../../../src/core/search/query/dates.ts'
import { DAY, iso } from '../../../src/core/time.ts'
import { found, MOMENT, memory, record, search, shelve, UNASKED } from './support.ts'

const day = (number) => iso(number * DAY).slice(0, 10)

test.each([
  ['昨天', '2027-03-16'],
  ['大前天', '2027-03-14'],
  ['昨晚', '2027-03-16'],
  ['上周三', '2027-03-10'],
  ['周五', '2027-03-12'],
  ['这个星期天', '2027-03-21'],
  ['上周末', '2027-03-13', '2027-03-14'],
  ['上周', '2027-03-08', '2027-03-14'],
  ['上个月', '2027-02-01', '2027-02-28'],
  ['上个月十五号', '2027-02-15'],
  ['三天前', '2027-03-14'],
  ['两个月前', '2027-01-01', '2027-01-31'],
  ['去年', '2026-01-01', '2026-12-31'],
  ['去年五月', '2026-05-01', '2026-05-31'],
  ['去年夏天', '2026-06-01', '2026-08-31'],
  ['5月2日', '2026-05-02'],
  ['十二月二十五号', '2026-12-25'],
  ['2023年5月2号', '2023-05-02'],
  ['在2024-02-29那天', '2024-02-29'],
  ['yesterday', '2027-03-16'],
  ['the day before yesterday', '2027-03-15'],
  ['last night', '2027-03-16'],
  ['last monday', '2027-03-15'],
  ['last wednesday', '2027-03-10'],
  ['last may', '2026-05-01', '2026-05-31'],
  ['last march', '2026-03-01', '2026-03-31'],
  ['two weeks ago', '2027-03-01', '2027-03-07'],
  ['in january', '2027-01-01', '2027-01-31'],
  ['october 13, 2023', '2023-10-13'],
  ['on the 3rd of june 2022', '2022-06-03'],
  ['summer 2023', '2023-06-01', '2023-08-31'],
])('%s', (text, first, last = first) => {
  const spans = findDates(text, MOMENT).dates.map(({ spans: [[from, to]] }) => [day(from), day(to - 1)])
  expect(spans).toEqual([[first, last]])
})

test.each(['you may march on', '以前天天跑步', '然后天黑了', 'port 2023', '13月40日', '一周三次', '2月31日'])(
  '%s holds no date',
  (text) => {
    expect(findDates(text, MOMENT).dates).toEqual([])
  },
)

const said = (id, text, at) => record('message', id, text, { at })
const shelf = shelve([
  said('late', '吃了火锅', '2027-03-16T15:30:00.000Z'),
  said('early', '赶上了早班车', '2027-03-15T16:30:00.000Z'),
  said('today', '睡不着', '2027-03-16T16:30:00.000Z'),
  said('old', '昨天聊到火锅', '2023-05-02T04:00:00.000Z'),
  record('diary', 'diary', '平静', { day: '2027-03-16', at: '2027-03-17T01:00:00.000Z' }),
  memory('due', '去看牙', { due: '2027-03-18' }),
  memory('birthday', '生日是5月2日'),
  memory('other', '5月9日考了2门'),
])

test("a question of only a date finds that day's records, by the user's clock", () => {
  for (const text of ['昨天我们聊了什么', 'What did we talk about yesterday?']) {
    expect(found(shelf, text).sort()).toEqual(['diary', 'early', 'late'])
    expect(found(shelf, text, UNASKED).sort()).toEqual(['diary', 'early', 'late'])
  }
  expect(found(shelf, '昨天我们聊了什么', { zone: 'UTC' }).sort()).toEqual(['diary', 'late', 'today'])
  expect(search(shelf, '昨天我们聊了什么')[0].words).toEqual([])
  expect(found(shelf, '明天有什么安排', UNASKED)).toEqual(['due'])
})

test('a date chooses among records with the same words', () => {
  expect(found(shelf, '昨天的火锅')[0]).toBe('late')
  expect(found(shelf, '2023年的火锅')[0]).toBe('old')
})

test('a date without a year finds any year, and the records that quote it', () => {
  expect(found(shelf, '5月2日').sort()).toEqual(['birthday', 'old'])
})

test('a day mentioned in passing brings nothing', () => {
  expect(found(shelf, '今天天气不错', UNASKED)).toEqual([])
  expect(found(shelf, '今天想吃火锅').sort()).toEqual(['late', 'old'])
})

test('an exact phrase with a relative date in it finds the record that holds it', () => {
  expect(found(shelf, '昨天聊到')).toContain('old')
})
