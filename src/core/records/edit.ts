import { check } from '../check.ts'
import { equal } from '../equal.ts'
import { derivedId, newId } from '../ids.ts'
import { iso, localDay, type Moment } from '../time.ts'
import { type Draft, type Kind, type Patch, type Rec, SETTINGS_ID, type Stamp, StoredSchema } from './schema.ts'
import { cellsOf, fromCells, stampOf } from './stamps.ts'
import { addVersion, isVersioned, keepText, type Versions } from './versions.ts'

/** Dropping this many characters at once keeps the longer text as a version, even in the middle of a spell. */
const LARGE_DELETION = 20

/** Completes and validates a draft. */
export function create<K extends Kind>(draft: Draft<K>, { now, zone }: Moment): Rec<K> {
  const given = draft as Draft
  const id = given.kind === 'settings' ? SETTINGS_ID : (given.id ?? newId())
  const at = given.at ?? iso(now)
  return check(StoredSchema, {
    ...given,
    id,
    at,
    card: given.kind === 'card' ? id : given.kind === 'settings' ? '' : given.card,
    stamps: given.stamps ?? { '*': [0, now] },
    ...(given.kind === 'diary' && { day: given.day ?? localDay(Date.parse(at) || now, zone) }),
  }) as Rec<K>
}

export interface EditOptions {
  /** Edits that share a spell leave one version between them. Each edit is its own spell by default. */
  spell?: string
  /** For replace and restore: every given field is written, and outranks edits made without knowing of this one. */
  nextGeneration?: boolean
}

/** Applies and validates a patch. Returns `record` itself when nothing changes. */
export function edit<R extends Rec>(record: R, patch: Patch<R['kind']>, now: number, options: EditOptions = {}): R {
  const { spell = newId(), nextGeneration = false } = options
  const cells = cellsOf(record)
  const versions: Versions = { ...record.versions }
  let changed = false
  for (const [field, value] of Object.entries(patch)) {
    const before = cells.get(field)
    if (value === undefined || (!nextGeneration && equal(before?.value, value))) continue
    const [generation, time] = stampOf(record, field)
    const stamp: Stamp = [generation + Number(nextGeneration), Math.max(now, time + 1)]
    cells.set(field, { value, stamp })
    changed = true
    if (!before || !isVersioned(field, value) || before.value === value) continue
    const losesMuch = String(before.value).length - value.length >= LARGE_DELETION
    keepText(versions, field, before, losesMuch ? {} : record.versions)
    addVersion(versions, derivedId(spell, field), { field, text: value, stamp })
  }
  return changed ? (check(StoredSchema, fromCells(record.id, cells, versions)) as R) : record
}
