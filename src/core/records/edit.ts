import { check } from '../check.ts'
import { equal } from '../equal.ts'
import { derivedId, newId } from '../ids.ts'
import { LIMITS } from '../limits.ts'
import { iso, localDay, type Moment, systemZone } from '../time.ts'
import {
  type Draft,
  type Kind,
  type Patch,
  type Rec,
  SETTINGS_ID,
  type Stamp,
  type Stored,
  StoredSchema,
} from './schema.ts'
import { editSet } from './sets.ts'
import { cellsOf, fromCells, SETS, stampOf } from './stamps.ts'
import { addVersion, isVersioned, keepText, thinned, type Versions } from './versions.ts'

/** Dropping this many characters at once keeps the longer text as a version, even in the middle of an editing session. */
const LARGE_DELETION = 20

/** Completes and validates a draft. */
export function create<K extends Kind>(
  draft: Draft<K>,
  { now, zone }: Moment = { now: Date.now(), zone: systemZone() },
): Rec<K> {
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
  /** Edits that share an editing session leave one version between them. Each edit is its own editing session by default. */
  editSession?: string
  /** For replace and restore: every given field is written, and outranks edits made without knowing of this one. */
  nextGeneration?: boolean
}

/** Applies and validates a patch. Returns `record` itself when nothing changes. */
export function edit<R extends Rec>(record: R, patch: Patch<R['kind']>, now: number, options: EditOptions = {}): R {
  const { editSession = newId(), nextGeneration = false } = options
  const cells = cellsOf(record)
  const versions: Versions = { ...record.versions }
  let changed = false
  for (const [field, value] of Object.entries(patch)) {
    const before = cells.get(field)
    if (value === undefined || (!nextGeneration && equal(before?.value, value))) continue
    const [generation, time] = stampOf(record, field)
    const stamp: Stamp =
      time < LIMITS.stamp ? [generation + Number(nextGeneration), Math.max(now, time + 1)] : [generation + 1, now]
    const isByItem = SETS.has(field) && Array.isArray(value) && stamp[0] === generation
    cells.set(field, isByItem ? editSet(before, { value, stamp }) : { value, stamp })
    changed = true
    if (!before || !isVersioned(field, value) || before.value === value) continue
    keepText(versions, field, before, record.versions, 'edited')
    if (String(before.value).length - value.length >= LARGE_DELETION) keepText(versions, field, before, {}, 'cut')
    addVersion(versions, derivedId(editSession, field), { field, text: value, stamp })
  }
  return changed ? (check(StoredSchema, thinned(fromCells(record.id, cells, versions))) as R) : record
}

/** A write that a rule asks for. Host and worker each carry out a list of them in one transaction. */
export type Change = { add: Stored } | { id: string; patch: Patch }
