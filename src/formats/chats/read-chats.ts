// Finds the chats in an upload. Of a zip, nothing is unpacked but the files that may hold them.
import { LIMITS } from '../../core/limits.ts'
import { isAccountFile } from '../../core/records/chat-apps.ts'
import { Refusal, tooLarge } from '../../core/refusal.ts'
import type { Spool } from '../archive.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { bufferOf, chunksOf, paced, type Slices } from '../bytes.ts'
import { Collector } from '../collector.ts'
import { baseName, cleanPath, isClutter } from '../paths.ts'
import { severalSources } from '../plugins/detect.ts'
import { checkUnpacked, type Entry, headOf, isZip, listZip, streamEntry } from '../zip.ts'
import { type ChatFile, readChatFile, type Shape, shapeOf } from './chat-file.ts'
import { Gatherer } from './gatherer.ts'
import { backupRoots, isBackupPart, TavernBackup } from './tavern-backup.ts'

const HEAD = 1 << 16
/** A few milliseconds' worth, so that a turn need not wait. */
const PARSED_AT_ONCE = 1 << 17
/** As the apps name them. Where there are such, nothing beside them is looked at. */
const USUAL = /(?:^|\/)(?:chat_sessions\/[^/]+|conversations(?:-\d+)?)\.json$/i
const ATTACHED = /(?:^|\/)chat_sessions\/[^/]+_files\//
/** Claude's export comes as several zips, which people put into one folder. */
const INNER_ZIP = /(?:^|\/)(?:conversations|deepseek_data)[^/]*\.zip$/i
/** In any other zip, this many files are tried before it counts as holding no chats. */
const TRIED = 20

const asHead = (bytes: Uint8Array): string => new TextDecoder().decode(bytes)

function filesIn(entries: Entry[], name: string, depth = 0): ChatFile[] {
  return entries
    .flatMap((entry) => {
      const path = cleanPath(entry.path, name)
      if (isClutter(path) || ATTACHED.test(path)) return []
      if (depth === 0 && entry.isStored && INNER_ZIP.test(path)) return filesIn(listZip(entry.packed, path), path, 1)
      const head = (): string => asHead(headOf(entry, HEAD / 2, name))
      return { path, size: entry.size, head, chunks: () => streamEntry(entry, name) }
    })
    .sort((a, b) => a.path.length - b.path.length || (a.path < b.path ? -1 : 1))
}

/** Refuses too much before any is read, and tells how far the reading has come. */
function metered(files: ChatFile[], name: string, onProgress: (fraction: number) => void): ChatFile[] {
  const total = files.reduce((sum, { size }) => sum + size, 0)
  if (total > LIMITS.unpackedSize) throw tooLarge(LIMITS.unpackedSize, name)
  checkUnpacked(files.length, total, name)
  let done = 0
  return files.map((file) => ({
    ...file,
    async *chunks() {
      for await (const chunk of file.chunks()) {
        done += chunk.length
        onProgress(done / total)
        yield* paced(chunksOf(bufferOf(chunk), PARSED_AT_ONCE))
      }
    },
  }))
}

async function shapesOf(files: ChatFile[], isUsual: boolean): Promise<Map<string, Shape>> {
  const shapes = new Map<string, Shape>()
  for await (const [place, { path, head }] of paced(files.entries())) {
    if (!isUsual && place === TRIED && shapes.size === 0) break
    // The hundreds of files of DeepSeek's current layout are one chat each.
    const shape = isUsual && /chat_sessions\//.test(path) ? 'object' : shapeOf(head())
    if (shape) shapes.set(path, shape)
  }
  return shapes
}

const noChatsIn = (name: string): Refusal => new Refusal('invalid', `${name} 里没有聊天记录`, `${name} holds no chats`)

/** Undefined if the upload is something else. */
export async function readChats(
  upload: Slices,
  name: string,
  context: FormatContext,
  spool: Spool,
): Promise<Bundle | undefined> {
  const into = new Gatherer(new Collector('sillytavern', context), spool)
  const head = asHead(upload.subarray(0, HEAD))
  const isPacked = !shapeOf(head) && !/^\s*[[{]/.test(head) && isZip(upload)
  const all = isPacked
    ? filesIn(listZip(upload, name), name)
    : [{ path: name, size: upload.length, head: () => head, chunks: () => paced(chunksOf(upload)) }]

  const [root, ...otherRoots] = backupRoots(all.map(({ path }) => path))
  if (root !== undefined) {
    if (otherRoots.length > 0) throw severalSources(name, [root, ...otherRoots])
    const inside = all
      .filter(({ path }) => path.startsWith(root))
      .map((file) => ({ ...file, path: file.path.slice(root.length) }))
    const parts = inside.filter(({ path }) => isBackupPart(path))
    await new TavernBackup(into, metered(parts, name, spool.onProgress), context).read()
    return into.finish()
  }

  const usual = isPacked ? all.filter(({ path }) => USUAL.test(path)) : []
  const others = all.filter(({ path }) => !isPacked || (/\.jsonl?$/i.test(path) && !isAccountFile(path)))
  const shapes = await shapesOf(usual.length > 0 ? usual : others, usual.length > 0)
  const files = all.filter(({ path }) => shapes.has(path))
  for (const file of metered(files, name, spool.onProgress))
    await readChatFile(into, file, shapes.get(file.path) as Shape)
  if (!into.isEmpty) return into.finish()
  // What is read next would unpack the whole zip, and the account's file with it.
  const isExport =
    isPacked &&
    all.some(({ path }) => /^(?:conversations|chat_session_index)\.json$/.test(baseName(path))) &&
    all.some(({ path }) => isAccountFile(path))
  if (isExport || into.hasBlanks) throw noChatsIn(name)
  return undefined
}
