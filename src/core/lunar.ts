// The Chinese calendar. Intl has it too, but is a day out in some months, the new year of 2027 among them.
import { formatLunar, type LunarDate, toGregorian, toLunar } from 'lunar'
import { iso } from './time.ts'

export type LunarDay = Omit<LunarDate, 'year'>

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

/** Such as 八月十五. */
export const lunarName = (date: LunarDay): string => formatLunar({ ...date, year: 2000 }).replace(/^.*年/, '')
