import type { Kind, Rec } from '../../records/schema.ts'
import type { Moment } from '../../time.ts'

export interface Query extends Moment {
  /** Several lines are a conversation, newest last. */
  text: string
  /** The conversation before `text`, oldest first. */
  earlier?: string[]
  limit: number
  /** Every kind by default. Leaving messages out here is much quicker than refusing each in `accept`. */
  kinds?: readonly Kind[]
  accept?: (record: Rec) => boolean
  /** Only a shortcut: in a new story, `accept` would have to turn down every match in the old ones. */
  isOnLine?: (record: Rec) => boolean
  /** For a note that rides along with a message: only what is relevant enough to bring up. */
  unasked?: boolean
  /** The ids of the memories that are closest to it in meaning, with their cosines. */
  likeness?: Map<string, number>
  /** Search as you type: the last word may be unfinished. */
  typing?: boolean
  /** For the user's own lists: superseded memories stay, and a turn is not found by its neighbours' words. */
  browsing?: boolean
}

export interface Hit {
  record: Rec
  score: number
  /** With `unasked`: it is not the best and is under the bar, but rides along with a hit or a direct question. */
  isGuess?: boolean
  /** Words or meaning found it, but not surely. It may fill a note, but is no reason for one. */
  isFiller?: boolean
  /** What matched, as the record writes it. It is worked out when read. */
  readonly words: string[]
}

export const accepts = ({ kinds, accept }: Query, record: Rec): boolean =>
  (kinds?.includes(record.kind) ?? true) && (accept?.(record) ?? true)
