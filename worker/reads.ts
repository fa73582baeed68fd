import { type Holder, holdersOf } from '../src/core/memory/erasing.ts'
import { isTrashed } from '../src/core/memory/state.ts'
import {
  type Card,
  isRecord,
  KINDS,
  type Kind,
  oldestFirst,
  type Rec,
  rulesOf,
  SETTINGS_ID,
} from '../src/core/records/schema.ts'
import { resolveSettings, type Settings, type SettingsPatch } from '../src/core/records/settings.ts'
import { MINUTE, systemZone } from '../src/core/time.ts'
import type { Lines } from './lines.ts'
import { type Listed, type ListQuery, type Row, rowOf, select, type Viewing } from './lists.ts'
import type { Mirror } from './mirror.ts'

const LISTS_KEPT = 8
const HITS_AHEAD = 50

export interface Page {
  rows: Row[]
  total: number
  /** These are only the first rows; a change is announced when the rest can be listed. */
  partial?: boolean
}

/** Where a record came from and, for a memory, what it replaced and what replaced it, nearest first. */
export type Links = Record<'sources' | 'earlier' | 'later', Row[]>

export class Reads {
  readonly #mirror: Mirror
  readonly #lines: Lines
  readonly #zone = systemZone()
  /** So that scrolling a long list doesn't sort it again. */
  readonly #lists = new Map<string, { shelf: object; listed: Listed[] }>()
  #config: SettingsPatch = {}

  constructor(mirror: Mirror, lines: Lines) {
    this.#lines = lines
    this.#mirror = mirror
  }

  /** The plugin's config, which lies between the defaults and what the user chose. */
  configure(config: SettingsPatch): void {
    this.#config = config
  }

  async settings(): Promise<Settings> {
    const [chosen] = await this.#mirror.replica.get([SETTINGS_ID])
    return resolveSettings(this.#config, chosen?.kind === 'settings' ? chosen : {})
  }

  async viewing(): Promise<Viewing> {
    return { now: Date.now(), zone: this.#zone, fadeThreshold: (await this.settings()).fadeThreshold }
  }

  /** Trash included, oldest first. */
  async cards(): Promise<Card[]> {
    return (await this.#mirror.replica.all('card')).sort(oldestFirst)
  }

  /** A card's live records of one kind, without waiting for its shelf. For the kinds that are few. */
  async parts(card: string, kind: Kind): Promise<Rec[]> {
    return (await this.#mirror.replica.all(kind, card)).filter((record) => !isTrashed(record))
  }

  /** Whole records, with their versions. Unknown and erased ids are left out. */
  async get(ids: string[]): Promise<Row[]> {
    const { replica, shelves } = this.#mirror
    const viewing = await this.viewing()
    const records = (await replica.get(ids)).filter(isRecord)
    return Promise.all(
      records.map(async (record) =>
        rowOf(record, shelves.isFilled(record.card) ? await shelves.of(record.card) : undefined, viewing),
      ),
    )
  }

  async list(query: ListQuery, offset = 0, limit = 100): Promise<Page> {
    const { replica, shelves } = this.#mirror
    const viewing = await this.viewing()
    const { card, kinds, show, ...filters } = query
    const [kind] = kinds
    const isPlain =
      kinds.length === 1 &&
      (!show || show === 'clear') &&
      Object.values(filters).every((value) => value === undefined || value === '')
    if (kind && !rulesOf({ kind }).place && isPlain && !shelves.isFilled(card)) {
      const rows = (await replica.newest(kind, card, limit)).map((record) => rowOf(record, undefined, viewing))
      this.#mirror.fill(card)
      const shown = rows.filter((row) => !(show && row.state !== 'current'))
      return { rows: shown, total: shown.length, partial: true }
    }

    const shelf = await shelves.of(card)
    // A search looks a page beyond the rows asked for, so its list grows as the user scrolls.
    const hits = query.text?.trim() ? offset + limit + HITS_AHEAD : 0
    const seen = this.#lines.listed(card, shelf)
    const key = JSON.stringify([
      query,
      hits,
      seen.viewpoint,
      shelf.revision,
      viewing.fadeThreshold,
      Math.floor(viewing.now / MINUTE),
    ])
    let list = this.#lists.get(key)
    if (list?.shelf !== shelf) {
      list = { shelf, listed: select(query, seen, viewing, hits) }
      this.#lists.set(key, list)
      for (const old of [...this.#lists.keys()].slice(0, -LISTS_KEPT)) this.#lists.delete(old)
    }
    return {
      rows: list.listed
        .slice(offset, offset + limit)
        .map(({ record, words }) => ({ ...rowOf(record, seen, viewing), words })),
      total: list.listed.length,
    }
  }

  /** The tags in use on one kind, most used first. */
  async tags(card: string, kind: Kind): Promise<string[]> {
    const shelf = await this.#mirror.shelves.of(card)
    const uses = Map.groupBy(
      shelf.seenBy('user', kind).flatMap((record) => ('tags' in record ? record.tags : [])),
      (tag) => tag,
    )
    return [...uses].sort((a, b) => b[1].length - a[1].length).map(([tag]) => tag)
  }

  async links(id: string): Promise<Links> {
    const [record] = await this.#mirror.replica.get([id])
    if (!isRecord(record)) return { sources: [], earlier: [], later: [] }
    const [shelf, viewing] = await Promise.all([this.#mirror.shelves.of(record.card), this.viewing()])
    const rows = (records: Rec[]): Row[] => records.map((other) => rowOf(other, shelf, viewing))
    const { earlier, later } = shelf.links.chainOf(record)
    return { sources: rows(shelf.links.sourcesOf(record)), earlier: rows(earlier), later: rows(later) }
  }

  /** The ids in a card's trash. */
  async trash(card: string): Promise<string[]> {
    const shelf = await this.#mirror.shelves.of(card)
    return KINDS.flatMap((kind) => shelf.seenBy('trash', kind).map(({ id }) => id))
  }

  /** What the erase dialog offers to take along with these records of a card. */
  async holders(card: string, ids: string[]): Promise<Holder[]> {
    const { replica, shelves } = this.#mirror
    const shelf = await shelves.of(card)
    const whole = async (wanted: string[]): Promise<Rec[]> => (await replica.get(wanted)).filter(isRecord)
    const edited = KINDS.flatMap((kind): Rec[] => shelf.all(kind)).filter((record) => 'versions' in record)
    // A story's name is no text of its own to look for.
    const targets = (await whole(ids)).filter(({ kind }) => kind !== 'story')
    return targets.length > 0 ? holdersOf(targets, shelf, await whole(edited.map(({ id }) => id))) : []
  }

  picture(hash: string): Promise<Blob | undefined> {
    return this.#mirror.replica.picture(hash)
  }
}
