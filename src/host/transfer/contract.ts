import type { Kind } from '../../core/records/schema.ts'
import type { Format } from '../../formats/bundle.ts'

export type { Format }

export type Counts = Partial<Record<Kind, number>>

/** `update` is a merge in which a card's own parts (fields, entries, weights, lore) become the source's. */
export type ImportMode = 'merge' | 'update' | 'replace'

export interface Skipped {
  what: string
  why: string
}

export interface SettingChange {
  key: string
  from: unknown
  to: unknown
  /** It would weaken privacy, so it is applied only with `weaken=1`. */
  weakens: boolean
}

/** `POST import`, `POST peers/:id/import` and `POST backups/:id/restore`. A preview answers the same. */
export interface ImportReply {
  cards: string[]
  added: Counts
  skipped: Skipped[]
  changed: Counts
  duplicate: Counts
  trashed: Counts
  /** How many of the cards' own files are written. */
  files: number
  conversations: number
  settings: SettingChange[]
  format: Format
  /** `cards` with their names. */
  targets: { id: string; name: string; isNew: boolean }[]
  /** Whether the source holds no card, one, or several. Only the first two can be sent to a card of one's choice. */
  holds: 'no-card' | 'one-card' | 'many-cards'
  /** Cards already here that have the name of the source's one new card. */
  namesakes: string[]
  /** For `POST imports/:id/undo`; null for a preview and when nothing changed. */
  undo: string | null
}

/** `GET imports/progress?job=`; null until the upload has arrived, and once the job has ended. */
export type ProgressReply = { stage: 'reading' | 'checking' | 'backing-up' | 'saving'; fraction: number } | null

/** `GET imports` lists those that can be undone, newest first. */
export interface PastImport {
  id: string
  at: string
  name: string
  mode: ImportMode | 'restore'
  cards: string[]
  /** How many records and files it added, changed or trashed. */
  size: number
}

/** `GET peers` lists the data of other memory plugins that was found on this machine. */
export interface Peer {
  id: string
  plugin: string
  /** Null when the plugin is running but its data was not found. */
  path: string | null
  /** The command that removes the plugin, while it is running. */
  removal: string | null
  /** The user has imported it or declined the offer. */
  answered: boolean
}
