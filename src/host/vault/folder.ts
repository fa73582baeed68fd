// What happens to a card's folder as a whole, which holds the user's files as well as our pages.
import { constants, existsSync } from 'node:fs'
import fs from 'node:fs/promises'
import { dirname, join, relative, sep } from 'node:path'
import { codeOf } from '../files.ts'
import { OWN_FILES } from './card-folders.ts'
import { isPage, pageAt } from './files.ts'

const ownPaths = (folder: string): string[] => Object.values(OWN_FILES).map((name) => join(folder, name))

async function entriesIn(folder: string): Promise<{ path: string; isFolder: boolean }[]> {
  const entries = await fs.readdir(folder, { recursive: true, withFileTypes: true })
  return entries.map((entry) => ({ path: join(entry.parentPath, entry.name), isFolder: entry.isDirectory() }))
}

export async function createOwnFiles(folder: string): Promise<void> {
  for (const path of ownPaths(folder)) if (!existsSync(path)) await fs.appendFile(path, '', { mode: 0o600 })
}

async function dropBlankOwnFiles(folder: string): Promise<void> {
  for (const path of ownPaths(folder)) if (existsSync(path) && (await fs.stat(path)).size === 0) await fs.rm(path)
}

async function dropEmptyFolders(root: string): Promise<void> {
  const inside = (await entriesIn(root)).filter(({ isFolder }) => isFolder).map(({ path }) => path)
  for (const path of [root, ...inside].sort((a, b) => b.length - a.length)) await fs.rmdir(path).catch(() => {})
}

/** An erased card's folder goes, unless the user has put something in it. */
export async function tidyAway(folder: string): Promise<void> {
  await dropBlankOwnFiles(folder)
  if ((await entriesIn(folder)).every(({ isFolder }) => isFolder)) await dropEmptyFolders(folder)
}

/** Brings the user's files along and deletes our pages. A file whose name is taken there stays where it is. */
export async function moveFolder(from: string, to: string): Promise<void> {
  if ((await fs.realpath(from)) === (await fs.realpath(to))) return
  await dropBlankOwnFiles(to)
  for (const { path, isFolder } of await entriesIn(from)) {
    const name = relative(from, path)
    const target = join(to, name)
    await fs.mkdir(isFolder ? target : dirname(target), { recursive: true, mode: 0o700 })
    if (isPage(path, pageAt(name.replaceAll(sep, '/')))) await fs.rm(path)
    else if (!isFolder && !existsSync(target)) await moveFile(path, target)
  }
  await dropEmptyFolders(from)
}

async function moveFile(from: string, to: string): Promise<void> {
  try {
    await fs.rename(from, to)
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error
    await fs.copyFile(from, to, constants.COPYFILE_EXCL)
    await fs.rm(from)
  }
}
