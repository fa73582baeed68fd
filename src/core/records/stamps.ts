import type { Rec, Stamp } from './schema.ts'

/** Loses to every edit. The starter card and imports without stamps of their own start here. */
export const NEVER_EDITED: Stamp = [0, 0]

/** Loses even to those: the card that stands in for one that has not arrived. */
export const PLACEHOLDER: Stamp = [0, -1]

/** The lists that merge item by item. */
export const SETS = new Set(['tags', 'entities', 'keys', 'sources', 'supersedes', 'maskPatterns'])

const UNSTAMPED = new Set(['id', 'stamps', 'versions'])

export const compareStamps = (a: Stamp, b: Stamp): number => a[0] - b[0] || a[1] - b[1]

export const stampOf = (record: Rec, field: string): Stamp =>
  (Object.hasOwn(record.stamps, field) ? record.stamps[field] : record.stamps['*']) ?? NEVER_EDITED

export interface Cell {
  value: unknown
  stamp: Stamp
  /** For a set, when each item last changed. Stored among the stamps, as `field:mark`. */
  marks?: Record<string, number>
}

function cellOf(record: Rec, field: string, value: unknown): Cell {
  const stamp = stampOf(record, field)
  if (!SETS.has(field) || !record.stamps[`${field}:`]) return { value, stamp }
  const own = Object.entries(record.stamps).filter(([key]) => key.startsWith(`${field}:`))
  // A program that stamps the list and leaves the marks as they were has written it whole.
  if (!own.some(([, mark]) => compareStamps(mark, stamp) === 0)) return { value, stamp }
  return { value, stamp, marks: Object.fromEntries(own.map(([key, [, time]]) => [key.slice(field.length + 1), time])) }
}

/** A record taken apart into its stamped fields. */
export function cellsOf(record: Rec): Map<string, Cell> {
  const cells = new Map<string, Cell>()
  for (const [field, value] of Object.entries(record)) {
    if (!UNSTAMPED.has(field) && value !== undefined) cells.set(field, cellOf(record, field, value))
  }
  return cells
}

/** The inverse of `cellsOf`. The oldest stamp is written once, as `*`, so equal cells give equal records. */
export function fromCells(id: string, cells: Map<string, Cell>, versions: Rec['versions']): Rec {
  const oldest = [...cells.values()].map((cell) => cell.stamp).reduce((a, b) => (compareStamps(a, b) <= 0 ? a : b))
  const stamps: Rec['stamps'] = { '*': oldest }
  const record: Record<string, unknown> = { id }
  for (const [field, { value, stamp, marks = {} }] of cells) {
    record[field] = value
    if (compareStamps(stamp, oldest) !== 0) stamps[field] = stamp
    for (const [key, time] of Object.entries(marks)) stamps[`${field}:${key}`] = [stamp[0], time]
  }
  record.stamps = stamps
  if (versions && Object.keys(versions).length > 0) record.versions = versions
  return record as Rec
}
