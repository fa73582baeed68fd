import { bufferOf, checkUtf8, cutShort, damaged, LONGEST_TEXT } from './bytes.ts'

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, SPACE] =
  Buffer.from('"\\,:[]{} ')
/** The archive, one of its lists, one item, and the pieces of one file. */
const DEEPEST_SPLIT = 4

function trim(bytes: Buffer): Buffer {
  let start = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0
  let end = bytes.length
  while (start < end && Number(bytes[start]) <= Number(SPACE)) start++
  while (start < end && Number(bytes[end - 1]) <= Number(SPACE)) end--
  return bytes.subarray(start, end)
}

export const looksLikeJson = (bytes: Uint8Array): boolean => [OPEN_LIST, OPEN_OBJECT].includes(trim(bufferOf(bytes))[0])

/** The items of a list, or the keys and values of an object in turn. Undefined when it never closes. */
function childrenOf(bytes: Buffer): Buffer[] | undefined {
  const children: Buffer[] = []
  let depth = 0
  let start = 1
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at]
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      if (--depth > 0) continue
      // Text after the closing bracket stays with the last child, which then fails to parse.
      const last = trim(bytes.subarray(start, -1))
      return children.length > 0 || last.length > 0 ? children.concat([last]) : []
    } else if (depth === 1 && (byte === COMMA || byte === COLON)) {
      children.push(trim(bytes.subarray(start, at)))
      start = at + 1
    }
  }
}

/** Parses JSON of any size: a value longer than `longest` bytes is split into its children first. */
export function parseJson(source: Uint8Array, name: string, longest = LONGEST_TEXT): unknown {
  checkUtf8(source, name)
  const parse = (bytes: Buffer, depth: number): unknown => {
    if (bytes.length <= longest || depth === DEEPEST_SPLIT || !looksLikeJson(bytes)) return JSON.parse(bytes.toString())
    const values = childrenOf(bytes)?.map((child) => parse(child, depth + 1))
    if (!values) throw cutShort(name)
    if (bytes[0] === OPEN_LIST) return values
    return Object.fromEntries(values.flatMap((key, i) => (i % 2 === 0 ? [[key, values[i + 1]]] : [])))
  }
  const whole = trim(bufferOf(source))
  try {
    return parse(whole, 0)
  } catch (error) {
    const endsEarly = whole.length === 0 || (looksLikeJson(whole) && !childrenOf(whole))
    throw endsEarly ? cutShort(name) : damaged(name, (error as Error).message.slice(0, 200))
  }
}
