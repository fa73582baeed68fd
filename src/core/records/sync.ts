import * as v from 'valibot'
import { type Stored, StoredSchema } from './schema.ts'

/** How far a browser has read, and the token of the host's newest commit at the time. */
const Cursor = v.object({ seq: v.number(), head: v.number() })
export type Cursor = v.InferOutput<typeof Cursor>

export const SyncRequest = v.object({
  cursor: v.nullable(Cursor),
  records: v.optional(v.array(StoredSchema), []),
  /** Base64 of the pictures that those records name, and of any that the host asked for. */
  pictures: v.optional(v.array(v.string()), []),
})
export type SyncRequest = v.InferOutput<typeof SyncRequest>

export interface SyncReply {
  cursor: Cursor
  /** A page of changes, and the host's copy of each record that was sent. */
  records: Stored[]
  /** How many changes lie beyond this page. */
  remaining: number
  /** Pictures that a record names and the host lacks. */
  wanted: string[]
}
