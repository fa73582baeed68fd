// A file on disk. Our own archive and chat exports are read as streams, and never held whole.
import { LIMITS } from '../core/limits.ts'
import { tooLarge } from '../core/refusal.ts'
import { INDEX, type Spool, spoolBase64 } from './archive.ts'
import type { Bundle, FormatContext } from './bundle.ts'
import { chunksOf, paced, type Slices } from './bytes.ts'
import { readChats } from './chats/read-chats.ts'
import { looksLikeJson, parseJson, streamJson } from './json.ts'
import { cleanPath, isClutter } from './paths.ts'
import { readBundle, readFolder, readParsed } from './read.ts'
import { checkUnpacked, type Entry, isZip, listZip, streamEntry, unzip } from './zip.ts'

/** JSON up to this size is parsed at once, which is much faster. */
const SMALL = 64 * 2 ** 20

/** The archive in a zip that we wrote, also when it was packed again inside a folder, or an export zipped by itself. */
function indexOf(entries: Entry[]): Entry | undefined {
  const files = entries.filter(({ path }) => !isClutter(path))
  const index = files.find(({ path }) => path.replace(/^[^\\/]+[\\/]/, '') === INDEX)
  return index ?? (files.length === 1 ? files.find(({ path }) => /keepsake.*\.json$/.test(path)) : undefined)
}

export async function readUpload(file: Slices, name: string, context: FormatContext, spool: Spool): Promise<Bundle> {
  const readJson = (json: unknown): Bundle => readParsed(json, name, context, spool.contents)
  const head = file.subarray(0, 1 << 16)
  const isOurs = !looksLikeJson(head) && isZip(file) && indexOf(listZip(file, name))
  const chats = !isOurs && (await readChats(file, name, context, spool))
  if (chats) return chats
  if (looksLikeJson(head) && file.length > SMALL) {
    if (file.length > LIMITS.importSize && !head.includes('"keepsake"')) throw tooLarge(LIMITS.importSize, name)
    return readJson(await streamJson(paced(chunksOf(file)), name, spoolBase64(spool)))
  }
  if (looksLikeJson(head) || !isZip(file)) {
    if (file.length > LIMITS.unpackedSize) throw tooLarge(LIMITS.unpackedSize, name)
    return readBundle(file.subarray(0, file.length), name, context)
  }
  const entries = listZip(file, name)
  const index = indexOf(entries)
  if (!index) return readFolder(unzip(file, name), name, context)
  // Ours is not compressed, so only what unpacking adds is limited.
  checkUnpacked(0, entries.reduce((sum, { size }) => sum + size, 0) - file.length, name)
  const root = cleanPath(index.path, name).slice(0, -INDEX.length)
  for (const entry of entries.filter((entry) => entry !== index)) {
    const label = cleanPath(entry.path, name).slice(root.length)
    if (entry.size === 0) spool.append(label, new Uint8Array())
    for await (const chunk of streamEntry(entry, name)) spool.append(label, chunk)
  }
  const chunks = streamEntry(index, name)
  if (index.size > SMALL) return readJson(await streamJson(chunks, name, spoolBase64(spool)))
  return readJson(parseJson(Buffer.concat(await Array.fromAsync(chunks)), name))
}
