// Which records are on which page, and so which pages a change puts out of date.
import { equal } from '../../core/equal.ts'
import { derivedId } from '../../core/ids.ts'
import { LinkIndex } from '../../core/memory/links.ts'
import { isFor, stateOf } from '../../core/memory/state.ts'
import { dayOf, isRecord, type Rec, type Stored } from '../../core/records/schema.ts'
import { foldLetters } from '../../core/search/text.ts'
import { localDay } from '../../core/time.ts'
import type { Run } from '../jobs/jobs.ts'
import { pace } from '../jobs/pace.ts'
import type { Store } from '../store/store.ts'

/** The kinds that have pages, with their folders. */
export const FOLDERS = { memory: ['memories', 'entities'], diary: ['diary'], message: ['conversations'], card: [''] }
type PagedKind = keyof typeof FOLDERS
export const FRONT_PAGE = 'README'

/** A page is its file's path without `.md`, and an entity's without its name. Without `pages`, all are meant. */
export interface Stale {
  card: string
  kind: PagedKind
  pages?: string[]
  /** The memory that changed, which also shows on the pages of whatever replaced it. */
  id?: string
}

interface Contents {
  isAll: boolean
  pages: Map<string, string[]>
  links: LinkIndex
}

/** No record up to `seq` is on `page` or a later one. That stays true, since an edit gives a record a new `seq`. */
interface Bookmark {
  page: string
  seq: number
  zone: string
}

/** Every turn reviews memories, and none of that shows on a page. */
const UNSHOWN = { stamps: 0, versions: 0, strength: 0, reviewedAt: 0, reviews: 0, sources: 0 }
/** Past this many changes, finding their pages would slow the write. */
const MANY = 500

export const entityPage = (name: string): string => `entities/${derivedId(foldLetters(name).trim())}`

const pageOn = (day: string, kind: PagedKind): string =>
  kind === 'diary' ? `diary/${day.slice(0, 7)}` : `conversations/${day}`

function pagesOf(record: Rec, zone: string): string[] {
  if (record.kind === 'card') return [FRONT_PAGE]
  if (!isFor('user', stateOf(record))) return []
  if (record.kind === 'diary' || record.kind === 'message') return [pageOn(dayOf(record, zone), record.kind)]
  if (record.kind !== 'memory') return []
  return [`memories/${record.chapter}`, ...new Set(record.entities.filter((name) => name.trim()).map(entityPage))]
}

export const allOf = (card: string): Stale[] => (Object.keys(FOLDERS) as PagedKind[]).map((kind) => ({ card, kind }))

/** `replaced` has what the changed records were before, where they were anything. */
export function staleAfter(changed: Stored[], replaced: Map<string, Rec>, store: Store, zone: string): Stale[] {
  if (changed.length > MANY) {
    const cards = [...replaced.values(), ...changed].filter(isRecord).map(({ card }) => card)
    return [...new Set(cards)].filter(Boolean).flatMap(allOf)
  }
  const stale = changed.flatMap((after) => {
    const before = replaced.get(after.id)
    if (equal({ ...before, ...UNSHOWN }, { ...after, ...UNSHOWN })) return []
    if ((before ?? after).kind === 'card' && before?.kind !== after.kind) return allOf(after.id)
    const versions = [before, after].filter(isRecord).filter(({ kind }) => kind in FOLDERS)
    return versions.map((record) => {
      const older = record.kind === 'memory' ? record.supersedes.flatMap((id) => store.find('memory', id) ?? []) : []
      const pages = [record, ...older].flatMap((each) => pagesOf(each, zone))
      return {
        card: record.card,
        kind: record.kind as PagedKind,
        id: record.kind === 'memory' ? record.id : undefined,
        pages,
      }
    })
  })
  // Imported messages come by the hundred for one page.
  return [...new Map(stale.map((each) => [JSON.stringify(each), each])).values()]
}

/** The ids on each stale page of one card and kind. A job's run leaves a bookmark, so that a turn reads only its day. */
export async function gather(store: Store, stale: Stale[], zone: string, run?: Run): Promise<Contents> {
  const [{ card, kind }] = stale as [Stale]
  const isAll = stale.some(({ pages }) => !pages)
  const wanted = new Set(stale.flatMap(({ pages }) => pages ?? []))
  const changed = new Set(stale.map(({ id }) => id))
  const key = `bookmark ${kind} ${card}`
  const held = store.db.state<Bookmark>(key)
  const next = { page: pageOn(localDay(Date.now(), zone), kind), seq: 0, zone }
  if (!isAll && held?.zone === zone && [next.page, ...wanted].every((page) => page >= held.page)) next.seq = held.seq
  const from = next.seq
  let isBefore = kind === 'message' || kind === 'diary'
  const found = new Map<string, string[]>()
  const links = new LinkIndex((id) => store.find('memory', id) ?? store.find('card', id))
  for (const { seq, record } of store.after(from, card, kind)) {
    await pace()
    const older = record.kind === 'memory' ? record.supersedes : []
    if (older.length > 0) links.file(record, true)
    for (const page of pagesOf(record, zone)) {
      if (isAll || older.some((id) => changed.has(id))) wanted.add(page)
      if (!found.has(page)) found.set(page, [])
      found.get(page)?.push(record.id)
      isBefore &&= page < next.page
    }
    if (isBefore) next.seq = seq
  }
  await run?.pause()
  if (run && next.seq > from) store.db.setState(key, next)
  return { isAll, links, pages: new Map([...wanted].map((page) => [page, found.get(page) ?? []])) }
}
