import * as v from 'valibot'
import { check } from '../../core/check.ts'
import type { Translate } from '../../core/language.ts'
import { lenient } from '../../core/lenient.ts'
import type { ItemContext } from '../../core/prompt/items.ts'
import { Id, Line, Text } from '../../core/records/fields.ts'
import type { Card, Kind, Rec } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Uses } from '../base.ts'
import type { Capture } from '../learning/capture.ts'
import type { Strictness } from '../privacy/masking.ts'
import type { Conversations } from '../turns/conversations.ts'
import type { Decisions } from '../turns/decisions.ts'
import type { Stories } from '../turns/stories.ts'
import type { OpenTurn } from '../turns/turns.ts'

export interface ToolNeeds extends Uses<'store' | 'preferences' | 'cards' | 'folders'> {
  conversations: Conversations
  decisions: Decisions
  stories: Stories
  capture: Capture
}

/** One call of a tool, on its conversation's card. */
export interface Call extends ItemContext, ToolNeeds {
  card: Card
  conversation: string
  project: string
  turn: OpenTurn
  incognito: boolean
  /** Gathers the records that the result shows, so that recall doesn't tell them again. */
  shown: Rec[]
  /** The sticker that the call sends. */
  sent?: Rec<'sticker'>
}

export interface Action<Args> {
  /** Set on an action that writes: which rules mask its text before it is stored. Refused in incognito. */
  writes?: Strictness
  /** It keeps the text that it is given, which a turn that is not to be kept forbids. */
  keeps?: true
  run(call: Call, args: Args): string | Promise<string>
}

export interface Tool {
  name: string
  describe(t: Translate, card: Card): string
  /** Absent for a tool that every card has. */
  isOn?(card: Card): boolean
  /** What the model is shown, as JSON Schema. */
  schema: v.GenericSchema
  /** Checks a call's arguments. */
  read(input: unknown): { action: string }
  actions: Record<string, Action<Record<string, unknown>>>
}

export type ArgsOf<Fields extends v.ObjectEntries> = Partial<v.InferOutput<v.ObjectSchema<Fields, undefined>>>

interface Definition<Fields extends v.ObjectEntries> extends Pick<Tool, 'name' | 'describe' | 'isOn'> {
  fields: Fields
  /** Fields that are taken, but seldom enough needed not to be worth their tokens in every request. */
  unlisted?: (keyof Fields)[]
  actions: Record<string, Action<ArgsOf<Fields>>>
}

/** Every field is optional in the schema; an action asks for those that it can't do without through `need`. */
export function defineTool<Fields extends v.ObjectEntries>(tool: Definition<Fields>): Tool {
  const fields = { action: v.picklist(Object.keys(tool.actions)), ...v.partial(v.object(tool.fields)).entries }
  const listed = Object.entries(fields).filter(([name]) => !tool.unlisted?.includes(name))
  const read = (input: unknown): unknown => check(v.strictObject(fields), lenient(fields, input))
  return { ...tool, schema: v.object(Object.fromEntries(listed)), read } as unknown as Tool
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

/** Other projects are within reach on request. Other stories never are. */
export const widened = (call: Call): Call =>
  call.card.voice ? call : { ...call, shelf: call.shelf.from({ ...call.shelf.viewpoint, line: undefined }) }

/** Like `recordOf`, for reading: what was deleted or forgotten stays unread. */
export function readable<K extends Kind>(call: Call, id: string, ...kinds: K[]): Rec<K> {
  const record = recordOf(call, id, ...kinds)
  if (widened(call).shelf.shows('asked', record)) return record
  throw new Refusal(
    'not-found',
    `id：“${id}”已被删除或忘掉，或者不属于这里`,
    `id: "${id}" was deleted or forgotten, or doesn't belong here`,
  )
}

export const whole = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most))

export const FIELD = {
  id: Id,
  line: Line,
  text: Text,
  lines: v.pipe(v.array(Line), v.maxLength(100)),
}
