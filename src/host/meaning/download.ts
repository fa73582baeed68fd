import { createHash } from 'node:crypto'
import fs from 'node:fs'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { Refusal } from '../../core/refusal.ts'
import { rename } from '../files.ts'
import { addressOf, FILES, isIn, type ModelFile, sizeAt } from './model.ts'

interface Rest {
  from: number
  chunks: AsyncIterable<Uint8Array>
}

const PARTIAL = 206

export const isAddress = (source: string): boolean => /^https?:\/\//i.test(source)

const unexpected = ({ name }: ModelFile): Refusal =>
  new Refusal('invalid', `${name} 不是要找的那个文件`, `${name} is not the expected file`)

const partOf = (folder: string, { name }: ModelFile): string => join(folder, `${name}.part`)

export const bytesIn = (folder: string): number =>
  FILES.reduce((sum, file) => sum + (isIn(folder, file) ? file.size : sizeAt(partOf(folder, file))), 0)

/** A server that can't resume sends the file from its start. */
async function restOf(file: ModelFile, source: string, from: number, signal: AbortSignal): Promise<Rest> {
  if (!isAddress(source)) {
    const path = join(source, file.name)
    if (!fs.existsSync(path)) throw new Refusal('not-found', `那里没有 ${file.name}`, `${file.name} isn't there`)
    return { from: 0, chunks: fs.createReadStream(path, { signal }) }
  }
  const response = await fetch(addressOf(source, file), { signal, headers: { range: `bytes=${from}-` } }).catch(
    (error) => Promise.reject(error.cause ?? error),
  )
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`)
  // A sign-in page must not cost what has been fetched so far.
  if (response.headers.get('content-type')?.startsWith('text/html')) throw unexpected(file)
  return { from: response.status === PARTIAL ? from : 0, chunks: response.body }
}

async function hashAt(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash('sha256')
  await pipeline(fs.createReadStream(path), hash, { signal })
  return hash.digest('hex')
}

/** Brings one file from a hub or a folder, going on from what an earlier try left. `alive` is awaited between chunks. */
export async function download(
  file: ModelFile,
  { source, folder, signal }: { source: string; folder: string; signal: AbortSignal },
  alive: () => Promise<void>,
): Promise<void> {
  const part = partOf(folder, file)
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  if (sizeAt(part) < file.size) {
    const { from, chunks } = await restOf(file, source, sizeAt(part), signal)
    let size = from
    await using handle = await fs.promises.open(part, from > 0 ? 'a' : 'w', 0o600)
    for await (const chunk of chunks) {
      await handle.appendFile(chunk)
      size += chunk.length
      if (size > file.size) break
      await alive()
    }
    await handle.sync()
  }
  if ((await hashAt(part, signal)) === file.sha256) return rename(part, join(folder, file.name))
  fs.rmSync(part)
  throw unexpected(file)
}
