import { isUtf8 } from 'node:buffer'
import { pipeline, type Transform } from 'node:stream'
import { constants, crc32, createInflateRaw, inflateRawSync } from 'node:zlib'
import { LIMITS } from '../core/limits.ts'
import { Refusal } from '../core/refusal.ts'
import { chunksOf, cutShort, damaged, paced, type Slices } from './bytes.ts'

// Read here because fflate checks no checksums, inflates past a false size and cannot skip a picture put in front.

const END = Buffer.from('PK\x05\x06')
const END_64 = Buffer.from('PK\x06\x06')
const ENTRY = 0x02014b50
const LONGEST_END = 22 + 0xffff
const IN_ZIP_64 = 0xffffffff

export interface Entry {
  path: string
  isStored: boolean
  checksum: number
  size: number
  packed: Slices
}

function findEnd(zip: Slices): number {
  const start = Math.max(0, zip.length - LONGEST_END)
  const tail = zip.subarray(start, zip.length)
  const end = tail.lastIndexOf(END)
  return end >= 0 && end + 22 <= tail.length && tail.readUInt32LE(end + 4) === 0 ? start + end : -1
}

export const isZip = (zip: Slices): boolean => zip.subarray(0, 4).toString() === 'PK\x03\x04' || findEnd(zip) >= 0

/** The list of entries, and how many bytes of something else come before the zip. */
function findDirectory(zip: Slices, end: number): { directory: Buffer; prefix: number } {
  const is64 = end >= 76 && zip.subarray(end - 76, end - 72).equals(END_64)
  const stop = is64 ? end - 76 : end
  const fields = zip.subarray(stop, zip.length)
  const start = stop - (is64 ? Number(fields.readBigUInt64LE(40)) : fields.readUInt32LE(12))
  const stated = is64 ? Number(fields.readBigUInt64LE(48)) : fields.readUInt32LE(16)
  return { directory: zip.subarray(start, stop), prefix: start - stated }
}

/** Size, packed size and offset; those too large for their field are in an extra one. */
function readSizes(header: Buffer, extra: Buffer): number[] {
  let at = 0
  while (at + 4 <= extra.length && extra.readUInt16LE(at) !== 1) at += 4 + extra.readUInt16LE(at + 2)
  let wide = 0
  return [24, 20, 42]
    .map((field) => header.readUInt32LE(field))
    .map((value) => (value === IN_ZIP_64 ? Number(extra.readBigUInt64LE(at + 4 + 8 * wide++)) : value))
}

const unreadable = (name: string): Refusal =>
  new Refusal(
    'invalid',
    `${name} 有密码，或者用了少见的压缩方式。请先解压，再导入文件夹`,
    `${name} has a password or an unusual compression. Please unpack it and import the folder`,
  )

function refusalFor(error: unknown, name: string): Refusal {
  if (error instanceof Refusal) return error
  if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') return damaged(name, 'zip')
  return new Refusal(
    'too-large',
    `${name} 解开后比它自己标明的大`,
    `${name} unpacks to more than the size that it states`,
  )
}

/** The files of a zip, by their paths as written. */
export function listZip(zip: Slices, name: string): Entry[] {
  const end = findEnd(zip)
  if (end < 0) throw cutShort(name)
  // Windows in China writes names in GBK.
  const gbk = new TextDecoder('gb18030')
  const entries: Entry[] = []
  try {
    const { directory, prefix } = findDirectory(zip, end)
    for (let header = directory; header.length > 0; ) {
      if (header.readUInt32LE(0) !== ENTRY) throw damaged(name, 'zip')
      const method = header.readUInt16LE(10)
      if (header.readUInt16LE(8) & 1 || (method !== 0 && method !== 8)) throw unreadable(name)
      const pathEnd = 46 + header.readUInt16LE(28)
      const extraEnd = pathEnd + header.readUInt16LE(30)
      const path = header.subarray(46, pathEnd)
      const [size = 0, length = 0, offset = 0] = readSizes(header, header.subarray(pathEnd, extraEnd))
      const local = zip.subarray(prefix + offset, prefix + offset + 30)
      const data = prefix + offset + 30 + local.readUInt16LE(26) + local.readUInt16LE(28)
      entries.push({
        path: isUtf8(path) ? path.toString() : gbk.decode(path),
        isStored: method === 0 || size === 0,
        checksum: header.readUInt32LE(16),
        size: method === 0 ? Math.max(size, length) : size,
        packed: {
          length: size && length,
          subarray: (from, to) => zip.subarray(data + from, data + Math.min(to, length)),
        },
      })
      header = header.subarray(extraEnd + header.readUInt16LE(32))
    }
  } catch (error) {
    throw refusalFor(error, name)
  }
  return entries.filter(({ path }) => !/[\\/]$/.test(path))
}

export function checkUnpacked(count: number, size: number, name: string): void {
  const [files, megabytes] = [LIMITS.unpackedFiles, LIMITS.unpackedSize / 2 ** 20]
  if (count <= files && size <= LIMITS.unpackedSize) return
  throw new Refusal(
    'too-large',
    `${name} 解开后太大了，上限是 ${megabytes} MB、${files} 个文件`,
    `${name} unpacks past the limit of ${megabytes} MB or ${files} files`,
  )
}

function unpack({ path, isStored, checksum, size, packed }: Entry, name: string): Uint8Array {
  const whole = packed.subarray(0, packed.length)
  // zlib's default chunk would hold 16 kB for each small file.
  const bytes = isStored ? whole : inflateRawSync(whole, { maxOutputLength: size, chunkSize: Math.max(64, size + 1) })
  if (crc32(bytes) !== checksum) throw damaged(name, path)
  return bytes
}

/** All of a zip's files in memory. Limits are checked before anything is inflated. */
export function unzip(zip: Slices, name: string): Map<string, Uint8Array> {
  const entries = listZip(zip, name)
  const total = entries.reduce((sum, { size, packed }) => sum + Math.max(size, packed.length), 0)
  checkUnpacked(entries.length, total, name)
  try {
    return new Map(entries.map((entry) => [entry.path, unpack(entry, name)]))
  } catch (error) {
    throw refusalFor(error, name)
  }
}

/** One file of any size. */
export async function* streamEntry(entry: Entry, name: string): AsyncGenerator<Uint8Array> {
  const packed = paced(chunksOf(entry.packed))
  const inflate = (): Transform => createInflateRaw({ chunkSize: Math.min(2 ** 20, entry.size + 64) })
  // The loop hears of a fault. Unlike `compose`, this throws nothing further when the loop is left early.
  const chunks = entry.isStored ? packed : pipeline(packed, inflate(), () => {})
  let [checksum, size] = [0, 0]
  try {
    for await (const chunk of chunks) {
      checksum = crc32(chunk, checksum)
      size += chunk.length
      if (size > entry.size) throw damaged(name, entry.path)
      yield chunk
    }
  } catch (error) {
    throw refusalFor(error, name)
  }
  if (checksum !== entry.checksum) throw damaged(name, entry.path)
}

/** What the first `length` bytes of a packed file hold. */
export function headOf({ isStored, packed }: Entry, length: number, name: string): Uint8Array {
  const head = packed.subarray(0, length)
  try {
    return isStored ? head : inflateRawSync(head, { finishFlush: constants.Z_SYNC_FLUSH })
  } catch (error) {
    throw refusalFor(error, name)
  }
}
