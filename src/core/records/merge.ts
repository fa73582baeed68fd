import { equal } from '../equal.ts'
import type { Stored } from './schema.ts'
import { mergeSets } from './sets.ts'
import { type Cell, cellsOf, compareStamps, fromCells } from './stamps.ts'
import { addVersion, keepText, thinned, type Versions } from './versions.ts'

const beats = (a: Cell, b: Cell): boolean =>
  (compareStamps(a.stamp, b.stamp) || Number(JSON.stringify(a.value) > JSON.stringify(b.value))) > 0

/**
 * Joins two copies of one record; host and browser both use it, in any order, any number of times.
 * Per field, and in a set per item, the higher stamp wins, a text that loses is kept as a version, and a
 * tombstone beats everything.
 * Order decides only which versions an overfull history keeps, and there every browser takes the host's choice.
 * Returns `held` itself when `incoming` adds nothing to it.
 */
export function merge(held: Stored | undefined, incoming: Stored): Stored {
  if (held?.kind === 'erased') return held
  if (incoming.kind === 'erased') return incoming
  if (!held) return thinned(incoming)

  const versions: Versions = { ...held.versions }
  for (const [key, version] of Object.entries(incoming.versions ?? {})) addVersion(versions, key, version)

  const cells = cellsOf(held)
  for (const [field, theirs] of cellsOf(incoming)) {
    const ours = cells.get(field)
    const theyWin = !ours || beats(theirs, ours)
    cells.set(field, !ours ? theirs : theyWin ? mergeSets(theirs, ours) : mergeSets(ours, theirs))
    if (!ours || ours.value === theirs.value) continue
    if (theyWin) keepText(versions, field, ours, held.versions)
    else keepText(versions, field, theirs, incoming.versions)
  }

  const merged = thinned(fromCells(held.id, cells, versions))
  return equal(merged, held) ? held : merged
}
