import { jsonrepair } from 'jsonrepair'
import { causedBy, Refusal } from '../refusal.ts'

export type Json = Record<string, unknown>

const LONGEST = 200_000

/** The outermost objects in a text that are sound JSON. One that is cut off hides those inside it. */
function objectsIn(text: string): { object: Json; end: number }[] {
  const objects = []
  let [depth, start, inString] = [0, 0, false]
  for (let i = 0; i < text.length; i++) {
    const char = text[i]
    if (inString) {
      if (char === '\\') i++
      else inString = char !== '"'
    } else if (char === '"') inString = depth > 0
    else if (char === '{' && depth++ === 0) start = i
    else if (char === '}' && depth > 0 && --depth === 0) {
      try {
        objects.push({ object: JSON.parse(text.slice(start, i + 1)), end: i + 1 })
      } catch {
        // Braces in the prose around the answer, or an answer that needs repair.
      }
    }
  }
  return objects
}

export const cutOff = (): Refusal =>
  new Refusal('invalid', '模型的回答太长，没写完就断了', "The model's answer was too long, and was cut off")

function repaired(text: string): Json {
  try {
    return [JSON.parse(jsonrepair(text))].flat()[0]
  } catch (error) {
    throw causedBy(
      error,
      'invalid',
      '模型的回答不是合法的 JSON，多半是字符串里有没转义的引号',
      "The model's answer is not valid JSON, most often for an unescaped quote in a string",
    )
  }
}

/**
 * The object with any of these keys in a model's reply, which may have thinking, a fence or prose around it. Of one
 * that was cut off, it is what was written whole. The refusal names the fault, for the model to mend.
 */
export function jsonIn(reply: string, keys: string[]): { object: Json; isCutOff: boolean } {
  const said = reply.length > LONGEST ? '' : reply.replace(/^.*<\/think>|<think>.*$/gs, '').trim()
  if (!said) throw new Refusal('invalid', '模型没有给出回答', 'The model gave no answer')
  const objects = objectsIn(said).map(({ object }) => object)
  const start = said.search(new RegExp(`\\{\\s*["'“]?(?:${keys.join('|')})["'”]?\\s*:`))
  const sound = objects.findLast(
    (object) => (start < 0 && Object.keys(object).length === 0) || keys.some((key) => key in object),
  )
  if (sound) return { object: sound, isCutOff: false }
  if (start < 0) {
    const names = keys.map((key) => `"${key}"`).join(', ')
    throw new Refusal(
      'invalid',
      `模型的回答里没有含 ${names} 的 JSON 对象`,
      `The model's answer holds no JSON object with ${names}`,
    )
  }
  const body = said.slice(start).replace(/\s*```[^}]*$/, '')
  const unclosed = body.split('{').length - body.split('}').length
  if (unclosed <= 0) return { object: repaired(body.slice(0, body.lastIndexOf('}') + 1)), isCutOff: false }
  // Only the very last brace is missing.
  if (unclosed === 1 && /\}\s*\]$/.test(body)) return { object: repaired(body), isCutOff: false }
  // Repair would close a sentence wherever it broke off, so it gets only the objects that were finished.
  const finished = objectsIn(body.slice(1)).at(-1)
  if (!finished) throw cutOff()
  return { object: repaired(body.slice(0, finished.end + 1)), isCutOff: true }
}
