import { isUtf8 } from 'node:buffer'
import { crc32, inflateRawSync } from 'node:zlib'
import { LIMITS } from '../core/limits.ts'
import { Refusal } from '../core/refusal.ts'
import { bufferOf, cutShort, damaged } from './bytes.ts'

// Read here because fflate checks no checksums, inflates past a false size and cannot skip a picture put in front.

const END = Buffer.from('PK\x05\x06')
const END_64 = Buffer.from('PK\x06\x06')
const ENTRY = 0x02014b50
const LONGEST_END = 22 + 0xffff
const IN_ZIP_64 = 0xffffffff

interface Entry {
  path: string
  isReadable: boolean
  isStored: boolean
  checksum: number
  size: number
  packed: Buffer
}

function findEnd(zip: Buffer): number {
  const tail = Math.max(0, zip.length - LONGEST_END)
  const end = tail + zip.subarray(tail).lastIndexOf(END)
  return end >= tail && end + 22 <= zip.length && zip.readUInt32LE(end + 4) === 0 ? end : -1
}

export function isZip(bytes: Uint8Array): boolean {
  const zip = bufferOf(bytes)
  return zip.toString('latin1', 0, 4) === 'PK\x03\x04' || findEnd(zip) >= 0
}

/** Where the list of entries is, and how many bytes of something else come before the zip. */
function findDirectory(zip: Buffer, end: number): { start: number; stop: number; prefix: number } {
  const end64 = end - 76
  const is64 = end64 >= 0 && zip.subarray(end64, end64 + 4).equals(END_64)
  const stop = is64 ? end64 : end
  const start = stop - (is64 ? Number(zip.readBigUInt64LE(end64 + 40)) : zip.readUInt32LE(end + 12))
  return { start, stop, prefix: start - (is64 ? Number(zip.readBigUInt64LE(end64 + 48)) : zip.readUInt32LE(end + 16)) }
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

function* entriesOf(zip: Buffer, end: number): Generator<Entry> {
  const { start, stop, prefix } = findDirectory(zip, end)
  // Windows in China writes names in GBK.
  const gbk = new TextDecoder('gb18030')
  for (let at = start; at < stop; ) {
    if (zip.readUInt32LE(at) !== ENTRY) throw new Error('no entry where one is listed')
    const header = zip.subarray(at)
    const nameEnd = 46 + header.readUInt16LE(28)
    const extraEnd = nameEnd + header.readUInt16LE(30)
    const name = header.subarray(46, nameEnd)
    const [size = 0, packedSize = 0, offset = 0] = readSizes(header, header.subarray(nameEnd, extraEnd))
    const local = prefix + offset
    const data = local + 30 + zip.readUInt16LE(local + 26) + zip.readUInt16LE(local + 28)
    const method = header.readUInt16LE(10)
    yield {
      path: isUtf8(name) ? name.toString() : gbk.decode(name),
      isReadable: (header.readUInt16LE(8) & 1) === 0 && (method === 0 || method === 8),
      isStored: method === 0,
      checksum: header.readUInt32LE(16),
      size,
      packed: zip.subarray(data, data + packedSize),
    }
    at += extraEnd + header.readUInt16LE(32)
  }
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

function unpack({ path, isReadable, isStored, checksum, size, packed }: Entry, name: string): Uint8Array {
  if (!isReadable) {
    throw new Refusal(
      'invalid',
      `${name} 有密码，或者用了少见的压缩方式。请先解压，再导入文件夹`,
      `${name} has a password or an unusual compression. Please unpack it and import the folder`,
    )
  }
  // zlib's default chunk would hold 16 kB for each small file.
  const options = { maxOutputLength: size, chunkSize: Math.max(64, size + 1) }
  const bytes = isStored || size === 0 ? packed.subarray(0, size) : inflateRawSync(packed, options)
  if (crc32(bytes) !== checksum) throw damaged(name, path)
  return bytes
}

/** The files of a zip, by their paths as written. Limits are checked before anything is inflated. */
export function unzip(bytes: Uint8Array, name: string): Map<string, Uint8Array> {
  const zip = bufferOf(bytes)
  const end = findEnd(zip)
  if (end < 0) throw cutShort(name)
  try {
    const entries: Entry[] = []
    let size = 0
    for (const entry of entriesOf(zip, end)) {
      size += Math.max(entry.size, entry.packed.length)
      if (!/[\\/]$/.test(entry.path)) entries.push(entry)
      checkUnpacked(entries.length, size, name)
    }
    return new Map(entries.map((entry) => [entry.path, unpack(entry, name)]))
  } catch (error) {
    if (error instanceof Refusal) throw error
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw damaged(name, 'zip')
    throw new Refusal(
      'too-large',
      `${name} 解开后比它自己标明的大`,
      `${name} unpacks to more than the size that it states`,
    )
  }
}
