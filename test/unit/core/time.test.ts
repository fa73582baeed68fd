import { expect, test } from 'vitest'
import { iso, localDay, localTime, startOfDay } from '../../../src/core/time.ts'

test.each([
  ['2027-01-01T16:30:00Z', 'Asia/Shanghai', '2027-01-02 00:30'],
  ['2027-01-01T03:00:00Z', 'America/St_Johns', '2026-12-31 23:30'],
  ['2027-03-28T00:59:00Z', 'Europe/Paris', '2027-03-28 01:59'],
  ['2027-03-28T01:00:00Z', 'Europe/Paris', '2027-03-28 03:00'],
  ['2027-06-01T12:00:00Z', 'UTC', '2027-06-01 12:00'],
])('%s in %s is %s', (at, zone, local) => {
  expect(`${localDay(Date.parse(at), zone)} ${localTime(Date.parse(at), zone)}`).toBe(local)
})

test('a day starts at local midnight, also around a change of clocks', () => {
  expect(['2027-03-28', '2027-03-29'].map((day) => iso(startOfDay(day, 'Europe/Paris')))).toEqual([
    '2027-03-27T23:00:00.000Z',
    '2027-03-28T22:00:00.000Z',
  ])
})
