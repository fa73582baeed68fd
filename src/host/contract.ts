// What the routes answer. Types only: this is all that panel and worker take from the host.
import type { Language } from '../core/language.ts'
import type { SettingsPatch } from '../core/records/settings.ts'
import type { apiRoutes } from './routes/app.ts'
import type { LoggedNote } from './turns/note-log.ts'

export type * from './learning/contract.ts'
export type * from './transfer/contract.ts'

/** For `hc` from `hono/client`. */
export type Routes = ReturnType<typeof apiRoutes>

export interface CardSummary {
  id: string
  name: string
  title: string
  picture: string | null
}

/** `GET` and `PUT conversations/:id`. */
export interface ConversationReply {
  /** Null when the conversation is off. */
  card: string | null
  incognito: boolean
  /** The card that is on or, when off, the one that switching on would use. */
  shown: CardSummary | null
  /** The opening line, with macros expanded; empty when off. */
  greeting: string
  /** False while the master switch is off. */
  enabled: boolean
  /** False until the user has answered the offer that comes with the first switch-on. */
  introduced: boolean
}

/** `GET conversations/:id/notes`, oldest first. */
export type NotesReply = (Pick<LoggedNote, 'card' | 'turn' | 'kind' | 'tokens' | 'items'> & {
  picture?: string | null
})[]

/** `GET status`. */
export interface StatusReply {
  version: string
  language: Language
  /** The data folder, and the one that holds each card's files. */
  dir: string
  vaultDir: string
  conversationsOn: number
  /** The plugin's row in cordis.patch.yml. */
  config: SettingsPatch
  /** What is wrong, in the user's language. */
  problems: string[]
}

/** `GET cards/:id/own-text`: what persona.md and notes.md add to the prompt. */
export interface OwnTextReply {
  persona: string
  notes: string
}

/** `GET cards/:id/files`. */
export interface FilesReply {
  folder: string
  files: { name: string; size: number }[]
}

/** `POST update-check`. */
export interface UpdateReply {
  current: string
  /** Null when no repository is named. */
  latest: string | null
  newer: boolean
}
