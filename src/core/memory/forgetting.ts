// The ways into the trash and out of it.
import type { Change } from '../records/edit.ts'
import type { Patch, Rec } from '../records/schema.ts'
import { iso } from '../time.ts'
import { review } from './fading.ts'
import { derivedFrom } from './links.ts'
import type { Shelf } from './shelf.ts'
import { stateOf } from './state.ts'

/** By the user's wish: what tells of it is silenced, and it is not learned again. */
export const forget = (record: Rec, now: number): Patch =>
  stateOf(record) === 'forgotten' ? {} : { deleted: iso(now) }

/** By a restore or an undo, which say nothing about what the user wants forgotten. */
export const withdraw = (now: number): Patch => ({ deleted: iso(now), withdrawn: iso(now) })

/** The exact inverse of both. */
export const UNTRASH: Patch = { deleted: null }

/** Brings back a record from whatever state it is in. A memory comes back clear, and no longer replaced. */
export function restoring(record: Rec, shelf: Shelf | undefined, now: number): Change[] {
  const { id } = record
  const patch = {
    ...UNTRASH,
    ...(record.silenced && { silenced: false }),
    ...(record.kind === 'memory' && review(record, now)),
  }
  const successors = shelf?.stateOf(record) === 'superseded' ? shelf.links.successorsOf(id) : []
  return [
    { id, patch },
    ...successors.map((newer) => ({
      id: newer.id,
      patch: { supersedes: newer.supersedes.filter((older) => older !== id) },
    })),
  ]
}

/** Forgets a message of the user's, and the memories and diary that rest on its turn alone. */
export function takingBack(message: string, shelf: Shelf, now: number): Change[] {
  const isOfThatTurn = (id: string): boolean => {
    const source = shelf.get(id)
    return id === message || (source?.kind === 'message' && derivedFrom(source).includes(message))
  }
  const made = [...shelf.seenBy('user', 'memory'), ...shelf.seenBy('user', 'diary')].filter(
    ({ sources }) => sources.length > 0 && sources.every(isOfThatTurn),
  )
  const said = shelf.get(message)
  return said ? [said, ...made].map((record) => ({ id: record.id, patch: forget(record, now) })) : []
}
