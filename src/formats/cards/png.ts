import { crc32, deflateSync, inflateSync } from 'node:zlib'
import { tooLarge } from '../../core/refusal.ts'
import { bufferOf, cutShort, damaged } from '../bytes.ts'

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1')
const CARD_KEYWORD = /^(?:chara|ccv3|chara-ext-asset_.*)$/
/** For all of a picture's compressed text together. */
const MOST_TEXT = 256 * 2 ** 20

interface Chunk {
  type: string
  data: Buffer
  /** With its length, type and checksum. */
  whole: Buffer
}

export const isPng = (bytes: Uint8Array): boolean => SIGNATURE.equals(bytes.subarray(0, 8))

function* chunksOf(bytes: Uint8Array, name: string): Generator<Chunk> {
  const png = bufferOf(bytes)
  for (let at = SIGNATURE.length, type = ''; type !== 'IEND'; ) {
    const end = at + 12 + (at + 4 <= png.length ? png.readUInt32BE(at) : 0)
    if (end > png.length) throw cutShort(name)
    type = png.toString('latin1', at + 4, at + 8)
    yield { type, data: png.subarray(at + 8, end - 4), whole: png.subarray(at, end) }
    at = end
  }
}

function cardKeyword({ type, data }: Chunk): string | undefined {
  if (type !== 'tEXt' && type !== 'zTXt' && type !== 'iTXt') return undefined
  const keyword = data.toString('latin1', 0, data.indexOf(0)).toLowerCase()
  return CARD_KEYWORD.test(keyword) ? keyword : undefined
}

function textOf({ type, data }: Chunk, room: number): Buffer {
  const start = data.indexOf(0) + 1
  if (type === 'tEXt') return data.subarray(start)
  // iTXt has a flag, a method, a language and a translated keyword before its text; zTXt only a method.
  const text = data.subarray(type === 'zTXt' ? start + 1 : data.indexOf(0, data.indexOf(0, start + 2) + 1) + 1)
  return type === 'zTXt' || data[start] ? inflateSync(text, { maxOutputLength: Math.max(1, room) }) : text
}

/** The card's text chunks by lower-cased keyword, and the picture without them. */
export function splitPng(bytes: Uint8Array, name: string): { texts: Map<string, Buffer>; picture: Buffer } {
  const texts = new Map<string, Buffer>()
  const kept: Buffer[] = [SIGNATURE]
  let room = MOST_TEXT
  for (const chunk of chunksOf(bytes, name)) {
    const keyword = cardKeyword(chunk)
    if (!keyword) {
      kept.push(chunk.whole)
      continue
    }
    try {
      const text = textOf(chunk, room)
      room -= text.length
      texts.set(keyword, text)
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(MOST_TEXT, name)
      throw damaged(name, keyword)
    }
    if (room < 0) throw tooLarge(MOST_TEXT, name)
  }
  return { texts, picture: Buffer.concat(kept) }
}

function chunk(type: string, data: Uint8Array): Buffer {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)])
  whole.writeUInt32BE(data.length)
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4)
  return whole
}

/** Adds each text in base64 to a picture that `splitPng` gave. */
export function joinPng(picture: Buffer, texts: [keyword: string, bytes: Uint8Array][]): Uint8Array {
  const added = texts.map(([keyword, bytes]) =>
    chunk('tEXt', Buffer.from(`${keyword}\0${bufferOf(bytes).toString('base64')}`)),
  )
  const end = picture.lastIndexOf('IEND') - 4
  return Buffer.concat([picture.subarray(0, end), ...added, picture.subarray(end)])
}

/** A dusk gradient in the usual proportions of a card, for one that has no PNG of its own. */
export function plainPng(): Buffer {
  const [width, height] = [400, 600]
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0])
  header.writeUInt32BE(width)
  header.writeUInt32BE(height, 4)
  const rows = Array.from({ length: height }, (_, y) => {
    const colour = Buffer.from([60 + (180 * y) / height, 70 + (110 * y) / height, 130 + (30 * y) / height])
    return Buffer.alloc(1 + 3 * width).fill(colour, 1)
  })
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.concat(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ])
}
