// Which id each card and record of a source has here. The same source always gets the same answers.
import { derivedId } from '../../core/ids.ts'
import { lineField, lineOfRecord } from '../../core/memory/lines.ts'
import { meet } from '../../core/memory/remember.ts'
import { stateOf } from '../../core/memory/state.ts'
import { type Card, duplicateKey, type Kind, type Rec, SETTINGS_ID, type Stored } from '../../core/records/schema.ts'
import type { Arrival, Source } from './source.ts'

/** What is here already, trash included. */
export interface Held {
  get(id: string): Stored | undefined
  all(card: string, kind: Kind): Rec[]
  cards: Card[]
  /** The card that the home came with, while it is unused. */
  starter?: Card
}

/** An arrival under the id that it has here, with the record that already has that id. */
export interface Placed extends Arrival {
  before: Rec | undefined
}

/** `cards` leads from the source's id to ours. `target` takes in the source's only card, and those that it lacks. */
export function place(
  held: Held,
  { arrivals, missingCards, aliases }: Source,
  target: string | undefined,
): { cards: Map<string, string>; placed: Placed[] } {
  const cards = new Map<string, string>()
  const reserved = new Set([SETTINGS_ID])
  let sourceIds: Set<string> | undefined

  /** The id itself if it is free or holds this very record; otherwise the first such id derived from it. */
  function findId(wanted: string, kind: Kind, card?: string): { id: string; before: Rec | undefined } {
    for (let id = wanted; ; id = derivedId(id, card ?? 'card')) {
      if (id !== wanted) sourceIds ??= new Set(arrivals.map(({ record }) => record.id))
      if (reserved.has(id) || (id !== wanted && sourceIds?.has(id))) continue
      const before = held.get(id)
      if (!before || (before.kind === kind && before.card === (card ?? id))) return { id, before }
    }
  }

  function placeCard(id: string, ours = findId(id, 'card').id): void {
    cards.set(id, ours)
    reserved.add(ours)
  }
  const own = arrivals.filter(({ record }) => record.kind === 'card')
  const aliasOf = (id: string): string | undefined =>
    held.get(id) ? undefined : held.cards.find((card) => card.id === aliases?.[id] && !reserved.has(card.id))?.id
  for (const { record } of own) placeCard(record.id, (own.length === 1 && target) || aliasOf(record.id))
  for (const { id } of missingCards) placeCard(id, target)

  const placed = arrivals.map(({ draft, record }): Placed => {
    const card = cards.get(record.card) ?? record.card
    const fixed = record.kind === 'settings' ? SETTINGS_ID : record.kind === 'card' && card
    const { id, before } = fixed ? { id: fixed, before: held.get(fixed) as Rec } : findId(record.id, record.kind, card)
    return {
      draft,
      record: id === record.id && card === record.card ? record : ({ ...record, id, card } as Rec),
      before,
    }
  })
  return { cards, placed }
}

/** The same thing may happen in two stories. */
function keyOf(record: Rec): string | undefined {
  const [key, line] = [duplicateKey(record), lineField(lineOfRecord(record, undefined))]
  return key && key + (line ?? '')
}

/** The new arrivals that a card has under another id, each with that record. One source's are never each other's. */
export function findCopies(held: Held, placed: Placed[]): Map<Placed, Rec> {
  let matched: Set<string | undefined> | undefined
  const shelves = new Map<string, Map<string | undefined, Rec[]>>()
  const copies = new Map<Placed, Rec>()
  for (const one of placed) {
    const { kind, card } = one.record
    // Keys are costly, and a new card has nothing to compare them with.
    if (one.before || shelves.get(kind + card)?.size === 0) continue
    const key = keyOf(one.record)
    if (key === undefined) continue
    matched ??= new Set(placed.map(({ before }) => before?.id))
    const unmatched = (): Rec[] => held.all(card, kind).filter(({ id }) => !matched?.has(id))
    const shelf = shelves.get(kind + card) ?? Map.groupBy(unmatched(), keyOf)
    shelves.set(kind + card, shelf)
    const { outcome, copy } = meet(shelf.get(key) ?? [], (record) => stateOf(record), 'found')
    if (copy && outcome !== 'new') copies.set(one, copy)
  }
  return copies
}

/** The record with its links following the ids that changed. */
export function relinked(record: Rec, moved: Map<string, string>): Rec {
  if (moved.size === 0) return record
  const follow = (id: string): string => moved.get(id) ?? id
  const links: Record<string, unknown> = {}
  for (const field of ['sources', 'supersedes']) {
    const ids = Reflect.get(record, field)
    if (Array.isArray(ids)) links[field] = ids.map(follow)
  }
  if ('line' in record && record.line) links.line = follow(record.line)
  if (record.kind === 'settings' && record.defaultCard) links.defaultCard = follow(record.defaultCard)
  if (record.kind === 'settings' && record.workspaceCards) {
    const chosen = Object.entries(record.workspaceCards)
    links.workspaceCards = Object.fromEntries(chosen.map(([path, card]) => [path, card && follow(card)]))
  }
  return { ...record, ...links }
}
