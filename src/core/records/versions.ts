import { derivedId } from '../ids.ts'
import type { Rec } from './schema.ts'
import { type Cell, compareStamps } from './stamps.ts'

export type Versions = NonNullable<Rec['versions']>
export type Version = Versions[string]

const VERSIONED = new Set(['text', 'title', 'name', 'greeting', 'userAbout'])

export const isVersioned = (field: string, value: unknown): value is string =>
  VERSIONED.has(field) && typeof value === 'string'

/** Within one editing session the later text stands for the earlier ones. */
export function addVersion(versions: Versions, key: string, version: Version): void {
  const held = versions[key]
  const order = held ? compareStamps(version.stamp, held.stamp) || Number(version.text > held.text) : 1
  if (order > 0) versions[key] = version
}

/** Files a text that is about to be replaced, unless an editing session in `known` already answers for it. */
export function keepText(versions: Versions, field: string, { value, stamp }: Cell, known: Versions = {}): void {
  if (!isVersioned(field, value) || value === '') return
  const isKnown = Object.values(known).some(
    (version) => version.field === field && version.text === value && compareStamps(version.stamp, stamp) === 0,
  )
  if (!isKnown) addVersion(versions, derivedId(field, value), { field, text: value, stamp })
}

/** The texts that a record no longer holds, newest first and each once. */
export function earlierVersions(record: Rec): Version[] {
  const seen = new Set<string>()
  return Object.values(record.versions ?? {})
    .sort((a, b) => compareStamps(b.stamp, a.stamp))
    .filter(({ field, text }) => {
      const isNew = text !== '' && text !== Reflect.get(record, field) && !seen.has(field + text)
      seen.add(field + text)
      return isNew
    })
}
