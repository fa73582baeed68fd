import type { Language } from '../core/language.ts'
import type { ChatFormat } from '../core/records/chat-apps.ts'
import type { Draft, Kind } from '../core/records/schema.ts'
import type { Moment } from '../core/time.ts'
import type { Said } from './chats/chat.ts'

export type Format =
  | 'keepsake'
  | 'persona-memory'
  | 'feiyu'
  | 'xingxi'
  | 'whale'
  | 'memory-graph'
  | 'character-card'
  | 'lorebook'
  | 'facts'
  | 'diary'
  | ChatFormat

export interface FormatContext {
  /** Readers take only the zone from it, for times that a source writes without one. */
  moment: Moment
  language: Language
}

/** Bytes, or the file that holds them. An import copies such a file, unless it has staged it itself. */
export type Content = Uint8Array | { path: string }

/** One of a card's own files. */
export interface CardFile<Held = Content> {
  card: string
  /** `persona.md`, `notes.md` or `files/<name>`, where the name may hold folders but never leaves `files/`. */
  path: string
  content: Held
}

/** What an archive was exported for; empty for everything. */
export interface Scope {
  card?: string
  kind?: Kind
  /** A story's id, or `first`. */
  story?: string
}

/** What was left out, repaired or kept inactive, in the user's language. */
export interface Skipped {
  what: string
  why: string
}

/** One conversation of a chat export. Its words wait on disk. */
export interface StagedChat {
  id: string
  card: string
  title: string
  /** The times of its first and last message. */
  from: string | null
  to: string | null
  /** In characters. */
  size: number
  /** For role-play: the same for a log and its branches. */
  story?: string
  /** For a branch: the key of the last message that it shares with an earlier chat, which holds those. */
  after?: string
  /** Those of its messages, in order. */
  keys: string[]
  /** The keys of the user's messages that the next one took back. */
  takenBack: string[]
  /** Each reads some of its messages back, not yet masked. */
  pages: (() => Said[])[]
}

/** What every reader yields. */
export interface Bundle {
  format: Format
  /**
   * Each has an id that is the same whenever this source is read, and holds only what the source says. Those of our own
   * archive are not validated yet; all others pass `create`.
   */
  drafts: Draft[]
  /** Cards that drafts belong to but the source doesn't hold, each with a name for when no target card is given. */
  missingCards: { id: string; name: string; loreBudget?: number }[]
  /** By SHA-256 in hex. */
  pictures: Map<string, Content>
  files: CardFile[]
  /** DSH sessions that were switched on, with their card. */
  conversations: { id: string; card: string }[]
  skipped: Skipped[]
  /** Only when the source holds one card or one kind, or says that it holds everything. */
  scope?: Scope
  /** A backup also knows what had been erased by then. */
  erased?: string[]
  /** DSH's ids of the conversations and turns that the user refused to have kept. */
  unkept?: string[]
  chats?: StagedChat[]
  /** For a card of the source, the id that it has here if it was imported by itself. */
  aliases?: Record<string, string>
}
