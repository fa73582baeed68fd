// What becomes of a record that is both here and in the source.
import { equal } from '../../core/equal.ts'
import { edit } from '../../core/records/edit.ts'
import { merge } from '../../core/records/merge.ts'
import type { Draft, Patch, Rec } from '../../core/records/schema.ts'
import { cellsOf, fromCells, stampOf } from '../../core/records/stamps.ts'
import type { Arrival } from './source.ts'

/** Imports without stamps count up from zero, far below any time at which a person edited. */
const EARLIEST_EDIT = Date.UTC(2000, 0)
/** These have defaults only for a record that is new. */
const SET_ON_ARRIVAL = ['at', 'day', 'reviewedAt']

const valuesOf = ({ id, stamps, versions, ...values }: Rec): Record<string, unknown> => values

const says = (draft: Draft, field: string): boolean => field === 'deleted' || Reflect.get(draft, field) !== undefined

/** Writes one tick above the stamps that it replaces, so that any real edit still outranks it. */
export const nudge = (held: Rec, patch: Patch): Rec => edit(held, patch, 0)

export const changedFields = (before: Rec, after: Rec): string[] =>
  Object.keys(valuesOf(after)).filter((field) => !equal(Reflect.get(before, field), Reflect.get(after, field)))

/**
 * A source without stamps changes only what no person has edited. With them the later edit wins, whatever its
 * generation: those count within one home, and an undo puts a field's old time into the next one.
 */
export function mergeIn(held: Rec, { draft, record }: Arrival): Rec {
  if (!draft.stamps) {
    const isOpen = (field: string): boolean => !Object.hasOwn(held, field) || stampOf(held, field)[1] < EARLIEST_EDIT
    const isNew = (field: string): boolean => !equal(Reflect.get(held, field), Reflect.get(record, field))
    const said = [...Object.keys(draft), 'deleted'].filter((field) => field !== 'versions' && says(draft, field))
    const fields = said.filter((field) => isNew(field) && isOpen(field))
    return fields.length > 0
      ? nudge(held, Object.fromEntries(fields.map((field) => [field, Reflect.get(record, field)])))
      : held
  }
  if (equal(held, record)) return held
  const cells = cellsOf(record)
  for (const [field, cell] of cells) cell.stamp = [stampOf(held, field)[0], cell.stamp[1]]
  return merge(held, fromCells(record.id, cells, record.versions)) as Rec
}

/** What a source makes of a held record when it has the last word. A card keeps the switches that it is silent on. */
export function dictated(held: Rec, { draft, record }: Arrival): Patch {
  const values = valuesOf(record)
  const kept = draft.stamps ? [] : record.kind === 'card' ? Object.keys(values) : SET_ON_ARRIVAL
  for (const field of kept) if (!says(draft, field)) values[field] = Reflect.get(held, field)
  // A card that takes on another's character has still known the user as long as it has.
  if (record.kind === 'card' && draft.id !== record.id) values.at = held.at
  return values
}

/** Every field goes to the next generation, above whatever a browser that is offline may hold. */
export function replaceWith(held: Rec, arrival: Arrival, now: number): Rec {
  const merged = arrival.draft.stamps ? mergeIn(held, arrival) : held
  const patch = { ...valuesOf(held), ...dictated(held, arrival) } as Patch
  return edit(merged, patch, now, { nextGeneration: true, editSession: `replace ${now}` })
}
