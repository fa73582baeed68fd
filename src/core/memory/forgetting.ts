// The ways into the trash and out of it.
import type { Translate } from '../language.ts'
import { type Change, create } from '../records/edit.ts'
import { type Patch, type Rec, tombstone } from '../records/schema.ts'
import { iso } from '../time.ts'
import { review } from './fading.ts'
import { derivedFrom } from './links.ts'
import type { Shelf } from './shelf.ts'
import { lastTrashedFirst, stateOf } from './state.ts'

/** By the user's wish: what tells of it is silenced, and it is not learned again. */
export const forget = (record: Rec, now: number): Patch =>
  stateOf(record) === 'forgotten' ? {} : { deleted: iso(now) }

/** By a restore or an undo, which say nothing about what the user wants forgotten. */
export const withdraw = (now: number): Patch => ({ deleted: iso(now), withdrawn: iso(now) })

/** The exact inverse of both. */
export const UNTRASH: Patch = { deleted: null }

/** Brings back a record from whatever state it is in. A memory comes back clear, confirmed and no longer replaced. */
export function restoring(record: Rec, shelf: Shelf | undefined, now: number): Change[] {
  const { id } = record
  // It only stood for the forgetting, and must not become a memory now.
  if (record.kind === 'memory' && record.subject) return [{ add: tombstone(id) }]
  const patch = {
    ...UNTRASH,
    ...(record.silenced && { silenced: false }),
    // It then no longer goes with the branch that it was learned in.
    ...(shelf?.stateOf(record) === 'aside' && { thread: '' }),
    ...(record.kind === 'memory' && review(record, now)),
    ...(record.kind === 'memory' && record.unsure && { unsure: false }),
  }
  const successors = shelf && !record.deleted ? shelf.links.successorsOf(id) : []
  return [
    { id, patch },
    ...successors.map((newer) => ({
      id: newer.id,
      patch: { supersedes: newer.supersedes.filter((older) => older !== id) },
    })),
  ]
}

/** One record stands for it all, so that it is one step to undo and covers what is said later too. */
export function forgettingSubject(
  subject: string,
  card: string,
  shelf: Shelf,
  { t, now }: { t: Translate; now: number },
): Change[] {
  const held = shelf.all('memory').find((memory) => memory.subject === subject)
  if (held) return [{ id: held.id, patch: forget(held, now) }]
  const text = t(`关于「${subject}」的一切`, `Everything about ${subject}`)
  return [{ add: create({ kind: 'memory', card, text, subject, deleted: iso(now) }) }]
}

/** A message of the user's, and the memories and diary that rest on its turn alone. */
function restingOn(message: string, shelf: Shelf): Rec[] {
  const isOfThatTurn = (id: string): boolean => {
    const source = shelf.get(id)
    return id === message || (source?.kind === 'message' && derivedFrom(source).includes(message))
  }
  // The question that the turn answered was part of the turn before.
  const isReply = (id: string): boolean => {
    const source = shelf.get(id)
    return source?.kind === 'message' && source.speaker === 'assistant'
  }
  const made = [...shelf.all('memory'), ...shelf.all('diary')].filter(
    ({ sources }) => sources.some(isOfThatTurn) && sources.every((id) => isOfThatTurn(id) || isReply(id)),
  )
  return [shelf.get(message) ?? [], made].flat()
}

export const takingBack = (message: string, shelf: Shelf, now: number): Change[] =>
  restingOn(message, shelf).map((record) => ({ id: record.id, patch: forget(record, now) }))

/** Its inverse. What the user had forgotten before the take-back stays so. */
export function keepingAfterAll(message: string, shelf: Shelf): Change[] {
  const records = restingOn(message, shelf)
  const taken = records.toSorted(lastTrashedFirst)[0]?.deleted
  return records.filter(({ deleted }) => deleted === taken).map(({ id }) => ({ id, patch: UNTRASH }))
}
