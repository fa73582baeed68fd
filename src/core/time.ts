export const MINUTE = 60_000
export const HOUR = 60 * MINUTE
export const DAY = 24 * HOUR

/** When and where the user is: epoch milliseconds and an IANA time zone. */
export interface Moment {
  now: number
  zone: string
}

const FIRST = Date.parse('0000-01-01T00:00:00.000Z')
const LAST = Date.parse('9999-12-31T23:59:59.999Z')

/** Held to the years of four digits, so that every time and day has one shape and sorts as a string. */
export const iso = (time: number): string => new Date(Math.max(FIRST, Math.min(time, LAST))).toISOString()

let zoneHere: string | undefined

export function systemZone(): string {
  zoneHere ??= Intl.DateTimeFormat().resolvedOptions().timeZone
  return zoneHere
}

const formats = new Map<string, Intl.DateTimeFormat>()
const offsets = new Map<string, number>()

function lookUpOffset(time: number, zone: string): number {
  const format = formats.get(zone) ?? new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' })
  formats.set(zone, format)
  const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? []
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE)
}

function offsetOnDay(day: number, zone: string): number {
  const key = zone + day
  const offset = offsets.get(key) ?? lookUpOffset(day * DAY, zone)
  offsets.set(key, offset)
  return offset
}

/** Milliseconds that `zone` is ahead of UTC. Intl is slow, so it is asked per instant only on days when clocks change. */
export function zoneOffset(time: number, zone: string): number {
  const day = Math.floor(time / DAY)
  const offset = offsetOnDay(day, zone)
  return offset === offsetOnDay(day + 1, zone) ? offset : lookUpOffset(time, zone)
}

/** `YYYY-MM-DD` on the user's calendar. */
export const localDay = (time: number, zone: string): string => iso(time + zoneOffset(time, zone)).slice(0, 10)

/** `HH:MM` on the user's clock. */
export const localTime = (time: number, zone: string): string => iso(time + zoneOffset(time, zone)).slice(11, 16)

export const addDays = (day: string, days: number): string => iso(Date.parse(day) + days * DAY).slice(0, 10)

export const daysBetween = (from: string, to: string): number => (Date.parse(to) - Date.parse(from)) / DAY

/** The instant at which a local day begins. */
export function startOfDay(day: string, zone: string): number {
  const midnight = Date.parse(day)
  return midnight - zoneOffset(midnight - zoneOffset(midnight, zone), zone)
}
