import { derivedId } from '../ids.ts'
import { LIMITS } from '../limits.ts'
import type { Rec } from './schema.ts'
import { type Cell, compareStamps } from './stamps.ts'

export type Versions = NonNullable<Rec['versions']>
export type Version = Versions[string]
type Entry = [key: string, version: Version]

const VERSIONED = new Set(['text', 'title', 'name', 'greeting', 'userAbout'])
const FATES = [undefined, 'edited', 'cut', 'dismissed']
/** Thinning spares this many of the newest, or half if there are few, and leaves the fewest however long they are. */
const KEPT = { newest: 20, fewest: 3 }

export const isVersioned = (field: string, value: unknown): value is string =>
  VERSIONED.has(field) && typeof value === 'string'

const compareVersions = (a: Version, b: Version): number =>
  compareStamps(a.stamp, b.stamp) ||
  Number(a.text > b.text) - Number(a.text < b.text) ||
  FATES.indexOf(a.fate) - FATES.indexOf(b.fate)

/** Within one editing session the later text stands for the earlier ones. */
export function addVersion(versions: Versions, key: string, version: Version): void {
  const held = Object.hasOwn(versions, key) && versions[key]
  if (!held || compareVersions(version, held) > 0) versions[key] = version
}

/** Files a text that is about to be replaced: under the editing session in `known` that wrote it, or else on its own. */
export function keepText(
  versions: Versions,
  field: string,
  { value: text, stamp }: Cell,
  known: Versions = {},
  fate?: Version['fate'],
): void {
  if (!isVersioned(field, text) || (text === '' && !fate)) return
  const [key = derivedId(field, text)] =
    Object.entries(known).find(
      ([, version]) => version.field === field && compareStamps(version.stamp, stamp) === 0 && version.text === text,
    ) ?? []
  addVersion(versions, key, { field, text, stamp, ...(fate && { fate }) })
}

/** Which of a series, oldest first, is missed least: it leaves the smallest gap for its age. Never the first. */
function leastMissed(series: Entry[]): number {
  const times = series.map(([, { stamp }]) => stamp[1])
  const between = (a: number, b: number): number => Math.abs((times.at(a) ?? 0) - (times.at(b) ?? 0)) + 1
  const losses = series
    .slice(1, -Math.min(KEPT.newest, series.length >> 1))
    .map(([, { text }], before) => (text.length * between(before, before + 2)) / between(before + 1, -1))
  return 1 + losses.indexOf(Math.min(...losses))
}

const isOverfull = (series: Entry[]): boolean =>
  series.length > LIMITS.versions ||
  (series.length > KEPT.fewest && series.reduce((sum, [, { text }]) => sum + text.length, 0) > LIMITS.versionsText)

/**
 * Thins a record's history, or returns the record itself. Each field and fate is a series with its own room, so that
 * no amount of ordinary editing pushes out a text that lost a conflict or was cut.
 */
export function thinned(record: Rec): Rec {
  const entries = Object.entries(record.versions ?? {})
  if (!isOverfull(entries)) return record
  entries.sort(([keyA, a], [keyB, b]) => compareVersions(a, b) || (keyA < keyB ? -1 : 1))
  const kept = [...Map.groupBy(entries, ([, { field, fate }]) => field + fate).values()].flatMap((all) => {
    const series: Entry[] = []
    for (const entry of all) {
      series.push(entry)
      while (isOverfull(series)) series.splice(leastMissed(series), 1)
    }
    return series
  })
  return kept.length < entries.length ? { ...record, versions: Object.fromEntries(kept) } : record
}

/** The texts that a record no longer holds, newest first and each once. */
export function earlierVersions(record: Rec): Version[] {
  const seen = new Set<string>()
  return Object.values(record.versions ?? {})
    .sort((a, b) => compareVersions(b, a))
    .filter(({ field, text }) => {
      const isNew = text !== '' && text !== Reflect.get(record, field) && !seen.has(field + text)
      seen.add(field + text)
      return isNew
    })
}

/** The texts that lost a conflict and await the user. Those from before a field's first fate may just be old. */
export function lostVersions(record: Rec): Version[] {
  const fated = Object.values(record.versions ?? {}).filter(({ fate }) => fate)
  return earlierVersions(record).filter(
    ({ field, stamp, fate }) =>
      !fate && fated.some((old) => old.field === field && compareStamps(old.stamp, stamp) < 0),
  )
}

export function dismiss(record: Rec, { field, text, stamp }: Version): Rec {
  const versions = { ...record.versions }
  keepText(versions, field, { value: text, stamp }, versions, 'dismissed')
  return thinned({ ...record, versions })
}
