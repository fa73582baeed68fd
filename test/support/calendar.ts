import { addDays, localDay } from '../../src/core/time.ts'

/** The day that DSH's clock shows, or that many days on. */
export const dayIn = (dsh, days = 0) => addDays(localDay(Date.now() + dsh.ahead, 'Asia/Shanghai'), days)

/** Moves DSH's clock on to a time of day in Shanghai. */
export const goTo = (dsh, day, clock) => dsh.advance(Date.parse(`${day}T${clock}+08:00`) - Date.now() - dsh.ahead)
