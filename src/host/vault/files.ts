import { closeSync, existsSync, lstatSync, openSync, readdirSync, readSync, rmSync } from 'node:fs'
import fs from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { fileName } from './card-folders.ts'
import { markOf } from './markdown.ts'

const ENTITIES = 'entities'
/** On Windows a virus scanner or an editor holds a file for a moment. */
const BRIEFLY_LOCKED = new Set(['EPERM', 'EACCES', 'EBUSY'])
const RENAME_TRIES = 6

export const codeOf = (error: unknown): string => (error as NodeJS.ErrnoException).code ?? ''

/** Whether this is a file that we wrote as that page. */
export function isPage(path: string, page: string): boolean {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isFile()) return false
  const mark = Buffer.from(markOf(page))
  const head = Buffer.alloc(mark.length)
  const file = openSync(path, 'r')
  try {
    readSync(file, head)
  } finally {
    closeSync(file)
  }
  return head.equals(mark)
}

/** The page that a path inside a card's folder would be. */
export const pageAt = (path: string): string => path.replace(/\.md$/, '').replace(/^entities\/.*-/, `${ENTITIES}/`)

/** Readers see the old file or the new one, never half of one. */
export async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  // One name per folder, so that what a crash leaves is overwritten by the next write there.
  const unfinished = join(dirname(path), `.keepsake-${/^(persona|notes)\.md$/.exec(basename(path))?.[1] ?? 'page'}.tmp`)
  await fs.mkdir(dirname(path), { recursive: true, mode: 0o700 })
  try {
    await fs.writeFile(unfinished, bytes, { mode: 0o600, flush: true })
    for (let tries = 1; ; tries++) {
      try {
        return await fs.rename(unfinished, path)
      } catch (error) {
        if (tries === RENAME_TRIES || !BRIEFLY_LOCKED.has(codeOf(error))) throw error
        await setTimeout(10 * 2 ** tries)
      }
    }
  } finally {
    await fs.rm(unfinished, { force: true })
  }
}

/** The pages in one card's folder. Make one per pass: it lists the entities' files once. */
export class PageFiles {
  readonly folder: string
  #entities: Map<string, string> | undefined

  constructor(folder: string) {
    this.folder = folder
  }

  pathOf(page: string, title = ''): string {
    if (!page.startsWith(`${ENTITIES}/`)) return join(this.folder, `${page}.md`)
    const folder = join(this.folder, ENTITIES)
    this.#entities ??= new Map(
      (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith('.md'))
        .map((name) => [pageAt(`${ENTITIES}/${name}`), name]),
    )
    return join(folder, this.#entities.get(page) ?? `${fileName(title) || 'entity'}-${basename(page)}.md`)
  }

  /** Leaves the file alone if it is the same already, or is not ours. */
  async write(page: string, title: string, bytes: Buffer): Promise<void> {
    const path = this.pathOf(page, title)
    const isThere = lstatSync(path, { throwIfNoEntry: false }) !== undefined
    if (isThere && (!isPage(path, page) || bytes.equals(await fs.readFile(path)))) return
    await writeWhole(path, bytes)
  }

  remove(page: string): void {
    const path = this.pathOf(page)
    if (isPage(path, page)) rmSync(path)
    rmSync(join(dirname(path), '.keepsake-page.tmp'), { force: true })
  }
}
