import type { ParsedElementInfo } from '@streamparser/json'
import * as v from 'valibot'
import { check } from '../core/check.ts'
import { LIMITS } from '../core/limits.ts'
import { Id } from '../core/records/fields.ts'
import { type Draft, KINDS, SETTINGS_ID } from '../core/records/schema.ts'
import { explain, Refusal } from '../core/refusal.ts'
import type { Bundle, Content } from './bundle.ts'
import { damaged, tooNew } from './bytes.ts'
import { asObject, type Loose } from './loose.ts'
import { cleanPath, titleOf } from './paths.ts'

/** Version 2 has these kinds, which older readers would call a fault. An archive without them is written as 1. */
export const VERSION = 2
export const KINDS_SINCE_2 = ['story', 'recap'] as const
/** The archive's name inside a zip. */
export const INDEX = 'keepsake.json'

const Base64 = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((pieces) => Buffer.concat([pieces].flat().map((piece) => Buffer.from(piece, 'base64')))),
)

const OwnFile = v.object({ card: Id, path: v.string(), base64: v.optional(Base64), entry: v.optional(v.string()) })

const Archive = v.object({
  version: v.picklist([1, VERSION]),
  scope: v.optional(v.object({ card: v.optional(Id), kind: v.optional(v.picklist(KINDS)), story: v.optional(Id) })),
  /** Names the card of an archive that doesn't hold it. */
  cardName: v.optional(v.pipe(v.string(), v.maxLength(LIMITS.line))),
  records: v.custom<unknown[]>(Array.isArray, 'expected a list'),
  pictures: v.optional(v.record(v.string(), v.union([Base64, v.object({ entry: v.string() })])), {}),
  files: v.optional(v.array(OwnFile), []),
  unkept: v.optional(v.array(Id)),
})

/** Where pictures, files and the words of chats go as they are read. */
export interface Spool {
  append(entry: string, bytes: Uint8Array): void
  readonly contents: Map<string, Content>
  /** Returns the way to read it back. */
  setAside<Value>(value: Value): () => Value
  /** Hears what part of the upload has been read. */
  onProgress(fraction: number): void
}

/** For `streamJson`: moves each picture and file to the spool, and names it as a zip's archive would. */
export const spoolBase64 =
  (spool: Spool) =>
  ({ value, key = '', parent = {}, stack }: ParsedElementInfo): void => {
    const [, list, item, pieces] = stack
    if (typeof value !== 'string') return
    if (list?.key === 'pictures' && !item) {
      const entry = `picture ${spool.contents.size}`
      spool.append(entry, Buffer.from(value, 'base64'))
      Reflect.set(parent, key, { entry })
    } else if (list?.key === 'files' && item && (pieces?.key ?? key) === 'base64') {
      const entry = `file ${item.key}`
      spool.append(entry, Buffer.from(value, 'base64'))
      Reflect.set(parent, key, '')
      Reflect.set(pieces?.value ?? parent, 'entry', entry)
    }
  }

/** The field that `create` would quietly fill in or pass over, though an archive must give it. */
function faultyField(record: Loose): string | undefined {
  const { id, kind } = record
  if (!KINDS.some((known) => known === kind)) return 'kind'
  if (kind === 'settings') return undefined
  if (typeof id !== 'string' || !id || id === SETTINGS_ID) return 'id'
  if (kind === 'card') return record.name === undefined ? 'name' : undefined
  if (typeof record.card !== 'string' || !record.card) return 'card'
  return kind !== 'weight' && kind !== 'sticker' && kind !== 'story' && record.text === undefined ? 'text' : undefined
}

/** Says which record a fault is in. */
export function inRecord(error: unknown, position: number, id: unknown, name: string): Refusal {
  const which = `${position + 1}${typeof id === 'string' ? ` (${id.slice(0, 100)})` : ''}`
  return new Refusal(
    error instanceof Refusal ? error.code : 'invalid',
    `${name} 的记录 ${which}：${explain(error, 'zh')}`,
    `Record ${which} of ${name}: ${explain(error, 'en')}`,
  )
}

function readRecords(records: unknown[], name: string): Draft[] {
  const ids = new Set<unknown>()
  return records.map((item, position) => {
    const record = asObject(item)
    const field = faultyField(record)
    const id = record.kind === 'settings' ? SETTINGS_ID : record.id
    const refusal = (zh: string, en: string): Refusal => inRecord(new Refusal('invalid', zh, en), position, id, name)
    if (field) throw refusal(`${field} 没有写，或者写得不对`, `${field} is missing or wrong`)
    if (ids.has(id)) throw refusal('id 和前面的记录重复了', 'its id is repeated')
    ids.add(id)
    record.id = id
    if (record.kind === 'message') record.order ??= position
    return record as Draft
  })
}

export function readArchive(json: Loose, name: string, entries?: Map<string, Content>): Bundle {
  if (typeof json.version === 'number' && json.version > VERSION) throw tooNew(name, json.version)
  const archive = check(Archive, json)
  const drafts = readRecords(archive.records, name)
  const unused = new Map(entries)
  function take(entry: string): Content {
    const path = cleanPath(entry, name)
    const content = unused.get(path)
    unused.delete(path)
    if (content) return content
    throw new Refusal(
      'invalid',
      `${name} 里缺少 ${path}。请导入整个压缩包，或者解压出的整个文件夹`,
      `${name} lacks ${path}. Please import the whole zip, or the whole folder that it unpacks to`,
    )
  }
  const files = archive.files.map(({ card, path: written, base64, entry }) => {
    const path = cleanPath(written, name)
    const content = entry ? take(entry) : base64
    if (!content || !/^(?:persona\.md$|notes\.md$|files\/)/.test(path)) throw damaged(name, `files: ${path}`)
    return { card, path, content }
  })
  const pictures = new Map(
    Object.entries(archive.pictures).map(([hash, held]) => [hash, 'entry' in held ? take(held.entry) : held]),
  )
  const owners = new Set(files.map((file) => file.card))
  for (const { kind, card } of drafts) if (card && kind !== 'card' && kind !== 'settings') owners.add(card)
  for (const { kind, id } of drafts) if (id && kind === 'card') owners.delete(id)
  const missingCards = [...owners].map((id) => ({ id, name: archive.cardName ?? titleOf(name) }))
  return {
    format: 'keepsake',
    drafts,
    missingCards,
    pictures,
    files,
    conversations: [],
    skipped: [],
    scope: archive.scope,
    unkept: archive.unkept,
  }
}
