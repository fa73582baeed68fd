import { derivedId } from '../../core/ids.ts'
import type { Memory, Rec, Stored } from '../../core/records/schema.ts'
import { dayOf } from '../../core/records/schema.ts'
import { fold } from '../../core/search/text.ts'
import type { Host } from '../host.ts'
import { pace } from '../jobs/pace.ts'

/** `page` is the file's path without `.md`, except that an entity's holds a hash where the file has its name too. */
export interface PageRef {
  card: string
  page: string
}

export const FRONT_PAGE = 'README'
const AT_ONCE = 25

export const entityPage = (name: string): string => `entities/${derivedId(fold(name).trim())}`

function pagesOf(record: Stored, zone: string): string[] {
  if (record.kind === 'card') return [FRONT_PAGE]
  if (record.kind === 'erased' || record.deleted) return []
  if (record.kind === 'diary') return [`diary/${record.day.slice(0, 7)}`]
  if (record.kind === 'message') return [`conversations/${dayOf(record, zone)}`]
  if (record.kind !== 'memory') return []
  return [`memories/${record.chapter}`, ...new Set(record.entities.filter((name) => name.trim()).map(entityPage))]
}

/** Sorts as the page lists. */
function placeOf(record: Rec): string {
  if (record.kind === 'diary') return record.day + record.at
  return record.kind === 'message' ? record.at + (1e12 + record.order).toFixed(3) : record.at
}

/** Every turn reviews memories, and none of that shows on a page. */
const UNSHOWN = { stamps: 0, versions: 0, strength: 0, reviewedAt: 0, reviews: 0, sources: 0 }

/** Which records are on which page, and which pages are out of date. It lets one change cost one page. */
export class Ledger {
  readonly #host: Host

  constructor(host: Host) {
    this.#host = host
  }

  get isBehind(): boolean {
    return this.#seq < this.#host.store.lastSeq
  }

  /** Takes in the next few changes. */
  advance(): void {
    const { db } = this.#host
    db.transaction(() => {
      const sql = 'SELECT seq, json FROM records WHERE seq > ? ORDER BY seq LIMIT ?'
      const rows = db.all<{ seq: number; json: string }>(sql, this.#seq, AT_ONCE)
      for (const { json } of rows) this.#enter(JSON.parse(json))
      db.setState('vault seq', rows.at(-1)?.seq ?? this.#seq)
    })
  }

  /** Goes through every record again, as a new time zone needs. */
  rewind(): void {
    this.#host.db.setState('vault seq', 0)
  }

  /** The pages that show any of these records, themselves or as what another memory replaced. */
  showing(ids: string[]): PageRef[] {
    const sql = `
      WITH given AS (SELECT value FROM json_each(?))
      SELECT DISTINCT card, page FROM vault_entries WHERE record IN (
        SELECT value FROM given
        UNION SELECT newer FROM vault_links WHERE older IN given
        UNION SELECT older FROM vault_links WHERE newer IN given
      )`
    return this.#host.db.all(sql, JSON.stringify(ids))
  }

  /** Each page with something on it, by a seek each rather than a scan of their records. */
  *pages(card: string): Generator<PageRef> {
    const sql = 'SELECT card, page FROM vault_entries WHERE card = ? AND page > ? ORDER BY page LIMIT 1'
    const after = (page: string): PageRef | undefined => this.#host.db.one(sql, card, page)
    for (let ref = after(''); ref; ref = after(ref.page)) yield ref
  }

  async *records({ card, page }: PageRef): AsyncGenerator<Rec> {
    const sql = `
      SELECT place, record, json FROM vault_entries JOIN records ON id = record
      WHERE vault_entries.card = ? AND page = ? AND (place, record) > (?, ?) AND kind != 'erased'
      ORDER BY place, record LIMIT ${AT_ONCE}`
    let last = { place: '', record: '' }
    for (;;) {
      await pace()
      const rows = this.#host.db.all<typeof last & { json: string }>(sql, card, page, last.place, last.record)
      for (const { json } of rows) yield JSON.parse(json)
      if (rows.length < AT_ONCE) return
      last = rows.at(-1) ?? last
    }
  }

  /** The memories that name this one as replaced. */
  replacersOf(id: string): Memory[] {
    const { db, store } = this.#host
    const links = db.all<{ newer: string }>('SELECT newer FROM vault_links WHERE older = ?', id)
    return links.flatMap(({ newer }) => store.find('memory', newer) ?? [])
  }

  /** Front pages come last, since that is when an erased card's folder goes. */
  stale(): PageRef[] {
    return this.#host.db.all('SELECT card, page FROM vault_stale ORDER BY page = ?', FRONT_PAGE)
  }

  markStale(pages: Iterable<PageRef>): void {
    const { db } = this.#host
    db.transaction(() => {
      for (const { card, page } of pages) db.run('INSERT OR IGNORE INTO vault_stale VALUES (?, ?)', card, page)
    })
  }

  markFresh({ card, page }: PageRef): void {
    this.#host.db.run('DELETE FROM vault_stale WHERE card = ? AND page = ?', card, page)
  }

  get #seq(): number {
    return this.#host.db.state<number>('vault seq') ?? 0
  }

  #enter(record: Stored): void {
    const { db } = this.#host
    const { moment } = this.#host.preferences
    const { id } = record
    const pages = pagesOf(record, moment.zone)
    const digest = derivedId(pages.length > 0 ? JSON.stringify({ ...record, ...UNSHOWN }) : '', moment.zone)
    const held = db.one<{ digest: string }>('SELECT digest FROM vault_entries WHERE record = ?', id)
    if (held ? held.digest === digest : pages.length === 0) return
    if (held) {
      this.markStale(this.showing([id]))
      db.run('DELETE FROM vault_entries WHERE record = ?', id)
      db.run('DELETE FROM vault_links WHERE newer = ?', id)
    }
    if (record.kind === 'erased' || pages.length === 0) return
    const { card } = record
    for (const page of pages)
      db.run('INSERT INTO vault_entries VALUES (?, ?, ?, ?, ?)', card, page, placeOf(record), id, digest)
    const replaced = record.kind === 'memory' ? record.supersedes : []
    for (const older of replaced) db.run('INSERT OR IGNORE INTO vault_links VALUES (?, ?)', id, older)
    this.markStale(record.kind === 'memory' ? this.showing([id]) : pages.map((page) => ({ card, page })))
  }
}
