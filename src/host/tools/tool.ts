import * as v from 'valibot'
import type { Translate } from '../../core/language.ts'
import { LIMITS } from '../../core/limits.ts'
import type { Telling } from '../../core/prompt/lines.ts'
import { type Card, Id, type Kind, type Rec } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Host } from '../host.ts'
import type { Strictness } from '../privacy/masking.ts'
import type { OpenTurn } from '../turns/turns.ts'

/** One call of a tool, on its conversation's card. */
export interface Call extends Telling {
  host: Host
  card: Card
  conversation: string
  turn: OpenTurn
  /** Gathers the records that the result shows, so that recall doesn't tell them again. */
  shown: Rec[]
}

export interface Action<Args> {
  /** Set on an action that writes: which rules mask its text before it is stored. Refused in incognito. */
  writes?: Strictness
  /** It keeps the text that it is given, which a turn that is off the record forbids. */
  keeps?: true
  run(call: Call, args: Args): string | Promise<string>
}

export interface Tool {
  name: string
  describe(t: Translate): string
  /** Absent for a tool that every card has. */
  isOn?(card: Card): boolean
  /** Gives the check, and the JSON Schema that the model sees. */
  schema: v.GenericSchema<unknown, { action: string }>
  actions: Record<string, Action<Record<string, unknown>>>
}

export type ArgsOf<Fields extends v.ObjectEntries> = Partial<v.InferOutput<v.ObjectSchema<Fields, undefined>>>

/** Every field is optional in the schema; an action asks for those that it can't do without through `need`. */
export function defineTool<Fields extends v.ObjectEntries>(
  tool: Pick<Tool, 'name' | 'describe' | 'isOn'> & { fields: Fields; actions: Record<string, Action<ArgsOf<Fields>>> },
): Tool {
  const fields = v.partial(v.object(tool.fields)).entries
  const schema = v.strictObject({ action: v.picklist(Object.keys(tool.actions)), ...fields })
  return { ...tool, schema } as unknown as Tool
}

export function need<Args, Field extends keyof Args & string>(args: Args, field: Field): NonNullable<Args[Field]> {
  const value = args[field]
  const isBlank = value === undefined || value === null || (typeof value === 'string' && value.trim() === '')
  if (isBlank) throw new Refusal('invalid', `缺少 ${field}`, `${field} is required`)
  return value
}

/** A record of this card. Another card's ids are as unknown as invented ones. */
export function recordOf<K extends Kind>({ shelf }: Call, id: string, ...kinds: K[]): Rec<K> {
  const record = shelf.get(id) ?? shelf.get(id.replace(/^\[(.*)\]$/, '$1'))
  if (record && kinds.includes(record.kind as K)) return record as Rec<K>
  throw new Refusal('not-found', `id：找不到“${id}”`, `id: "${id}" was not found`)
}

/** Like `recordOf`, for reading: what was deleted or forgotten stays unread. */
export function readable<K extends Kind>(call: Call, id: string, ...kinds: K[]): Rec<K> {
  const record = recordOf(call, id, ...kinds)
  if (call.shelf.isRecallable(record)) return record
  throw new Refusal('not-found', `id：“${id}”已被删除或忘掉`, `id: "${id}" was deleted or forgotten`)
}

export const whole = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most))

const line = v.pipe(v.string(), v.maxLength(LIMITS.line))

export const FIELD = {
  id: Id,
  line,
  text: v.pipe(v.string(), v.maxLength(LIMITS.text)),
  lines: v.pipe(v.array(line), v.maxLength(100)),
}
