import { equal } from '../../core/equal.ts'
import { edit } from '../../core/records/edit.ts'
import { merge } from '../../core/records/merge.ts'
import type { Draft, Patch, Rec, Stamp } from '../../core/records/schema.ts'
import { compareStamps, stampOf } from '../../core/records/stamps.ts'
import type { Arrival } from './arrivals.ts'

/** Imports without stamps count up from zero, far below any time at which a person edited. */
const EARLIEST_EDIT = Date.UTC(2000, 0)
/** These have defaults only for a record that is new. */
const SET_ON_ARRIVAL = ['at', 'day', 'reviewedAt']

/** How a held field ranks against an import: by its stamp or, after an undo, by the stamp that it had before. */
export type Rank = (held: Rec, field: string) => Stamp

type Values = Record<string, unknown>

const isEdit = ([generation, time]: Stamp): boolean => generation > 0 || time >= EARLIEST_EDIT

const valuesOf = ({ id, stamps, versions, ...values }: Rec): Values => values

const says = (draft: Draft, field: string): boolean => field === 'deleted' || Reflect.get(draft, field) !== undefined

/** Writes values one tick above the stamps that they replace, so that any real edit still outranks them. */
export const nudge = (held: Rec, values: Values): Rec =>
  Object.keys(values).length > 0 ? edit(held, values as Patch, 0) : held

export const changedFields = (before: Rec, after: Rec): string[] =>
  Object.keys(valuesOf(after)).filter((field) => !equal(Reflect.get(before, field), Reflect.get(after, field)))

/** A source with stamps merges as a browser's copy would. One without them changes only what no person has edited. */
export function mergeIn(held: Rec, { draft, record }: Arrival, rank: Rank): Rec {
  if (draft.stamps && equal(held, record)) return held
  const merged = draft.stamps ? (merge(held, record) as Rec) : held
  const wins = (field: string): boolean =>
    draft.stamps
      ? compareStamps(stampOf(record, field), rank(held, field)) > 0
      : !Object.hasOwn(held, field) || !isEdit(rank(held, field))
  const values: Values = {}
  for (const field of draft.stamps ? Object.keys(valuesOf(record)) : Object.keys(draft).concat('deleted')) {
    const value = Reflect.get(record, field)
    const isSaid = draft.stamps || (says(draft, field) && field !== 'versions')
    if (isSaid && value !== undefined && !equal(Reflect.get(merged, field), value) && wins(field)) values[field] = value
  }
  return nudge(merged, values)
}

/** What a source makes of a held record when it has the last word. A card keeps the switches that it is silent on. */
function dictated({ draft, record }: Arrival, held: Rec): Values {
  const values = valuesOf(record)
  const kept = draft.stamps ? [] : record.kind === 'card' ? Object.keys(values) : SET_ON_ARRIVAL
  for (const field of kept) if (!says(draft, field)) values[field] = Reflect.get(held, field)
  // A card that takes on another's character has still known the user as long as it has.
  if (record.kind === 'card' && draft.id !== record.id) values.at = held.at
  return values
}

export const updateFrom = (held: Rec, arrival: Arrival, now: number): Rec =>
  edit(held, dictated(arrival, held) as Patch, now)

/** Every field goes to the next generation, above whatever a browser that is offline may hold. */
export function replaceWith(held: Rec, arrival: Arrival, now: number): Rec {
  const { draft, record } = arrival
  const merged = draft.stamps && !equal(held, record) ? (merge(held, record) as Rec) : held
  return edit(merged, { ...valuesOf(held), ...dictated(arrival, held) } as Patch, now, {
    nextGeneration: true,
    editSession: `replace ${now}`,
  })
}
