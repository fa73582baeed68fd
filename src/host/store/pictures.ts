import { hash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { namesIn, rename, writeWhole } from '../files.ts'

/** Bytes, or a finished file on the data folder's disk, which is moved in. */
export type NewPicture = Uint8Array | { hash: string; path: string }

export const hashOf = (picture: NewPicture): string => ('hash' in picture ? picture.hash : hash('sha256', picture))

/** Pictures as files named by their SHA-256, so that rewriting or copying the database costs nothing for them. */
export class Pictures {
  readonly #folder: string

  constructor(dir: string) {
    this.#folder = join(dir, 'pictures')
  }

  pathOf(name: string): string {
    return join(this.#folder, name)
  }

  names(): string[] {
    return namesIn(this.#folder)
  }

  has(name: string): boolean {
    return /^[0-9a-f]{64}$/.test(name) && existsSync(this.pathOf(name))
  }

  read(name: string): Uint8Array<ArrayBuffer> | undefined {
    return this.has(name) ? readFileSync(this.pathOf(name)) : undefined
  }

  /** Returns whether it was new. */
  add(name: string, picture: NewPicture): boolean {
    if (this.has(name)) return false
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    if ('hash' in picture) rename(picture.path, this.pathOf(name))
    else writeWhole(this.pathOf(name), picture)
    return true
  }

  remove(name: string): void {
    rmSync(this.pathOf(name), { force: true })
  }
}
