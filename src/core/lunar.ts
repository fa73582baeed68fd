// The Chinese calendar. Intl has it too, but is a day out in some months, the new year of 2027 among them.
import { formatLunarParts, type LunarDate, toGregorian, toLunar } from 'lunar'
import { iso } from './time.ts'

export type LunarDay = Omit<LunarDate, 'year'>

const FIRST_YEAR = 1890
const UTC = { timezone: 'UTC' }
const known = new Map<string, unknown>()

/** The library throws for a day that doesn't exist or lies outside 1890 to 2100, and is too slow to ask every turn. */
function lookUp<Result>(key: string, convert: () => Result): Result | undefined {
  try {
    if (!known.has(key)) known.set(key, convert())
  } catch {
    known.set(key, undefined)
  }
  return known.get(key) as Result | undefined
}

export const lunarDateOf = (day: string): LunarDate | undefined => lookUp(day, () => toLunar(new Date(day), UTC).lunar)

/** `YYYY-MM-DD`, if that lunar year has the day. */
export const solarDayOf = (year: number, { month, day, isLeapMonth }: LunarDay): string | undefined =>
  lookUp([year, month, day, isLeapMonth].join(), () =>
    iso(toGregorian({ year, month, day, isLeapMonth }, UTC).date.getTime()).slice(0, 10),
  )

/** A day with this lunar date, in `year` or as shortly before as there is one. A 30th that never was gives the 29th. */
export function dayWith(date: LunarDay, year: number): string | undefined {
  for (let each = year; each >= FIRST_YEAR; each--) {
    const day = solarDayOf(each, date)
    if (day) return day
  }
  return date.day === 30 ? dayWith({ ...date, day: 29 }, year) : undefined
}

/** Such as 八月 and 十五. */
export const lunarNames = (date: LunarDay): string[] =>
  formatLunarParts({ ...date, year: FIRST_YEAR })
    .filter(({ type }) => type === 'month' || type === 'day')
    .map(({ value }) => value)

export const lunarName = (date: LunarDay): string => lunarNames(date).join('')
