import * as v from 'valibot'
import { check } from '../core/check.ts'
import { LIMITS } from '../core/limits.ts'
import { Id } from '../core/records/fields.ts'
import { checkPicture } from '../core/records/pictures.ts'
import { type Draft, KINDS, type Rec, SETTINGS_ID } from '../core/records/schema.ts'
import { Refusal } from '../core/refusal.ts'
import type { Bundle, CardFile, Scope } from './bundle.ts'
import { bufferOf, bytesOf, damaged, sha256, tooNew } from './bytes.ts'
import { asObject, type Loose } from './loose.ts'
import { cleanPath, titleOf } from './paths.ts'

const VERSION = 1
const CHUNK = 1 << 16
/** A larger file is written as a list of pieces, so that no string is too long to read back. */
const PIECE = 48 * 2 ** 20

const Base64 = v.pipe(
  v.union([v.string(), v.array(v.string())]),
  v.transform((pieces) => Buffer.concat([pieces].flat().map((piece) => Buffer.from(piece, 'base64')))),
)

const Archive = v.object({
  version: v.literal(VERSION),
  scope: v.optional(v.object({ card: v.optional(Id), kind: v.optional(v.picklist(KINDS)) })),
  /** Names the card of an archive that doesn't hold it. */
  cardName: v.optional(v.pipe(v.string(), v.maxLength(LIMITS.line))),
  records: v.custom<unknown[]>(Array.isArray, 'expected a list'),
  pictures: v.optional(v.record(v.string(), Base64), {}),
  files: v.optional(v.array(v.object({ card: Id, path: v.string(), base64: Base64 })), []),
})

export interface ArchiveContents {
  records: Iterable<Rec>
  /** Pairs of hash and bytes. */
  pictures?: Iterable<readonly [string, Uint8Array]>
  files?: Iterable<CardFile>
  scope?: Scope
  /** For an archive of one kind: the name to suggest where its card is unknown. */
  cardName?: string
  exportedAt?: string
}

function* base64(bytes: Uint8Array): Generator<string> {
  const isSplit = bytes.length > PIECE
  for (let at = 0; at === 0 || at < bytes.length; at += PIECE) {
    yield `${at > 0 ? ',' : isSplit ? '[' : ''}"${bufferOf(bytes).toString('base64', at, at + PIECE)}"`
  }
  if (isSplit) yield ']'
}

function* lines<Item>(items: Iterable<Item>, write: (item: Item) => Iterable<string>): Generator<string> {
  let separator = '\n'
  for (const item of items) {
    yield separator
    yield* write(item)
    separator = ',\n'
  }
}

function* pieces({
  records,
  pictures = [],
  files = [],
  scope,
  cardName,
  exportedAt,
}: ArchiveContents): Generator<string> {
  yield `${JSON.stringify({ format: 'keepsake', version: VERSION, exportedAt, scope, cardName }).slice(0, -1)},"records":[`
  yield* lines(records, (record) => [JSON.stringify(record)])
  yield '\n],"pictures":{'
  yield* lines(pictures, ([hash, bytes]) => [`"${hash}":`, ...base64(bytes)])
  yield '\n},"files":['
  yield* lines(files, function* ({ card, path, content }) {
    yield `${JSON.stringify({ card, path }).slice(0, -1)},"base64":`
    yield* base64(bytesOf(content))
    yield '}'
  })
  yield '\n]}\n'
}

/** Our archive as JSON, a record to a line. Reads records, pictures and files lazily, in that order. */
export function* writeArchive(contents: ArchiveContents): Generator<string> {
  let chunk = ''
  for (const piece of pieces(contents)) {
    chunk += piece
    if (chunk.length < CHUNK) continue
    yield chunk
    chunk = ''
  }
  yield chunk
}

/** The field that `create` would quietly fill in or pass over, though an archive must give it. */
function faultyField(record: Loose): string | undefined {
  const { id, kind } = record
  if (!KINDS.some((known) => known === kind)) return 'kind'
  if (kind === 'settings') return undefined
  if (typeof id !== 'string' || !id || id === SETTINGS_ID) return 'id'
  if (kind === 'card') return record.name === undefined ? 'name' : undefined
  if (typeof record.card !== 'string' || !record.card) return 'card'
  return kind !== 'weight' && kind !== 'sticker' && record.text === undefined ? 'text' : undefined
}

function readRecords(records: unknown[], name: string): Draft[] {
  const ids = new Set<unknown>()
  return records.map((item, position) => {
    const record = asObject(item)
    const field = faultyField(record)
    const id = record.kind === 'settings' ? SETTINGS_ID : record.id
    if (field || ids.has(id)) {
      const which = `${position + 1}${typeof id === 'string' ? ` (${id.slice(0, 100)})` : ''}`
      throw new Refusal(
        'invalid',
        `${name} 的记录 ${which}：${field ? `${field} 没有写，或者写得不对` : 'id 和前面的记录重复了'}`,
        `Record ${which} of ${name}: ${field ? `${field} is missing or wrong` : 'its id is repeated'}`,
      )
    }
    ids.add(id)
    record.id = id
    if (record.kind === 'message') record.order ??= position
    return record as Draft
  })
}

function readFile(file: { card: string; path: string; base64: Uint8Array }, name: string): CardFile {
  const path = cleanPath(file.path, name)
  if (!/^(?:persona\.md$|notes\.md$|files\/)/.test(path)) throw damaged(name, `files: ${path}`)
  return { card: file.card, path, content: file.base64 }
}

export function readArchive(json: Loose, name: string): Bundle {
  if (typeof json.version === 'number' && json.version > VERSION) throw tooNew(name, json.version)
  const archive = check(Archive, json)
  const drafts = readRecords(archive.records, name)
  const files = archive.files.map((file) => readFile(file, name))
  const pictures = new Map(Object.entries(archive.pictures))
  for (const [hash, bytes] of pictures) {
    if (sha256(bytes) !== hash) throw damaged(name, `pictures: ${hash.slice(0, 64)}`)
    checkPicture(hash, bytes, LIMITS.avatarSize)
  }
  const owners = new Set(files.map((file) => file.card))
  for (const { kind, card } of drafts) if (card && kind !== 'card' && kind !== 'settings') owners.add(card)
  for (const { kind, id } of drafts) if (id && kind === 'card') owners.delete(id)
  const missingCards = [...owners].map((id) => ({ id, name: archive.cardName ?? titleOf(name) }))
  const { scope } = archive
  return {
    format: 'keepsake',
    drafts,
    missingCards,
    pictures,
    files,
    conversations: [],
    skipped: [],
    ...(scope && { scope }),
  }
}
