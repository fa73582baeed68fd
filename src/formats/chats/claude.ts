import { asInstant, asList, asText, isObject, type Loose, lookUp } from '../loose.ts'
import { asMessageText, branchTo, type Chat, highest, withoutBlocks } from './chat.ts'

const SPEAKERS = { human: 'user', assistant: 'assistant' } as const

export const isClaude = (json: Loose): boolean => Array.isArray(json.chat_messages)

/** `text` can leak the thinking, so it counts only in files that have no blocks. */
function textOf({ content, text }: Loose): string {
  const blocks = asList(content).filter(isObject)
  if (blocks.length === 0) return asText(text)
  const spoken = blocks.filter(({ type }) => type === 'text').map((block) => asText(block.text))
  return spoken.filter(Boolean).join('\n\n')
}

/** The branch of the newest leaf. Older files have no links, and may be out of order. */
function chosenOf(all: Loose[]): Loose[] {
  const timeOf = ({ created_at }: Loose): number => Date.parse(asInstant(created_at, 'UTC') ?? '')
  const isReply = ({ sender }: Loose): number => Number(sender !== 'human')
  const byId = new Map(all.map((message) => [message.uuid, message]))
  const parentOf = ({ parent_message_uuid: id }: Loose): Loose | undefined => (id ? byId.get(id) : undefined)
  const parents = new Set(all.map(parentOf))
  if (!all.some(parentOf))
    return all.toSorted((a, b) => timeOf(a) - timeOf(b) || (timeOf(a) ? isReply(a) - isReply(b) : 0))
  const leaves = all.filter((message) => !parents.has(message))
  return branchTo(highest(leaves, timeOf), parentOf)
}

export function readClaude(json: Loose, zone: string): Chat {
  const chat = asText(json.uuid) || asText(json.created_at)
  const messages = chosenOf(asList(json.chat_messages).filter(isObject)).flatMap((message, place) => {
    const speaker = lookUp(SPEAKERS, message.sender)
    if (!speaker) return []
    const text = speaker === 'user' ? textOf(message) : withoutBlocks(textOf(message), 'antThinking|antArtifact')
    const key = `${chat} ${asText(message.uuid) || place}`
    return { key, speaker, text: asMessageText(text), at: asInstant(message.created_at, zone) }
  })
  return { format: 'claude', title: asText(json.name), at: asInstant(json.created_at, zone), messages }
}
