import { toJsonSchema } from '@valibot/to-json-schema'
import { type Language, translator } from '../../core/language.ts'
import type { Card } from '../../core/records/schema.ts'
import type { ToolSchema } from '../dsh-port.ts'
import { deskTool } from './desk.ts'
import { diaryTool } from './diary.ts'
import { libraryTool } from './library.ts'
import { memoryTool } from './memory.ts'
import { personaTool } from './persona.ts'
import { stickerTool } from './sticker.ts'
import type { Tool } from './tool.ts'

export const TOOLS = [personaTool, memoryTool, diaryTool, libraryTool, stickerTool, deskTool]

/** Checked on every call, but not worth their tokens on every request. A result says how to page on. */
const UNSHOWN = new Set(['$schema', 'minLength', 'maxLength', 'maxItems', 'additionalProperties', 'limit', 'chars'])

function parametersOf(tool: Tool): object {
  const isNoise = (key: string, value: unknown): boolean =>
    UNSHOWN.has(key) || key === 'minimum' || (key === 'maximum' && Number(value) > 100)
  const schema = toJsonSchema(tool.schema, { errorMode: 'ignore' })
  return JSON.parse(JSON.stringify(schema, (key, value) => (isNoise(key, value) ? undefined : value)))
}

const PARAMETERS = new Map(TOOLS.map((tool) => [tool, parametersOf(tool)]))

export const toolSchemas = (
  { card, hasStickers }: { card: Card; hasStickers: boolean },
  language: Language,
): ToolSchema[] =>
  [...PARAMETERS]
    .filter(([tool]) => tool.isOn?.({ ...card, stickers: card.stickers && hasStickers }) ?? true)
    .map(([tool, parameters]) => ({
      name: tool.name,
      description: tool.describe(translator(language), card),
      parameters,
    }))
