import * as v from 'valibot'
import { solarDayOf } from '../lunar.ts'
import { Time } from '../records/fields.ts'
import { REPEATS } from '../records/kinds.ts'
import type { Memory } from '../records/schema.ts'
import { addDays, localDay, localTime, type Moment } from '../time.ts'

const LUNAR_DAY = /^(?:\d{4}[-/.])?(0?[1-9]|1[0-2]) ?[-/.月] ?(0?[1-9]|[12]\d|30)日?$/

/** How a model says when a memory falls due, beside its day. No model converts a lunar date reliably, so code does. */
export const WHEN = {
  lunar: v.pipe(
    v.string(),
    v.trim(),
    v.check((day) => LUNAR_DAY.test(day), 'expected a lunar month and day, such as 8-15'),
  ),
  time: Time,
  repeats: v.picklist(REPEATS),
}

interface When extends Partial<v.InferOutput<v.ObjectSchema<typeof WHEN, undefined>>> {
  due?: string
}

/** A short month has no 30th. A day that repeats then waits for a year that has one, so that it stays the 30th. */
function nextLunar(month: number, day: number, today: string, isRepeating: boolean): string | undefined {
  const inYear = (year: number, day: number): string | undefined => solarDayOf(year, { month, day, isLeapMonth: false })
  for (let year = Number(today.slice(0, 4)) - 1, tries = 0; tries < 30; year++, tries++) {
    const solar = inYear(year, day) ?? (isRepeating ? undefined : inYear(year, 29))
    if (solar && solar >= today) return solar
  }
  return undefined
}

/** The memory's fields, for what was said at that moment. A time with no day is the next time that the clock shows it. */
export function scheduleOf(
  { due, lunar, time, repeats }: When,
  { now, zone }: Moment,
): Partial<Pick<Memory, 'due' | 'time' | 'repeats'>> {
  const today = localDay(now, zone)
  const [, month, day] = LUNAR_DAY.exec(lunar ?? '') ?? []
  if (month)
    return { due: nextLunar(Number(month), Number(day), today, Boolean(repeats)), time, repeats: repeats && 'lunar' }
  const next = due ?? (time && addDays(today, Number(time <= localTime(now, zone))))
  return next ? { due: next, time, repeats } : {}
}
