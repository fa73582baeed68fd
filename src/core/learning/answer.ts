import * as v from 'valibot'
import { Day } from '../records/fields.ts'
import { CHAPTERS, MEMORY_TYPES } from '../records/kinds.ts'
import { Refusal } from '../refusal.ts'

const MOST_MEMORIES = 12
const LONGEST_ANSWER = 200_000

const words = (most: number) => v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(most))
const within = (least: number, most: number) => v.pipe(v.number(), v.toMinValue(least), v.toMaxValue(most))
const listOf = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(
    v.unknown(),
    v.transform((value) => [value ?? []].flat()),
    v.array(item),
  )
/** Models write a line's number as 3, "3" or "K3". */
const LineNumbers = listOf(
  v.pipe(
    v.union([v.string(), v.number()]),
    v.transform((label) => Number(/^\D{0,2}(\d+)\D?$/.exec(String(label))?.[1])),
  ),
)
const Cue = v.fallback(
  v.pipe(
    listOf(v.string()),
    v.transform((cues) => cues.join(' ')),
    v.maxLength(400),
  ),
  '',
)

/** Text and sources must be right; any other field that is not gets its default. */
const Proposal = v.object({
  text: words(1000),
  sources: LineNumbers,
  type: v.fallback(v.picklist(MEMORY_TYPES), 'fact'),
  chapter: v.fallback(v.picklist(CHAPTERS), 'you'),
  importance: v.fallback(within(1, 5), 4),
  confidence: v.fallback(within(0, 1), 1),
  entities: v.fallback(v.pipe(listOf(words(80)), v.maxLength(20)), () => []),
  cue: Cue,
  due: v.fallback(v.nullable(v.string()), null),
  replaces: v.fallback(LineNumbers, () => []),
  story: v.fallback(v.boolean(), false),
})
export type Proposal = v.InferOutput<typeof Proposal>

const Entry = v.object({ text: words(4000), title: v.fallback(words(100), ''), cue: Cue })

export interface Answer {
  memories: Proposal[]
  /** How many more were offered in a shape that can't be used. */
  malformed: number
  diary?: v.InferOutput<typeof Entry>
  nickname?: string
}

const validOnly = <Value>(schema: v.GenericSchema<unknown, Value>, input: unknown): Value | undefined =>
  v.parse(v.fallback(v.optional(schema), undefined), input)

export const isDay = (text: unknown): text is string => v.is(Day, text)

/** The outermost JSON objects in a text. One that is cut off hides those inside it. */
function objectsIn(text: string): Record<string, unknown>[] {
  const objects: Record<string, unknown>[] = []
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
        objects.push(JSON.parse(text.slice(start, i + 1)))
      } catch {
        // Braces in the prose around the answer.
      }
    }
  }
  return objects
}

/** Reads the model's answer, which may be fenced or have prose around it. Throws if it holds none. */
export function readAnswer(reply: string): Answer {
  const objects = reply.length > LONGEST_ANSWER ? [] : objectsIn(reply.split('</think>').at(-1) ?? '')
  const answer =
    objects.findLast((object) => 'memories' in object || 'diary' in object || 'nickname' in object) ??
    (/"(?:memories|diary)"\s*:/.test(reply) ? undefined : objects.find((object) => Object.keys(object).length === 0))
  if (!answer) {
    throw reply.trim()
      ? new Refusal('invalid', '模型的回答不完整，或者格式不对', "The model's answer was cut off or in the wrong form")
      : new Refusal('invalid', '模型没有给出回答', 'The model gave no answer')
  }
  const offered = [answer.memories ?? []].flat()
  const usable = offered.map((memory) => validOnly(Proposal, memory)).filter((memory) => memory !== undefined)
  const memories = usable.slice(0, MOST_MEMORIES)
  const diary = validOnly(Entry, typeof answer.diary === 'string' ? { text: answer.diary } : answer.diary)
  const nickname = validOnly(words(24), answer.nickname)
  return { memories, malformed: offered.length - memories.length, diary, nickname }
}
