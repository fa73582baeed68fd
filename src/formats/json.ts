import { isUtf8 } from 'node:buffer'
import { JSONParser, type JSONParserOptions, type ParsedElementInfo } from '@streamparser/json'
import { LIMITS } from '../core/limits.ts'
import { Refusal } from '../core/refusal.ts'
import { cutShort, damaged, decodeText, notUtf8, paced } from './bytes.ts'

/** A list of facts may begin with `[2025-03-01]` or `[unknown]`. */
export const looksLikeJson = (bytes: Uint8Array): boolean =>
  /^\s*(?:\{|\[(?!\p{L}|\d{4}[-/.年]))/u.test(new TextDecoder().decode(bytes.subarray(0, 1 << 16)))

export function parseJson(bytes: Uint8Array, name: string): unknown {
  const text = decodeText(bytes, name).trimEnd()
  try {
    return JSON.parse(text)
  } catch (error) {
    const { message } = error as Error
    const endsEarly = new RegExp(`end of JSON|at position ${text.length}\\b`).test(message)
    throw endsEarly ? cutShort(name) : damaged(name, message.slice(0, 200))
  }
}

function newParser(options: JSONParserOptions = {}): JSONParser {
  const parser = new JSONParser({ stringBufferSize: 1 << 16, ...options })
  // Its own decoder would drop a U+FEFF from the user's text, taking it for a byte-order mark.
  Reflect.get(parser, 'tokenizer').bufferedString.decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })
  return parser
}

function write(parser: JSONParser, chunk: Uint8Array, name: string): void {
  try {
    parser.write(chunk)
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') throw notUtf8(name)
    throw code ? error : damaged(name, message.slice(0, 200))
  }
}

/** For a file too large to hold. `onValue` may put something smaller in a value's place. A fifth of `parseJson`'s speed. */
export async function streamJson(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  onValue: (element: ParsedElementInfo) => void,
): Promise<unknown> {
  const parser = newParser()
  let root: unknown
  parser.onValue = (element) => {
    if (element.parent) onValue(element)
    else root = element.value
  }
  for await (const chunk of chunks) write(parser, chunk, name)
  if (!parser.isEnded) throw cutShort(name)
  return root
}

function oneTooLarge(name: string): Refusal {
  const megabytes = LIMITS.chatSize / 2 ** 20
  return new Refusal(
    'too-large',
    `${name} 里有一段聊天超过了 ${megabytes} MB 的上限`,
    `One chat in ${name} is over the limit of ${megabytes} MB`,
  )
}

/** The values at a path such as `$.*`, each let go of once it is yielded. */
export async function* streamItems(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  path: string,
): AsyncGenerator<unknown> {
  const parser = newParser({ paths: [path], keepStack: false })
  const items: unknown[] = []
  parser.onValue = ({ value }) => items.push(value)
  let held = 0
  for await (const chunk of chunks) {
    write(parser, chunk, name)
    held = items.length > 0 ? 0 : held + chunk.length
    if (held > LIMITS.chatSize) throw oneTooLarge(name)
    yield* paced(items.splice(0))
  }
  if (!parser.isEnded) throw cutShort(name)
}

/** The rows of a JSON Lines file with their numbers. A line that is torn gives undefined, and costs only itself. */
export async function* streamLines(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<[unknown, number]> {
  let [rest, number]: [Buffer, number] = [Buffer.alloc(0), 0]
  function* rowsOf(bytes: Buffer): Generator<[unknown, number]> {
    for (const line of decodeText(bytes, name).replace(/\n$/, '').split('\n')) {
      number++
      try {
        if (line.trim()) yield [JSON.parse(line.trim()), number]
      } catch {
        yield [undefined, number]
      }
    }
  }
  for await (const chunk of chunks) {
    rest = Buffer.concat([rest, chunk])
    const end = rest.lastIndexOf('\n') + 1
    if (end > 0) yield* rowsOf(rest.subarray(0, end))
    rest = rest.subarray(end)
    if (rest.length > LIMITS.chatSize) throw oneTooLarge(name)
  }
  // A file that was cut off may end inside a character.
  yield* rowsOf(isUtf8(rest) || number === 0 ? rest : Buffer.from('{'))
}
