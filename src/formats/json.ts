import { JSONParser, type ParsedElementInfo } from '@streamparser/json'
import { cutShort, damaged, decodeText, notUtf8 } from './bytes.ts'

export const looksLikeJson = (bytes: Uint8Array): boolean =>
  /^\s*[[{]/.test(new TextDecoder().decode(bytes.subarray(0, 1 << 16)))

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

/** For a file too large to hold. `onValue` may put something smaller in a value's place. A fifth of `parseJson`'s speed. */
export async function streamJson(
  chunks: AsyncIterable<Uint8Array>,
  name: string,
  onValue: (element: ParsedElementInfo) => void,
): Promise<unknown> {
  const parser = new JSONParser({ stringBufferSize: 1 << 16 })
  // Its own decoder would drop a U+FEFF from the user's text, taking it for a byte-order mark.
  Reflect.get(parser, 'tokenizer').bufferedString.decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })
  let root: unknown
  parser.onValue = (element) => {
    if (element.parent) onValue(element)
    else root = element.value
  }
  for await (const chunk of chunks) {
    try {
      parser.write(chunk)
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException
      if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') throw notUtf8(name)
      throw code ? error : damaged(name, message.slice(0, 200))
    }
  }
  if (!parser.isEnded) throw cutShort(name)
  return root
}
