import { derivedId } from '../../core/ids.ts'
import { type Kind, type Rec, SETTINGS_ID, type Stored } from '../../core/records/schema.ts'
import { essence } from '../../core/search/text.ts'
import type { Store } from '../store/store.ts'
import type { Arrival } from './arrivals.ts'

/** An arrival under the id that it has here, with the record that already has that id. */
export interface Placed extends Arrival {
  held: Rec | undefined
}

/** What makes two records of one kind the same whatever their ids. People do say a thing twice, so messages have none. */
function contentOf(record: Rec): string | undefined {
  if (record.kind === 'memory') return essence(record.text)
  if (record.kind === 'diary') return JSON.stringify([record.day, record.title, record.text])
  if (record.kind === 'library') return JSON.stringify([record.title, record.text, record.url, record.keys])
  if (record.kind === 'entry') return JSON.stringify([record.title, record.text])
  if (record.kind === 'sticker') return JSON.stringify([record.name, record.picture])
  return record.kind === 'weight' ? (record.key ?? record.title) : undefined
}

/** Decides which id each card and record of a source has here. The same source always gets the same answers. */
export class Placement {
  readonly #store: Store
  readonly #arrivals: Arrival[]
  /** From the source's id to ours, for every card. */
  readonly cards = new Map<string, string>()
  /** The same for the records whose id changes. */
  readonly #moved = new Map<string, string>()
  readonly #reserved = new Set([SETTINGS_ID])
  #sourceIds: Set<string> | undefined

  constructor(store: Store, arrivals: Arrival[]) {
    this.#store = store
    this.#arrivals = arrivals
  }

  placeCard(id: string, target?: string): void {
    const ours = target ?? this.#findId(id, 'card', (held) => held.kind === 'card').id
    this.cards.set(id, ours)
    this.#reserved.add(ours)
  }

  /** Call once every card has its place. */
  place({ draft, record }: Arrival): Placed {
    const { kind } = record
    if (kind === 'settings') return { draft, record, held: this.#store.find(kind, SETTINGS_ID) }
    const card = this.cardOf(record.card)
    const { id, held } =
      kind === 'card'
        ? { id: card, held: this.#store.find(kind, card) }
        : this.#findId(record.id, card, (held) => held.kind === kind && held.card === card)
    if (id !== record.id) this.#moved.set(record.id, id)
    record.id = id
    record.card = card
    return { draft, record, held }
  }

  cardOf(sourceCard: string): string {
    return this.cards.get(sourceCard) ?? sourceCard
  }

  /** The new arrivals that a card has under another id, each with that record. One source's are never each other's. */
  findCopies(placed: Placed[], counts: (held: Rec) => boolean): Map<Placed, Rec> {
    const originals = this.#originals(placed, counts)
    for (const [{ draft }, { id }] of originals) this.#moved.set(draft.id ?? '', id)
    return originals
  }

  /** Where a source's parts replace a card's, one that is here already carries on under the id that it has. */
  adopt(parts: Placed[]): void {
    const adopted = new Set<string>()
    for (const [one, held] of this.#originals(parts, ({ deleted }) => !deleted)) {
      if (adopted.has(held.id)) continue
      adopted.add(held.id)
      one.record.id = held.id
      one.held = held
    }
  }

  /** Call last, when every id is known. */
  relink(record: Rec): void {
    if (this.#moved.size === 0) return
    const follow = (id: string): string => this.#moved.get(id) ?? id
    if (record.kind === 'memory') record.supersedes = record.supersedes.map(follow)
    if (record.kind === 'memory' || record.kind === 'diary' || record.kind === 'message') {
      record.sources = record.sources.map(follow)
    }
    if (record.kind !== 'settings') return
    if (record.defaultCard) record.defaultCard = follow(record.defaultCard)
    for (const [path, card] of Object.entries(record.workspaceCards ?? {})) {
      if (card) record.workspaceCards = { ...record.workspaceCards, [path]: follow(card) }
    }
  }

  #originals(placed: Placed[], counts: (held: Rec) => boolean): Map<Placed, Rec> {
    const matched = new Set(placed.flatMap(({ held }) => held?.id ?? []))
    const contents = new Map<string, Map<string | undefined, Rec>>()
    const read = (card: string, kind: Kind): Map<string | undefined, Rec> => {
      const held = [...this.#store.pages(card, kind)].flat().filter((one) => !matched.has(one.id) && counts(one))
      return new Map(held.map((one) => [contentOf(one), one]))
    }
    const originals = new Map<Placed, Rec>()
    for (const one of placed) {
      const { kind, card } = one.record
      if (one.held || kind === 'message' || kind === 'note' || kind === 'card' || kind === 'settings') continue
      const known = contents.get(kind + card) ?? read(card, kind)
      contents.set(kind + card, known)
      const original = known.size > 0 && known.get(contentOf(one.record))
      if (original) originals.set(one, original)
    }
    return originals
  }

  /** The id itself if it is free or holds this very record; otherwise the first such id derived from it. */
  #findId(wanted: string, salt: string, isSame: (held: Stored) => boolean): { id: string; held: Rec | undefined } {
    for (let id = wanted; ; id = derivedId(id, salt)) {
      if (this.#reserved.has(id) || (id !== wanted && this.#isInSource(id))) continue
      const held = this.#store.get(id)
      if (!held || isSame(held)) return { id, held: held as Rec | undefined }
    }
  }

  #isInSource(id: string): boolean {
    this.#sourceIds ??= new Set(this.#arrivals.map(({ draft }) => draft.id ?? ''))
    return this.#sourceIds.has(id)
  }
}
