// The files in a card's folder, which holds the user's as well as our pages.
import { appendFileSync, constants, existsSync, lstatSync, readFileSync, rmSync, type Stats } from 'node:fs'
import fs from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import { codeOf, namesIn, rename, writeWhole } from '../files.ts'
import { fileName, OWN_FILES } from './card-folders.ts'
import { markOf } from './markdown.ts'

const statsOf = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false })
const ownPaths = (folder: string): string[] => Object.values(OWN_FILES).map((name) => join(folder, name))

/** The page that a path inside a card's folder would be. */
const pageAt = (path: string): string => path.replace(/\.md$/, '').replace(/^entities\/.*-/, 'entities/')

export const pathFor = (folder: string, page: string, title = ''): string =>
  join(folder, `${page.replace(/(?<=^entities\/)/, `${fileName(title) || 'entity'}-`)}.md`)

/** The Markdown files in some parts of a card's folder, by the pages that they would be. */
export function pathsIn(folder: string, parts: string[]): Map<string, string> {
  const paths = parts.flatMap((part) => namesIn(join(folder, part)).map((name) => (part ? `${part}/${name}` : name)))
  return new Map(paths.filter((path) => path.endsWith('.md')).map((path) => [pageAt(path), folder + sep + path]))
}

/** What the file holds, if we wrote it as that page. */
export function readPage(path: string, page: string): Buffer | undefined {
  const bytes = path.endsWith('.md') && statsOf(path)?.isFile() ? readFileSync(path) : undefined
  return bytes?.indexOf(markOf(page)) === 0 ? bytes : undefined
}

/** Without bytes, it deletes the page. A file that is the same already, or is not ours, is left alone. */
export function putPage(path: string, page: string, bytes?: Buffer): void {
  const held = readPage(path, page)
  if (held && !bytes) rmSync(path)
  if (bytes && (held ? !held.equals(bytes) : !statsOf(path))) writeWhole(path, bytes)
}

export function createOwnFiles(folder: string): void {
  for (const path of ownPaths(folder)) if (!statsOf(path)) appendFileSync(path, '', { mode: 0o600 })
}

function dropBlankOwnFiles(folder: string): void {
  for (const path of ownPaths(folder)) if (statsOf(path)?.size === 0) rmSync(path)
}

async function entriesIn(folder: string): Promise<{ path: string; isFolder: boolean }[]> {
  const entries = await fs.readdir(folder, { recursive: true, withFileTypes: true })
  return entries.map((entry) => ({ path: join(entry.parentPath, entry.name), isFolder: entry.isDirectory() }))
}

async function dropEmptyFolders(root: string): Promise<void> {
  const inside = (await entriesIn(root)).filter(({ isFolder }) => isFolder).map(({ path }) => path)
  for (const path of [root, ...inside].sort((a, b) => b.length - a.length)) await fs.rmdir(path).catch(() => {})
}

/** An erased card's folder goes, unless the user has put something in it. */
export async function tidyAway(folder: string): Promise<void> {
  dropBlankOwnFiles(folder)
  if ((await entriesIn(folder)).every(({ isFolder }) => isFolder)) await dropEmptyFolders(folder)
}

/** Brings the user's files along and deletes our pages. A file whose name is taken there stays where it is. */
export async function moveFolder(from: string, to: string): Promise<void> {
  if ((await fs.realpath(from)) === (await fs.realpath(to))) return
  dropBlankOwnFiles(to)
  for (const { path, isFolder } of await entriesIn(from)) {
    const name = relative(from, path)
    const target = join(to, name)
    await fs.mkdir(isFolder ? target : dirname(target), { recursive: true, mode: 0o700 })
    if (readPage(path, pageAt(name.replaceAll(sep, '/')))) await fs.rm(path)
    else if (!isFolder && !existsSync(target)) await moveFile(path, target)
  }
  await dropEmptyFolders(from)
}

async function moveFile(from: string, to: string): Promise<void> {
  try {
    rename(from, to)
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error
    await fs.copyFile(from, to, constants.COPYFILE_EXCL)
    await fs.rm(from)
  }
}
