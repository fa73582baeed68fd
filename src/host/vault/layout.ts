// Which records are on which page, and so which pages a change puts out of date.
import { equal } from '../../core/equal.ts'
import { derivedId } from '../../core/ids.ts'
import { isFor, stateOf } from '../../core/memory/state.ts'
import { dayOf, isRecord, type Rec, type Stored } from '../../core/records/schema.ts'
import { fold } from '../../core/search/text.ts'
import type { Store } from '../store/store.ts'

/** The kinds that have pages, with their folders. Cards come last, since that is when an erased one's folder goes. */
export const FOLDERS = { memory: ['memories', 'entities'], diary: ['diary'], message: ['conversations'], card: [''] }
export type PagedKind = keyof typeof FOLDERS
export const FRONT_PAGE = 'README'

/** A page is its file's path without `.md`, and an entity's without its name. With no page, all of the kind are meant. */
export interface Stale {
  card: string
  kind: PagedKind
  page?: string
}

/** Every turn reviews memories, and none of that shows on a page. */
const UNSHOWN = { stamps: 0, versions: 0, strength: 0, reviewedAt: 0, reviews: 0, sources: 0 }
/** Past this many changes, finding their pages would slow the write. */
const FEW = 500

export const entityPage = (name: string): string => `entities/${derivedId(fold(name).trim())}`

export const pageOn = (day: string, kind: PagedKind): string =>
  kind === 'diary' ? `diary/${day.slice(0, 7)}` : `conversations/${day}`

export function pagesOf(record: Rec, zone: string): string[] {
  if (record.kind === 'card') return [FRONT_PAGE]
  if (!isFor('user', stateOf(record))) return []
  if (record.kind === 'diary' || record.kind === 'message') return [pageOn(dayOf(record, zone), record.kind)]
  if (record.kind !== 'memory') return []
  return [`memories/${record.chapter}`, ...new Set(record.entities.filter((name) => name.trim()).map(entityPage))]
}

export const allOf = (card: string): Stale[] => (Object.keys(FOLDERS) as PagedKind[]).map((kind) => ({ card, kind }))

/** `replaced` has what the changed records were before, where they were anything. */
export function staleAfter(changed: Stored[], replaced: Map<string, Rec>, store: Store, zone: string): Stale[] {
  if (changed.length > FEW) {
    const cards = [...replaced.values(), ...changed].filter(isRecord).map(({ card }) => card)
    return [...new Set(cards)].filter(Boolean).flatMap(allOf)
  }
  const showing = (record: Stored | undefined): Stale[] =>
    isRecord(record)
      ? pagesOf(record, zone).map((page) => ({ card: record.card, kind: record.kind as PagedKind, page }))
      : []
  return changed.flatMap((after) => {
    const before = replaced.get(after.id)
    if (equal({ ...before, ...UNSHOWN }, { ...after, ...UNSHOWN })) return []
    if ((before ?? after).kind === 'card' && before?.kind !== after.kind) return allOf(after.id)
    // It also shows on the pages of whatever replaced it, which only a reading of all memories finds.
    if (before?.kind === 'memory') return [{ card: before.card, kind: before.kind }, ...showing(after)]
    const older = after.kind === 'memory' ? after.supersedes.map((id) => store.get(id)) : []
    return [before, after, ...older].flatMap(showing)
  })
}
