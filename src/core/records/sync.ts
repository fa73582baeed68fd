import * as v from 'valibot'
import { derivedId } from '../ids.ts'
import { Fate, Id, Text, Version as VersionSchema } from './fields.ts'
import { isRecord, type Stored, StoredSchema } from './schema.ts'
import type { Version } from './versions.ts'

/** How far a browser has read, and the token of the host's newest commit at the time. */
const Cursor = v.object({ seq: v.number(), head: v.number() })
export type Cursor = v.InferOutput<typeof Cursor>

/** A version that the receiver should have goes by its tag. One that is the field's text now goes without the text. */
const Packed = v.looseObject({
  id: Id,
  versions: v.array(
    v.union([
      v.strictTuple([v.string(), v.nullable(Fate)]),
      v.object({ ...VersionSchema.entries, key: v.string(), text: v.optional(Text) }),
    ]),
  ),
})
type Packed = v.InferOutput<typeof Packed>

/** A record on its way: whole, or with its history packed. */
export type Sent = Stored | Packed

export const isPacked = (sent: unknown): sent is Packed => Array.isArray(Object(sent).versions)

export const SyncRequest = v.object({
  cursor: v.nullable(Cursor),
  records: v.optional(v.array(v.lazy((sent) => (isPacked(sent) ? Packed : StoredSchema))), []),
  /** Base64 of the pictures that those records name, and of any that the host asked for. */
  pictures: v.optional(v.array(v.string()), []),
  /** The reply may pack histories. */
  packed: v.optional(v.boolean()),
})
export type SyncRequest = v.InferOutput<typeof SyncRequest>

export interface SyncReply {
  cursor: Cursor
  /** A page of changes, and the host's copy of each record that was sent. */
  records: Sent[]
  /** How many changes lie beyond this page. */
  remaining: number
  /** Pictures that a record names and the host lacks. */
  wanted: string[]
}

const tagOf = (key: string, { stamp, text }: Version): string => derivedId(key, ...stamp, text.length)

const versionsOf = (stored: Stored | undefined): [string, Version][] =>
  Object.entries((isRecord(stored) && stored.versions) || {})

export const tagsOf = (stored: Stored | undefined): string[] => versionsOf(stored).map((entry) => tagOf(...entry))

/** `known` has the tags of the versions that the receiver is taken to have. */
export function pack(stored: Stored, known: string[]): Sent {
  const versions = versionsOf(stored).map(([key, version]): Packed['versions'][number] => {
    if (version.text === Reflect.get(stored, version.field)) return { ...version, key, text: undefined }
    const tag = tagOf(key, version)
    return known.includes(tag) ? [tag, version.fate ?? null] : { ...version, key }
  })
  return versions.length > 0 ? { ...stored, versions } : stored
}

/** Fills a history in from the receiver's copy. It is not whole if that lacks a version, which is then left out. */
export function unpack(sent: Sent, held: Stored | undefined): { record: Stored; isWhole: boolean } {
  if (!isPacked(sent)) return { record: sent, isWhole: true }
  const known = new Map(versionsOf(held).map((entry) => [tagOf(...entry), entry]))
  const entries = sent.versions.flatMap((item): [string, unknown][] => {
    if (!Array.isArray(item)) {
      const { key, text = sent[item.field], ...version } = item
      return [[key, { ...version, text }]]
    }
    const [key = '', version] = known.get(item[0]) ?? []
    if (!version) return []
    const { fate, ...rest } = version
    return [[key, item[1] ? { ...rest, fate: item[1] } : rest]]
  })
  const record = { ...sent, versions: Object.fromEntries(entries) } as Stored
  return { record, isWhole: entries.length === sent.versions.length }
}
