import type { Rec, Stamp } from './schema.ts'

/** Loses to every edit. The starter card and imports without stamps of their own start here. */
export const NEVER_EDITED: Stamp = [0, 0]

/** Loses even to those: the card that stands in for one that has not arrived. */
export const PLACEHOLDER: Stamp = [0, -1]

const UNSTAMPED = new Set(['id', 'stamps', 'versions'])

export const compareStamps = (a: Stamp, b: Stamp): number => a[0] - b[0] || a[1] - b[1]

export const stampOf = (record: Rec, field: string): Stamp =>
  (Object.hasOwn(record.stamps, field) ? record.stamps[field] : record.stamps['*']) ?? NEVER_EDITED

export interface Cell {
  value: unknown
  stamp: Stamp
}

/** A record taken apart into its stamped fields. */
export function cellsOf(record: Rec): Map<string, Cell> {
  const cells = new Map<string, Cell>()
  for (const [field, value] of Object.entries(record)) {
    if (!UNSTAMPED.has(field) && value !== undefined) cells.set(field, { value, stamp: stampOf(record, field) })
  }
  return cells
}

/** The inverse of `cellsOf`. The oldest stamp is written once, as `*`, so equal cells give equal records. */
export function fromCells(id: string, cells: Map<string, Cell>, versions: Rec['versions']): Rec {
  const oldest = [...cells.values()].map((cell) => cell.stamp).reduce((a, b) => (compareStamps(a, b) <= 0 ? a : b))
  const stamps: Rec['stamps'] = { '*': oldest }
  const record: Record<string, unknown> = { id }
  for (const [field, { value, stamp }] of cells) {
    record[field] = value
    if (compareStamps(stamp, oldest) !== 0) stamps[field] = stamp
  }
  record.stamps = stamps
  if (versions && Object.keys(versions).length > 0) record.versions = versions
  return record as Rec
}
