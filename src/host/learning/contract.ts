import type { Model, PastConversation } from '../dsh-port.ts'

/** Why a call was made: after a chat, for the nightly diary, or to read old messages. */
export type BatchKind = 'live' | 'night' | 'old'

export interface CallTotals {
  calls: number
  tokens: number
  failures: number
  /** Memories and diary entries that were written. */
  kept: number
  /** What the model offered and the checks turned down. */
  dropped: number
}

/** `GET learning`. */
export interface LearningReply {
  today: CallTotals
  /** The last 30 days. */
  month: CallTotals
  /** Calls still to make, without those for old messages. */
  waiting: number
  /** Batches that failed too often and wait for `POST learning/retry`. */
  setAside: number
  /** Today's calls are used up. */
  capped: boolean
  /** The latest, newest first. */
  failures: { at: number; reason: string }[]
}

/** `GET learning/models`. */
export type ModelsReply = (Model & { name: string })[]

/** `GET old/conversations`, newest first. Any that was ever incognito is left out. */
export type OldConversationsReply = PastConversation[]

/** `POST old/plan`: what reading would take. Nothing is written. */
export interface OldPlanReply {
  /** Messages that the card doesn't hold yet. */
  fresh: number
  /** Messages that reflection has yet to see. */
  unread: number
  days: number
  calls: number
  /** Conversations whose logs DSH could not read. */
  unreadable: string[]
}

/** `GET old`, and the answer to `POST`, `PUT` and `DELETE old`. Null when nothing is being read. */
export type OldProgressReply = {
  card: string
  /** Messages are saved first, by conversation; then they are reflected on, by call. */
  stage: 'saving' | 'reflecting' | 'done'
  done: number
  total: number
  /** The day that comes next. */
  day: string | null
  paused: boolean
  /** Conversations that could not be read, and batches that were set aside. */
  failed: number
} | null

/** `GET privacy/audit`, newest first. */
export type AuditReply = { at: number; rule: string }[]

/** `POST privacy/try`. */
export interface TryReply {
  text: string
  masked: string[]
}

/** `GET cards/:id/vault`. */
export interface VaultReply {
  folder: string
  persona: string
  notes: string
}

export type HealthCheck = 'store' | 'pictures' | 'links' | 'backlog' | 'vault' | 'features'

/** `GET health`, and the answer to `POST health/:check`, which repairs that one. */
export type HealthReply = {
  check: HealthCheck
  title: string
  ok: boolean
  detail: string
  /** What the repair would do, where there is one. */
  repair?: string
}[]
