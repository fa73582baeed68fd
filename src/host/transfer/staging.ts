import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { deserialize, serialize } from 'node:v8'
import { newId } from '../../core/ids.ts'
import type { Spool } from '../../formats/archive.ts'
import type { Content } from '../../formats/bundle.ts'
import { bufferOf, chunksOf, type Slices } from '../../formats/bytes.ts'
import { namesIn, writeWhole } from '../files.ts'
import { isOtherProcess } from '../jobs/lease.ts'

/** The file is opened for each read, so there is nothing to close. */
export function slicesOf(content: Content): Slices {
  if (!('path' in content)) return bufferOf(content)
  const { path } = content
  const length = fs.statSync(path).size
  function subarray(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(end, length) - start))
    const file = fs.openSync(path, 'r')
    try {
      return bytes.subarray(0, fs.readSync(file, bytes, 0, bytes.length, start))
    } finally {
      fs.closeSync(file)
    }
  }
  return { length, subarray }
}

export function digestOf(content: Content): string {
  const hash = createHash('sha256')
  for (const chunk of chunksOf(slicesOf(content))) hash.update(chunk)
  return hash.digest('hex')
}

/** Made apart from the value, which a closure beside it would keep in memory. */
const readerOf = (path: string, start: number, end: number) => () =>
  deserialize(slicesOf({ path }).subarray(start, end))

/** One import's private folder, for its upload, pictures and files until it is committed or abandoned. */
export class Staging implements Spool {
  readonly id = `${process.pid}-${newId()}`
  readonly contents = new Map<string, { path: string }>()
  readonly onProgress: (fraction: number) => void
  readonly #folder: string
  /** One file for all that is set aside. */
  #aside: { path: string; length: number } | undefined

  /** Removes what a process that died left. Returns whether there was any. */
  static sweep(dir: string): boolean {
    const left = namesIn(join(dir, 'staging')).filter((name) => !isOtherProcess(Number.parseInt(name, 10)))
    for (const name of left) fs.rmSync(join(dir, 'staging', name), { recursive: true, force: true })
    return left.length > 0
  }

  constructor(dir: string, onProgress: (fraction: number) => void) {
    this.onProgress = onProgress
    this.#folder = join(dir, 'staging', this.id)
  }

  /** The upload is on disk only while `read` runs. */
  async receive<Result>(body: AsyncIterable<Uint8Array>, read: (file: Slices) => Promise<Result>): Promise<Result> {
    const path = this.#newPath()
    await pipeline(body, fs.createWriteStream(path, { mode: 0o600 }))
    return read(slicesOf({ path })).finally(() => fs.rmSync(path))
  }

  /** Flushed, since the store takes a picture by renaming it. */
  append(entry: string, bytes: Uint8Array): void {
    const content = this.contents.get(entry) ?? { path: this.#newPath() }
    this.contents.set(entry, content)
    fs.appendFileSync(content.path, bytes, { mode: 0o600, flush: true })
  }

  setAside<Value>(value: Value): () => Value {
    this.#aside ??= { path: this.#newPath(), length: 0 }
    const { path, length: start } = this.#aside
    const bytes = serialize(value)
    const end = start + bytes.length
    fs.appendFileSync(path, bytes, { mode: 0o600 })
    this.#aside.length = end
    return readerOf(path, start, end)
  }

  copy(content: Content): string {
    const path = this.#newPath()
    writeWhole(path, content)
    return path
  }

  remove(): Promise<void> {
    return fs.promises.rm(this.#folder, { recursive: true, force: true })
  }

  #newPath(): string {
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    return join(this.#folder, newId())
  }
}
