import { makeZip } from 'client-zip'
import type { Rec } from '../core/records/schema.ts'
import { INDEX } from './archive.ts'
import type { CardFile, Scope } from './bundle.ts'
import { chunksOf, paced, type Slices } from './bytes.ts'
import { baseName } from './paths.ts'

const CHUNK = 1 << 16
/** A larger file is written as a list of pieces, so that no string is too long to read back. */
const PIECE = 48 * 2 ** 20
/** By a picture's first byte. */
const ENDINGS: Record<number, string> = { 137: 'png', 255: 'jpg', 71: 'gif', 82: 'webp' }

/** Records, pictures and files are read lazily, in that order. */
export interface ArchiveContents {
  records: Iterable<Rec>
  /** By hash. */
  pictures?: Iterable<readonly [string, Slices]>
  files?: Iterable<CardFile<Slices>>
  /** 1 unless its records need more. */
  version?: number
  scope?: Scope
  /** For an archive of one kind: the name to suggest where its card is unknown. */
  cardName?: string
  exportedAt?: string
  unkept?: string[]
}

function* base64(content: Slices): Generator<string> {
  const isSplit = content.length > PIECE
  for (let at = 0; at === 0 || at < content.length; at += PIECE) {
    yield `${at > 0 ? ',' : isSplit ? '[' : ''}"${content.subarray(at, at + PIECE).toString('base64')}"`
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

/** With `entries`, pictures and files are only named, and are listed there for the zip. */
function* pieces(contents: ArchiveContents, entries?: Map<string, Slices>): Generator<string> {
  const { records, pictures = [], files = [], ...about } = contents
  const named = (entry: string, content: Slices): string => {
    entries?.set(entry, content)
    return `"entry":${JSON.stringify(entry)}`
  }
  yield `${JSON.stringify({ format: 'keepsake', version: 1, ...about }).slice(0, -1)},"records":[`
  yield* lines(records, (record) => [JSON.stringify(record)])
  yield '\n],"pictures":{'
  yield* lines(pictures, function* ([hash, content]) {
    yield `"${hash}":`
    if (entries) yield `{${named(`pictures/${hash}.${ENDINGS[Number(content.subarray(0, 1)[0])]}`, content)}}`
    else yield* base64(content)
  })
  yield '\n},"files":['
  yield* lines(files, function* ({ card, path, content }) {
    yield `${JSON.stringify({ card, path }).slice(0, -1)},`
    yield entries ? named(`files/${entries.size}-${baseName(path)}`, content) : '"base64":'
    if (!entries) yield* base64(content)
    yield '}'
  })
  yield '\n]}\n'
}

/** Our archive as JSON, a record to a line. */
export function* writeArchive(contents: ArchiveContents, entries?: Map<string, Slices>): Generator<Buffer> {
  let chunk = ''
  for (const piece of pieces(contents, entries)) {
    chunk += piece
    if (chunk.length < CHUNK) continue
    yield Buffer.from(chunk)
    chunk = ''
  }
  yield Buffer.from(chunk)
}

/** The same with pictures and files beside it. Nothing is compressed, since pictures are already. */
export function writeZip(contents: ArchiveContents): ReadableStream<Uint8Array> {
  function* files(): Generator<{ name: string; input: AsyncIterable<Uint8Array>; mode: number }> {
    const entries = new Map<string, Slices>()
    yield { name: INDEX, input: paced(writeArchive(contents, entries)), mode: 0o600 }
    for (const [name, content] of entries) yield { name, input: paced(chunksOf(content)), mode: 0o600 }
  }
  return makeZip(files())
}
