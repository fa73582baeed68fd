import { asFlag, asInstant, asList, asText, isObject, type Loose, lookUp } from '../loose.ts'
import { asMessageText, asStory, type Chat, withoutBlocks } from './chat.ts'

const SPEAKERS = { user: 'user', char: 'assistant' } as const
const INLAY = /\{\{inlay(?:ed(?:data)?)?::[^{}]*\}\}/g

/** The chats in a file of one or of all; any other value as it is. */
export const outOfEnvelope = (json: Loose): unknown[] =>
  json.type === 'risuChat' || json.type === 'risuAllChats' ? asList(json.data) : [json]

export const isRisu = ({ message }: Loose): boolean =>
  Array.isArray(message) && message.some((row) => isObject(row) && 'role' in row && 'data' in row)

/** A row that the user hid from the model is still part of what happened. */
export function readRisu(json: Loose, zone: string): Chat {
  const rows = asList(json.message)
    .filter(isObject)
    .flatMap(({ role, data, time, isComment }) => {
      const speaker = lookUp(SPEAKERS, role)
      const text = asMessageText(withoutBlocks(asText(data), 'Thoughts|think|tool_call').replace(INLAY, ''))
      if (!speaker || !text || asFlag(isComment)) return []
      return { speaker, text, at: asInstant(time, zone), when: asInstant(time, 'UTC') ?? '' }
    })
  return { format: 'risuai', title: asText(json.name), ...asStory(rows) }
}
