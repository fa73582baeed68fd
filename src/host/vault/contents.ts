import { LinkIndex } from '../../core/memory/links.ts'
import { localDay } from '../../core/time.ts'
import { pace } from '../jobs/pace.ts'
import type { Store } from '../store/store.ts'
import { type PagedKind, pageOn, pagesOf } from './layout.ts'

/** No record up to `seq` is on `page` or a later one. That stays true, since an edit gives a record a new `seq`. */
interface Bookmark {
  page: string
  seq: number
  zone: string
}

/** So few records are read again rather than bookmarked. */
const FEW = 100

/** The ids on each of a card's pages of one kind, or on `only` some. Today's are found without reading the years before. */
export async function gather(
  store: Store,
  card: string,
  kind: PagedKind,
  zone: string,
  only?: Set<string>,
): Promise<{ pages: Map<string, string[]>; links: LinkIndex }> {
  const key = `bookmark ${kind} ${card}`
  const held = store.db.state<Bookmark>(key)
  const from = only && held?.zone === zone && [...only].every((page) => page >= held.page) ? held : undefined
  const next = { page: pageOn(localDay(Date.now(), zone), kind), seq: from?.seq ?? 0, zone }
  let isBefore = (kind === 'message' || kind === 'diary') && (!from || from.page <= next.page)
  let passed = 0
  const pages = new Map<string, string[]>()
  const links = new LinkIndex((id) => store.find('memory', id))
  for (const { seq, record } of store.after(next.seq, card, kind)) {
    await pace()
    if (record.kind === 'memory' && record.supersedes.length > 0) links.file(record, true)
    for (const page of pagesOf(record, zone)) {
      isBefore &&= page < next.page
      if (only && !only.has(page)) continue
      if (!pages.get(page)?.push(record.id)) pages.set(page, [record.id])
    }
    if (isBefore) [next.seq, passed] = [seq, passed + 1]
  }
  await store.db.writable()
  if (passed > FEW) store.db.setState(key, next)
  return { pages, links }
}
