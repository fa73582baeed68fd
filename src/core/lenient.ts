// Models seldom spell a value the way that a schema does. What has one meaning is respelled; the rest is left for the
// schema to refuse by name.
import type * as v from 'valibot'
import { Day, Time } from './records/fields.ts'

/** As much of a valibot schema as says what it wants. */
interface Shape {
  type: string
  wrapped?: Shape
  item?: Shape
  options?: string[]
  pipe?: unknown[]
}

const TRUTHS = new Map([
  ...['true', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'no', '0'].map((word) => [word, false] as const),
])

const plain = (value: unknown): string => String(value).normalize('NFKC').trim().toLowerCase()
const twoDigits = (number: string | number): string => String(number).padStart(2, '0')

/** The year must come first: 3/5/2027 is two different days. */
function asDay(text: string): string | undefined {
  const [, year, month, day] =
    /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?(?:[t ]\d\d?:[\d:]+)?$/.exec(text) ?? []
  return month && day && `${year}-${twoDigits(month)}-${twoDigits(day)}`
}

function asTime(text: string): string | undefined {
  const [, hour, minute = '00', half] = /^(\d\d?)(?::(\d\d)(?::00)?|(?= ?[ap])) ?([ap]m)?$/.exec(text) ?? []
  return hour && `${twoDigits(half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : hour)}:${minute}`
}

function asList(value: unknown): unknown[] {
  if (typeof value !== 'string') return [value].flat()
  try {
    if (/^\s*\[/.test(value)) return JSON.parse(value)
  } catch {
    // A list in brackets that is not JSON, which is split like any other.
  }
  return value
    .replace(/^\s*\[(.*)\]\s*$/s, '$1')
    .split(/[,，、;；\n]/)
    .map((item) => item.trim().replace(/^(['"])(.*)\1$/, '$2'))
}

const isBlank = (value: unknown): boolean => value === null || (typeof value === 'string' && value.trim() === '')

function respell(shape: Shape, value: unknown): unknown {
  if (shape.wrapped) return respell(shape.wrapped, value)
  const { item } = shape
  if (item) return asList(value).flatMap((each) => (isBlank(each) ? [] : [respell(item, each)]))
  if (Array.isArray(value) && value.length < 2) return value.length > 0 ? respell(shape, value[0]) : undefined
  if (typeof value === 'object') return value
  const text = plain(value)
  if (shape.type === 'number') return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : value
  if (shape.type === 'boolean') return TRUTHS.get(text) ?? value
  if (shape.type === 'picklist') return shape.options?.find((each) => each === text.replace(/[ -]/g, '_')) ?? value
  // By the rule and not the schema, which a fallback copies.
  if (shape.pipe?.includes(Day.pipe[1])) return asDay(text) ?? value
  if (shape.pipe?.includes(Time.pipe[1])) return asTime(text) ?? value
  return value
}

/** A model's object, ready to be checked against these fields. `null` and `""` stand for a field left out. */
export function lenient(fields: v.ObjectEntries, input: unknown): Record<string, unknown> {
  const entries = Object.entries(typeof input === 'object' ? (input ?? {}) : {})
    .filter(([, value]) => !isBlank(value))
    .map(([name, value]) => [name, Object.hasOwn(fields, name) ? respell(fields[name] as Shape, value) : value])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}
