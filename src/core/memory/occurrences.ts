import { lunarDateOf, solarDayOf } from '../lunar.ts'
import type { Memory } from '../records/schema.ts'
import { addDays } from '../time.ts'

/** A 29 February is kept on the 28th in other years. */
const yearlyIn = (year: number, due: string): string =>
  due.endsWith('02-29') ? addDays(`${year}-03-01`, -1) : year + due.slice(4)

/** A day of a leap month is kept in the ordinary month in other years, and a 30th on the last day of a short month. */
function lunarIn(year: number, due: string): string | undefined {
  const date = lunarDateOf(due)
  if (!date) return undefined
  const inMonth = (isLeapMonth: boolean): string | undefined =>
    solarDayOf(year, { ...date, isLeapMonth }) ?? solarDayOf(year, { ...date, isLeapMonth, day: 29 })
  return inMonth(date.isLeapMonth) ?? inMonth(false)
}

const IN_YEAR = { yearly: yearlyIn, lunar: lunarIn }

/** The first day, from the given one on, on which a memory falls due. */
export function nextOccurrence({ due, repeats }: Pick<Memory, 'due' | 'repeats'>, from: string): string | undefined {
  if (!due || !repeats) return due && due >= from ? due : undefined
  const year = Number(from.slice(0, 4))
  // A lunar year runs on into the next solar one.
  return [year - 1, year, year + 1].map((each) => IN_YEAR[repeats](each, due)).find((day) => day && day >= from)
}
