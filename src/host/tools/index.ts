import { toJsonSchema } from '@valibot/to-json-schema'
import { check } from '../../core/check.ts'
import { type Language, translator } from '../../core/language.ts'
import { isOffTheRecord } from '../../core/learning/cues.ts'
import { countTokens } from '../../core/prompt/tokens.ts'
import type { Card } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import type { ConversationFacts } from '../dsh-port.ts'
import type { Host } from '../host.ts'
import type { Learning } from '../learning/index.ts'
import type { Turns } from '../turns/turns.ts'
import { deskTool } from './desk.ts'
import { diaryTool } from './diary.ts'
import { libraryTool } from './library.ts'
import { memoryTool } from './memory.ts'
import { personaTool } from './persona.ts'
import { stickerTool } from './sticker.ts'
import type { Call, Tool } from './tool.ts'

export interface ToolSchema {
  name: string
  description: string
  parameters: object
}

const TOOLS = [personaTool, memoryTool, diaryTool, libraryTool, stickerTool, deskTool]

/** Checked on every call, but not worth their tokens on every request. */
const UNSHOWN = new Set(['$schema', 'minLength', 'maxLength', 'maxItems', 'additionalProperties'])

function parametersOf(tool: Tool): object {
  const isNoise = (key: string, value: unknown): boolean =>
    UNSHOWN.has(key) || key === 'minimum' || (key === 'maximum' && Number(value) > 100)
  const schema = toJsonSchema(tool.schema, { errorMode: 'ignore' })
  return JSON.parse(JSON.stringify(schema, (key, value) => (isNoise(key, value) ? undefined : value)))
}

const PARAMETERS = new Map(TOOLS.map((tool) => [tool, parametersOf(tool)]))

export const toolSchemas = (card: Card, language: Language): ToolSchema[] =>
  [...PARAMETERS]
    .filter(([tool]) => tool.isOn?.(card) ?? true)
    .map(([tool, parameters]) => ({ name: tool.name, description: tool.describe(translator(language)), parameters }))

/** The arguments that end up in the store as text. */
const STORED_TEXT = ['text', 'title', 'name', 'url', 'tags', 'entities']

function maskArgs(args: Record<string, unknown>, mask: (text: string) => string): void {
  for (const field of STORED_TEXT) {
    const value = args[field]
    if (typeof value === 'string') args[field] = mask(value)
    else if (Array.isArray(value)) args[field] = value.map(mask)
  }
}

export async function runTool(
  { host, turns, learning }: { host: Host; turns: Turns; learning: Learning },
  facts: ConversationFacts,
  name: string,
  input: unknown,
): Promise<string> {
  const { t, conversations } = host
  const tool = TOOLS.find((each) => each.name === name)
  const state = conversations.resolve(facts)
  const card = conversations.cardOf(state)
  if (!tool || !card) throw new Refusal('forbidden', '这段对话没有开启人物卡。', 'No card is on in this conversation.')

  // Some models send null for what they leave out.
  const given = Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null))
  const args = check(tool.schema, given)
  const { writes, keeps, run } = tool.actions[args.action] as Tool['actions'][string]
  if (writes && state.incognito)
    throw new Refusal(
      'forbidden',
      '这段对话是无痕的，什么也没有写入。',
      'This conversation is incognito; nothing was written.',
    )
  const turn = turns.current(facts, card, state)
  if (keeps && 'text' in args && isOffTheRecord(turn.asked))
    throw new Refusal(
      'forbidden',
      '对方这一轮说了别记，什么也没有写入。如果有要记的事，请对方单独再说一次。',
      'The user asked that this turn not be kept; nothing was written. If they do want something kept, ask them to say it again by itself.',
    )
  const masked = new Set<string>()
  if (writes) {
    maskArgs(args, (text) => {
      const result = learning.mask(text, writes, turn.asked)
      for (const rule of result.masked) masked.add(rule)
      return result.text
    })
  }

  const shelf = await host.shelves.of(card.id)
  const call: Call = { ...host.moment, host, card, turn, shelf, t, conversation: facts.id, shown: [] }
  const result = await run(call, args)
  turns.noteShown(call, countTokens(result))
  const rules = [...masked].join(t('、', ', '))
  return rules ? `${result}\n${t(`存之前遮掉了：${rules}`, `Masked before storing: ${rules}`)}` : result
}
