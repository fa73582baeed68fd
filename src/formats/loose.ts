import { iso, startOfDay } from '../core/time.ts'

// Other apps' files drift and are edited by hand. These take any value and give the type asked for, or nothing.

export type Loose = Record<string, unknown>

export const isObject = (value: unknown): value is Loose =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const asObject = (value: unknown): Loose => (isObject(value) ? value : {})

/** A lone value counts as a list of one. */
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : value == null ? [] : [value])

/** Trimmed, and without the half emoji that a cut leaves behind. */
export function asText(value: unknown): string {
  const text = typeof value === 'string' ? value : typeof value === 'number' ? String(value) : ''
  return (text.isWellFormed() ? text : text.replace(/\p{Surrogate}/gu, '')).trim()
}

export const asTexts = (value: unknown): string[] => [...new Set(asList(value).map(asText))].filter(Boolean)

export function asNumber(value: unknown, least = -Infinity, most = Infinity): number | undefined {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value
  return typeof number === 'number' && Number.isFinite(number) ? Math.min(most, Math.max(least, number)) : undefined
}

export function asFlag(value: unknown): boolean | undefined {
  const word = typeof value === 'boolean' ? String(value) : asText(value).toLowerCase()
  return word === 'true' || word === '1' ? true : word === 'false' || word === '0' ? false : undefined
}

/** What `choices` gives for a word, as written or in lower case; never something inherited. */
export function lookUp<Choice>(choices: Record<string, Choice>, word: unknown): Choice | undefined {
  const key = [asText(word), asText(word).toLowerCase()].find((spelling) => Object.hasOwn(choices, spelling))
  return key === undefined ? undefined : choices[key]
}

/** The real date that a text begins with, as `YYYY-MM-DD`. */
export function asDay(value: unknown): string | undefined {
  const [, year, month = '', date = ''] = /^([12]\d{3})[-/.年](\d\d?)[-/.月](\d\d?)(?!\d)/.exec(asText(value)) ?? []
  const day = `${year}-${month.padStart(2, '0')}-${date.padStart(2, '0')}`
  return year && new Date(day).toJSON()?.startsWith(day) ? day : undefined
}

const YEAR_3000 = Date.UTC(3000, 0)
/** As milliseconds this is in 1973, so a smaller number is in seconds. */
const LATEST_SECONDS = 1e11

function timeOf(text: string, zone: string): number {
  const day = asDay(text)
  if (!day) return Number.NaN
  if (/:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)$/.test(text)) return Date.parse(text)
  // Noon keeps a bare date on its day for a user who later travels.
  const [, hours = 12, minutes = 0, seconds = 0] = /[ T](\d\d?):(\d\d)(?::(\d\d))?/.exec(text) ?? []
  return startOfDay(day, zone) + ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000
}

/** From Unix time, where 0 means never, or from a written time, which is in `zone` unless it names its own. */
export function asInstant(value: unknown, zone: string): string | undefined {
  const unix = asNumber(value)
  const time = unix === undefined ? timeOf(asText(value), zone) : unix < LATEST_SECONDS ? unix * 1000 : unix
  return time > 0 && time < YEAR_3000 ? iso(time) : undefined
}

/** Importance, 1 to 5, from a salience of 0 to 1. */
export const asImportance = (salience: unknown): number => Math.round(1 + 4 * (asNumber(salience, 0, 1) ?? 0.5))

export const defined = <Fields extends object>(fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields

export const without = (fields: Loose, names: readonly string[]): Loose =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)))
