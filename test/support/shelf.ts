import { Shelf } from '../../src/core/memory/shelf.ts'
import { create, edit } from '../../src/core/records/edit.ts'

export const NOW = Date.parse('2027-01-10T12:00:00Z')

/** A record of the card `c`; a memory unless the draft says otherwise. */
export const make = (draft) => create({ kind: 'memory', card: 'c', ...draft }, { now: NOW, zone: 'UTC' })

export function shelfOf(...drafts) {
  const shelf = new Shelf()
  for (const draft of drafts) shelf.put(make(draft))
  return shelf
}

export function apply(shelf, changes) {
  for (const { add, id, patch } of changes) shelf.put(add ?? edit(shelf.get(id), patch, NOW))
}
