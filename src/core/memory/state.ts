// Who may see a record. Nothing outside this folder reads `deleted` or follows a link to find out.
import { type Card, type Memory, type Rec, rulesOf } from '../records/schema.ts'
import { clarity } from './fading.ts'
import { lineOfRecord } from './lines.ts'

/** It is on another line, in a branch that was set aside, or in a story that stands for it in the trash. */
export type Away = 'elsewhere' | 'aside' | 'story-trashed'

/**
 * `forgotten` is in the trash by the user's wish, and `withdrawn` by a restore or an undo. `silenced` tells of
 * something forgotten. A message or diary entry is `superseded` when a memory drawn from it is. An `unsure` memory
 * waits for the user, or a later talk, to confirm it.
 */
export type State = 'current' | 'faded' | 'superseded' | 'unsure' | 'silenced' | 'forgotten' | 'withdrawn' | Away

const RECALLABLE: State[] = ['current', 'faded', 'superseded']

const AUDIENCES = {
  /** The model, in the opening note. */
  unprompted: ['current'],
  /** The model, as what still holds, in the tools' overviews. */
  believed: ['current', 'faded'],
  /** Reflection, as the known memories that a talk may correct or confirm. */
  reflection: ['current', 'faded', 'unsure'],
  /** The model, on a cue or by a tool. What is superseded says so. */
  asked: RECALLABLE,
  /** Home, the star map and graph.html. */
  showcase: RECALLABLE,
  /** The user's lists, search and vault. */
  user: [...RECALLABLE, 'unsure', 'silenced', 'aside'],
  trash: ['forgotten', 'withdrawn'],
} satisfies Record<string, State[]>

export type Audience = keyof typeof AUDIENCES

export const isFor = (audience: Audience, state: State): boolean => (AUDIENCES[audience] as State[]).includes(state)

/** Without it nothing counts as faded. */
export interface Fading {
  now: number
  fadeThreshold: number
}

/** What the card's other records mean for one of them. */
export interface Links {
  /** The memory that directly replaced this one. */
  successorOf(id: string): Memory | undefined
  /** The memories that were derived from this record. */
  drawnFrom(id: string): Memory[]
  /** The forgotten records that this one tells of. */
  silencersOf(record: Rec): Rec[]
  /** Without it every line and branch is seen. */
  awayOf?(record: Rec): Away | undefined
}

export const isTrashed = (record: Rec): boolean => Boolean(record.deleted)

export const lastTrashedFirst = (a: Rec, b: Rec): number => (b.deleted ?? '').localeCompare(a.deleted ?? '')

/** Without `links`, it is what the record alone can tell. */
export function stateOf(record: Rec, links?: Links, fading?: Fading): State {
  if (record.deleted) return record.deleted === record.withdrawn ? 'withdrawn' : 'forgotten'
  if (record.silenced || links?.silencersOf(record).length) return 'silenced'
  const away = links?.awayOf?.(record)
  if (away) return away
  if (record.kind !== 'memory')
    return links?.drawnFrom(record.id).some(({ id }) => links.successorOf(id)) ? 'superseded' : 'current'
  if (record.unsure) return 'unsure'
  if (links?.successorOf(record.id)) return 'superseded'
  return fading && clarity(record, fading.now) < fading.fadeThreshold ? 'faded' : 'current'
}

/** Whether a character card that is exported for other people holds it. */
export const isShared = (record: Rec): boolean => !record.deleted && Boolean(rulesOf(record).shared?.(record))

/**
 * Nothing replaces across lines, except that a rule for every project replaces one project's. A guess replaces
 * nothing, and forgetting a correction doesn't revive the error.
 */
export function replaces(newer: Memory, older: Memory, card: Card | undefined): boolean {
  const line = lineOfRecord(newer, card)
  const isOneLine = newer.story === older.story && (line === null || line === lineOfRecord(older, card))
  return newer.card === older.card && isOneLine && !newer.unsure && stateOf(newer) !== 'withdrawn'
}
