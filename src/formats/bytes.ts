import { isUtf8 } from 'node:buffer'
import { hash } from 'node:crypto'
import { setImmediate } from 'node:timers/promises'
import { Refusal, tooLarge } from '../core/refusal.ts'

/** The same memory, with Buffer's methods. */
export const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)

/** Bytes that are read a part at a time: a Buffer, or a file on disk. */
export interface Slices {
  length: number
  subarray(start: number, end: number): Buffer
}

export function* chunksOf(slices: Slices, size = 2 ** 20): Generator<Buffer> {
  for (let at = 0; at < slices.length; at += size) yield slices.subarray(at, at + size)
}

/** Lets turns run between the items. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  for (const item of items) yield await setImmediate(item)
}

export const sha256 = (bytes: Uint8Array): string => hash('sha256', bytes)

export function fromDataUrl(url: string): Uint8Array | undefined {
  const [head] = /^data:[^,]{0,200};base64,/i.exec(url) ?? []
  return head ? Buffer.from(url.slice(head.length), 'base64') : undefined
}

export const cutShort = (name: string): Refusal =>
  new Refusal(
    'invalid',
    `${name} 不完整，后半截没有了。请重新导出或下载一次`,
    `${name} is cut short. Please export or download it again`,
  )

export const damaged = (name: string, detail: string): Refusal =>
  new Refusal('invalid', `${name} 已损坏（${detail}）`, `${name} is damaged (${detail})`)

export const foreign = (name: string): Refusal =>
  new Refusal(
    'invalid',
    `认不出 ${name} 的格式：它不是念念的存档、角色卡、世界书、聊天记录、带日期的日记、一行一条的清单，也不是支持的记忆插件的数据`,
    `${name} is not a format that Keepsake knows: not its own archive, a character card, a lorebook, a chat export, a dated diary, a list with one fact to a line or a supported plugin's data`,
  )

export const tooNew = (name: string, version: unknown): Refusal =>
  new Refusal(
    'invalid',
    `${name} 来自更新的版本（格式版本 ${version}），请先升级念念`,
    `${name} is from a newer version (format version ${version}). Please update Keepsake first`,
  )

export const notUtf8 = (name: string): Refusal =>
  new Refusal(
    'invalid',
    `${name} 不是 UTF-8 编码的文本。请用记事本打开，另存为 UTF-8 后再试`,
    `${name} is not UTF-8 text. Please save it as UTF-8 and try again`,
  )

/** Well under the longest string that V8 can make. */
const LONGEST_TEXT = 256 * 2 ** 20

/** Without a byte-order mark, and with `\n` for every line ending. */
export function decodeText(bytes: Uint8Array, name: string): string {
  if (bytes.length > LONGEST_TEXT) throw tooLarge(LONGEST_TEXT, name)
  if (!isUtf8(bytes)) {
    const isTorn = [1, 2, 3].some((torn) => bytes.length > torn && isUtf8(bytes.subarray(0, -torn)))
    throw isTorn ? cutShort(name) : notUtf8(name)
  }
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n')
}
