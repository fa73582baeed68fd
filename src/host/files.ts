import fs from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, relative, sep } from 'node:path'
import { newId } from '../core/ids.ts'
import type { Content } from '../formats/bundle.ts'

/** On Windows a virus scanner or an editor holds a file for a moment. */
const BRIEFLY_LOCKED = new Set(['EPERM', 'EACCES', 'EBUSY'])
const RENAME_TRIES = 6
const UNFINISHED = /^\.keepsake-\w+\.tmp$/

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? ''

/** Windows puts quotes around a copied path. */
export const typedPath = (typed: string): string => typed.replace(/^"(.*)"$/, '$1').replace(/^~(?=$|[\\/])/, homedir)

export const namesIn = (folder: string): string[] => (fs.existsSync(folder) ? fs.readdirSync(folder) : [])

/** The files under a folder, by their paths with `/`. Links are left out. */
export const filesUnder = (folder: string): string[] =>
  (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))

export function rename(from: string, to: string): void {
  for (let tries = 1; ; tries++) {
    try {
      fs.renameSync(from, to)
      return
    } catch (error) {
      if (tries === RENAME_TRIES || !BRIEFLY_LOCKED.has(codeOf(error))) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 * 2 ** tries)
    }
  }
}

/** Owner-only and on disk when it returns. Readers see the old file or the new one, never half of one. */
export function writeWhole(path: string, content: Content): void {
  const unfinished = join(dirname(path), `.keepsake-${newId()}.tmp`)
  fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  try {
    if ('path' in content) fs.copyFileSync(content.path, unfinished, fs.constants.COPYFILE_FICLONE)
    if ('path' in content) fs.chmodSync(unfinished, 0o600)
    fs.appendFileSync(unfinished, 'path' in content ? '' : content, { mode: 0o600, flush: true })
    rename(unfinished, path)
  } finally {
    fs.rmSync(unfinished, { force: true })
  }
}

/** What a crash in `writeWhole` left in a folder. */
export function removeUnfinished(folder: string): void {
  for (const name of namesIn(folder)) if (UNFINISHED.test(name)) fs.rmSync(join(folder, name), { force: true })
}
