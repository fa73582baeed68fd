import { existsSync, readFileSync, rmSync, statSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import type { Translate } from '../../core/language.ts'
import type { Card } from '../../core/records/schema.ts'
import { causedBy } from '../../core/refusal.ts'
import type { Content, Skipped } from '../../formats/bundle.ts'
import { removeUnfinished, writeWhole } from '../files.ts'
import type { Database } from '../store/database.ts'
import { type CardFolders, OWN_FILES, SHARED_FOLDER } from '../vault/card-folders.ts'
import { digestOf } from './staging.ts'

const JOURNAL = 'import-journal.json'
const EMPTY = digestOf(new Uint8Array())

/** Enough to take a write back. `earlier` names the copy of what it replaces, which is written before it. */
export interface Written {
  path: string
  hash: string
  earlier?: string
}

/** A file to write. Its paths are those of an archive, and not yet absolute. */
type Wanted = Written & { card: Card; content: Content }

interface Journal {
  id: string
  written: Written[]
  newFolders: string[]
}

/** A card's own files: the path of each in an archive, and where it is on disk. */
export function ownFiles(folders: CardFolders, card: Card): { path: string; location: string }[] {
  const folder = folders.existing(card.id)
  if (!folder) return []
  // The vault lays out these two empty, for the user to find.
  const written = Object.values(OWN_FILES).filter(
    (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size,
  )
  const shared = folders.sharedFiles(card).map(({ name }) => `${SHARED_FOLDER}/${name}`)
  return [...written, ...shared].map((path) => ({ path, location: join(folder, path) }))
}

function locate(folders: CardFolders, card: Card, path: string): string {
  const prefix = `${SHARED_FOLDER}/`
  return path.startsWith(prefix) ? folders.sharedPath(card, path.slice(prefix.length)) : join(folders.of(card), path)
}

const statOf = (path: string) => (existsSync(path) ? statSync(path) : undefined)

const fileAt = (path: string): Pick<Wanted, 'content' | 'hash'> | undefined =>
  statOf(path)?.isFile() ? { content: { path }, hash: digestOf({ path }) } : undefined

/** In the shared folder, where the panel shows it, and named by content, so that a second import finds it there. */
function besides(path: string, hash: string): string {
  const { dir, name, ext } = posix.parse(path)
  return `${dir || SHARED_FOLDER}/${name} (${hash.slice(0, 6)})${ext}`
}

/** Where a file that differs is already there, both are kept: `replace` decides which of them gets the name. */
export function planFiles(
  folders: CardFolders,
  files: Pick<Wanted, 'card' | 'path' | 'content'>[],
  replace: boolean,
  t: Translate,
): { wanted: Wanted[]; skipped: Skipped[] } {
  const wanted: Wanted[] = []
  const skipped: Skipped[] = []
  const taken = new Map<string, Wanted>()
  function want(file: Wanted): void {
    wanted.push(file)
    taken.set(`${file.card.id}/${file.path}`, file)
  }
  for (const { card, path, content } of files) {
    const find = (name: string): ReturnType<typeof fileAt> =>
      taken.get(`${card.id}/${name}`) ?? (folders.existing(card.id) ? fileAt(locate(folders, card, name)) : undefined)
    const [held, file] = [find(path), { card, path, content, hash: digestOf(content) }]
    if (held ? held.hash === file.hash : file.hash === EMPTY && !path.includes('/')) continue
    if (!held || held.hash === EMPTY) {
      want(file)
      continue
    }
    const loser = replace ? held : file
    const aside = besides(path, loser.hash)
    if (!find(aside)) want({ card, path: aside, content: loser.content, hash: loser.hash })
    if (replace) want({ ...file, earlier: aside })
    skipped.push({
      what: path,
      why: replace
        ? t(`原来的文件另存为 ${aside}`, `The file that was there is kept as ${aside}`)
        : t(
            `已经有一个内容不同的同名文件，没有覆盖它；导入的这份存为 ${aside}`,
            `A different file has this name and is left alone; the imported one is saved as ${aside}`,
          ),
    })
  }
  return { wanted, skipped }
}

/** Call inside the import's transaction, and `settleJournal` after it, however it ends. */
export function writeFiles(dir: string, folders: CardFolders, id: string, wanted: Wanted[]): Written[] {
  if (wanted.length === 0) return []
  const cards = new Set(wanted.map(({ card }) => card))
  const newFolders = [...cards].filter((card) => !folders.existing(card.id)).map((card) => folders.of(card))
  try {
    const files = wanted.map(({ card, path, content, hash, earlier }) => ({
      content,
      entry: { path: locate(folders, card, path), hash, earlier: earlier && locate(folders, card, earlier) },
    }))
    const journal: Journal = { id, written: files.map(({ entry }) => entry), newFolders }
    writeWhole(join(dir, JOURNAL), Buffer.from(JSON.stringify(journal)))
    for (const { entry, content } of files) writeWhole(entry.path, content)
    return journal.written
  } catch (error) {
    throw causedBy(
      error,
      'unavailable',
      '没能写入人物卡的文件，所以什么都没有导入',
      "A card's files could not be written, so nothing was imported",
    )
  }
}

/** Takes back the writes whose files nobody has changed since. */
export function takeBack(written: Written[]): void {
  for (const { path, hash, earlier } of written.toReversed()) {
    if (fileAt(path)?.hash !== hash) continue
    if (earlier && fileAt(earlier)) writeWhole(path, { path: earlier })
    else rmSync(path)
  }
}

/** Files are written ahead of the commit; this takes them back if it never came, because of a fault or a crash. */
export function settleJournal(dir: string, db: Database, isCommitted: (id: string) => boolean): void {
  const path = join(dir, JOURNAL)
  if (!existsSync(path)) return
  // Under the write lock, so that the journal is not that of an import in another process.
  db.transaction(() => {
    const journal: Journal | undefined = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined
    if (journal && !isCommitted(journal.id)) {
      takeBack(journal.written)
      for (const folder of new Set(journal.written.map(({ path }) => dirname(path))))
        if (statOf(folder)?.isDirectory()) removeUnfinished(folder)
      for (const folder of journal.newFolders) rmSync(folder, { recursive: true, force: true })
    }
    rmSync(path, { force: true })
  })
}
