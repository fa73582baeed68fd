import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, posix } from 'node:path'
import type { Card } from '../../core/records/schema.ts'
import { explain, Refusal } from '../../core/refusal.ts'
import type { CardFile } from '../../formats/bundle.ts'
import { bytesOf, sha256 } from '../../formats/bytes.ts'
import type { Host } from '../host.ts'
import { type CardFolders, OWN_FILES, SHARED_FOLDER } from '../vault/card-folders.ts'
import type { Skipped } from './contract.ts'

const JOURNAL = 'import-journal.json'

/** A file to write. `earlier` names the copy of what it replaces, which is written before it. */
interface Wanted {
  card: Card
  path: string
  bytes: Uint8Array
  earlier?: string
}

/** Enough to take a write back. The paths are absolute. */
export interface Written {
  path: string
  hash: string
  earlier?: string
}

interface Journal {
  id: string
  written: Written[]
  newFolders: string[]
}

/** A card's own files: the path of each in an archive, and where it is on disk. */
export function ownFiles({ folders }: { folders: CardFolders }, card: Card): { path: string; location: string }[] {
  const folder = folders.existing(card.id)
  if (!folder) return []
  // The vault lays out these two empty, for the user to find.
  const written = Object.values(OWN_FILES).filter(
    (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size,
  )
  const shared = folders.sharedFiles(card).map(({ name }) => `${SHARED_FOLDER}/${name}`)
  return [...written, ...shared].map((path) => ({ path, location: join(folder, path) }))
}

function locate({ folders }: Host, card: Card, path: string): string {
  const prefix = `${SHARED_FOLDER}/`
  return path.startsWith(prefix) ? folders.sharedPath(card, path.slice(prefix.length)) : join(folders.of(card), path)
}

const bytesAt = (location: string): Buffer | undefined =>
  statSync(location, { throwIfNoEntry: false })?.isFile() ? readFileSync(location) : undefined

/** In the shared folder, where the panel shows it, and named by content, so that a second import finds it there. */
function besides(path: string, bytes: Uint8Array): string {
  const { dir, name, ext } = posix.parse(path)
  return `${dir || SHARED_FOLDER}/${name} (${sha256(bytes).slice(0, 6)})${ext}`
}

/** Where a file that differs is already there, both are kept: `replace` decides which of them gets the name. */
export function planFiles(
  host: Host,
  files: (Omit<CardFile, 'card'> & { card: Card })[],
  replace: boolean,
): { wanted: Wanted[]; skipped: Skipped[] } {
  const wanted: Wanted[] = []
  const skipped: Skipped[] = []
  const taken = new Map<string, Uint8Array>()
  for (const { card, path, content } of files) {
    const bytes = bytesOf(content)
    const read = (name: string): Uint8Array | undefined =>
      taken.get(`${card.id}/${name}`) ??
      (host.folders.existing(card.id) ? bytesAt(locate(host, card, name)) : undefined)
    const want = (file: Omit<Wanted, 'card'>): void => {
      wanted.push({ card, ...file })
      taken.set(`${card.id}/${file.path}`, file.bytes)
    }
    const held = read(path)
    if (held && Buffer.compare(held, bytes) === 0) continue
    if (!held?.length) {
      want({ path, bytes })
      continue
    }
    const aside = besides(path, replace ? held : bytes)
    if (!read(aside)) want({ path: aside, bytes: replace ? held : bytes })
    if (replace) want({ path, bytes, earlier: aside })
    skipped.push({
      what: path,
      why: replace
        ? host.preferences.t(`原来的文件另存为 ${aside}`, `The file that was there is kept as ${aside}`)
        : host.preferences.t(
            `已经有一个内容不同的同名文件，没有覆盖它；导入的这份存为 ${aside}`,
            `A different file has this name and is left alone; the imported one is saved as ${aside}`,
          ),
    })
  }
  return { wanted, skipped }
}

const unfinished = (path: string): string => join(dirname(path), `.${sha256(Buffer.from(basename(path))).slice(0, 12)}`)

function writeWhole(path: string, bytes: Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  writeFileSync(unfinished(path), bytes, { mode: 0o600, flush: true })
  renameSync(unfinished(path), path)
}

/** Call inside the import's transaction, and `settleJournal` after it, however it ends. */
export function writeFiles(host: Host, id: string, wanted: Wanted[]): Written[] {
  if (wanted.length === 0) return []
  const cards = new Set(wanted.map(({ card }) => card))
  const newFolders = [...cards].filter((card) => !host.folders.existing(card.id)).map((card) => host.folders.of(card))
  try {
    const files = wanted.map(({ card, path, bytes, earlier }) => ({
      bytes,
      entry: { path: locate(host, card, path), hash: sha256(bytes), earlier: earlier && locate(host, card, earlier) },
    }))
    const journal: Journal = { id, written: files.map(({ entry }) => entry), newFolders }
    writeWhole(join(host.dir, JOURNAL), Buffer.from(JSON.stringify(journal)))
    for (const { entry, bytes } of files) writeWhole(entry.path, bytes)
    return journal.written
  } catch (error) {
    const cause = explain(error, 'en')
    throw new Refusal(
      'unavailable',
      `没能写入人物卡的文件，所以什么都没有导入（${cause}）`,
      `A card's files could not be written, so nothing was imported (${cause})`,
    )
  }
}

/** Takes back the writes whose files nobody has changed since. */
export function takeBack(written: Written[]): void {
  for (const { path, hash, earlier } of written.toReversed()) {
    if (existsSync(unfinished(path))) rmSync(unfinished(path))
    const bytes = existsSync(path) && bytesAt(path)
    if (!bytes || sha256(bytes) !== hash) continue
    const before = earlier && bytesAt(earlier)
    if (before) writeWhole(path, before)
    else rmSync(path)
  }
}

/** Files are written ahead of the commit; this takes them back if it never came, because of a fault or a crash. */
export function settleJournal({ dir, db }: Host, isCommitted: (id: string) => boolean): void {
  const path = join(dir, JOURNAL)
  if (!existsSync(path)) return
  // Under the write lock, so that the journal is not that of an import in another process.
  db.transaction(() => {
    const journal: Journal | null = JSON.parse(String(bytesAt(path) ?? null))
    if (journal && !isCommitted(journal.id)) {
      takeBack(journal.written)
      for (const folder of journal.newFolders) rmSync(folder, { recursive: true, force: true })
    }
    rmSync(path, { force: true })
  })
}
