import { closeSync, lstatSync, openSync, readFileSync, readSync, rmSync } from 'node:fs'
import { basename, join, posix } from 'node:path'
import { namesIn, writeWhole } from '../files.ts'
import { fileName } from './card-folders.ts'
import { markOf } from './markdown.ts'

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
export const pageAt = (path: string): string => path.replace(/\.md$/, '').replace(/^entities\/.*-/, 'entities/')

/** The pages in one card's folder. Make one per pass: it lists the entities' files once. */
export class PageFiles {
  readonly #folder: string
  #entities: Map<string, string> | undefined

  constructor(folder: string) {
    this.#folder = folder
  }

  /** The pages that the files in these folders would be, whether or not they are ours. */
  pagesIn(folders: string[]): string[] {
    return folders.flatMap((folder) => this.#pathsIn(folder)).map(pageAt)
  }

  pathOf(page: string, title = ''): string {
    if (!page.startsWith('entities/')) return join(this.#folder, `${page}.md`)
    this.#entities ??= new Map(this.#pathsIn('entities').map((path) => [pageAt(path), path]))
    return join(
      this.#folder,
      this.#entities.get(page) ?? `entities/${fileName(title) || 'entity'}-${basename(page)}.md`,
    )
  }

  /** Leaves the file alone if it is the same already, or is not ours. */
  write(page: string, title: string, bytes: Buffer): void {
    const path = this.pathOf(page, title)
    const isThere = lstatSync(path, { throwIfNoEntry: false }) !== undefined
    if (!isThere || (isPage(path, page) && !bytes.equals(readFileSync(path)))) writeWhole(path, bytes)
  }

  remove(page: string): void {
    const path = this.pathOf(page)
    if (isPage(path, page)) rmSync(path)
  }

  #pathsIn(folder: string): string[] {
    const names = namesIn(join(this.#folder, folder)).filter((name) => name.endsWith('.md'))
    return names.map((name) => posix.join(folder, name))
  }
}
