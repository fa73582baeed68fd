import * as v from 'valibot'
import { lenient } from '../lenient.ts'
import { Day } from '../records/fields.ts'
import { CHAPTERS, MEMORY_TYPES } from '../records/kinds.ts'
import { Refusal } from '../refusal.ts'
import { jsonIn } from './json.ts'
import { WHEN } from './schedule.ts'

const MOST_MEMORIES = 60

const words = (most: number) => v.pipe(v.string(), v.trim(), v.nonEmpty(), v.maxLength(most))
const within = (least: number, most: number) => v.pipe(v.number(), v.toMinValue(least), v.toMaxValue(most))
const ifValid = <Value extends v.GenericSchema>(value: Value) => v.fallback(v.optional(value), undefined)

/** One text or several. Unlike a list of names, a text is not split at its commas. */
const Texts = v.fallback(
  v.pipe(
    v.unknown(),
    v.transform((value) => [value ?? []].flat().map(String)),
  ),
  () => [],
)
const Label = v.pipe(
  v.unknown(),
  v.transform((label) => /[KL]?\d+/.exec(String(label).toUpperCase())?.[0] ?? ''),
)
/** Lines are labelled 3, L3 or K3. */
const Labels = v.fallback(v.array(Label), () => [])

export const Cue = v.fallback(
  v.pipe(
    Texts,
    v.transform((cues) => cues.join(' ')),
    v.maxLength(400),
  ),
  '',
)
export const Entities = v.fallback(v.pipe(v.array(words(80)), v.maxLength(20)), () => [])

/** The text must be right; any other field that is not gets its default. */
const Proposal = v.object({
  text: words(1000),
  quote: Texts,
  sources: Labels,
  type: v.fallback(v.picklist(MEMORY_TYPES), 'fact'),
  chapter: v.fallback(v.picklist(CHAPTERS), 'you'),
  importance: v.fallback(within(1, 5), 4),
  confidence: v.fallback(within(0, 1), 1),
  entities: Entities,
  cue: Cue,
  due: ifValid(Day),
  lunar: ifValid(WHEN.lunar),
  time: ifValid(WHEN.time),
  repeats: ifValid(WHEN.repeats),
  replaces: Labels,
  story: v.fallback(v.boolean(), false),
  everywhere: ifValid(v.boolean()),
})
export type Proposal = v.InferOutput<typeof Proposal>

const Entry = v.object({ text: words(4000), title: v.fallback(words(100), ''), cue: Cue })

export interface Answer {
  memories: Proposal[]
  /** How many more were offered in a shape that can't be used. */
  malformed: number
  diary?: v.InferOutput<typeof Entry>
  /** `title` names the story. */
  recap?: v.InferOutput<typeof Entry>
  nickname?: string
  /** The model stopped short, and this is what it had finished. */
  isCutOff: boolean
}

export function validOnly<Schema extends v.ObjectSchema<v.ObjectEntries, undefined>>(
  schema: Schema,
  input: unknown,
): v.InferOutput<Schema> | undefined {
  const result = v.safeParse(schema, lenient(schema.entries, input))
  return result.success ? result.output : undefined
}

const entryIn = (given: unknown): Answer['diary'] =>
  validOnly(Entry, typeof given === 'string' ? { text: given } : given)

/** Throws a refusal that names the fault, if the reply holds no answer. */
export function readAnswer(reply: string): Answer {
  const { object, isCutOff } = jsonIn(reply, ['memories', 'diary', 'recap', 'nickname'])
  const offered = [object.memories || []].flat()
  const memories = offered.flatMap((memory) => validOnly(Proposal, memory) ?? []).slice(0, MOST_MEMORIES)
  if (offered.length > 0 && memories.length === 0)
    throw new Refusal('invalid', '模型的回答里，每条记忆都缺少 "text"', `No memory in the model's answer has a "text"`)
  return {
    memories,
    malformed: offered.length - memories.length,
    diary: entryIn(object.diary),
    recap: entryIn(object.recap),
    nickname: v.parse(ifValid(words(24)), object.nickname),
    isCutOff,
  }
}
