import { asFlag, asInstant, asList, asNumber, asObject, asText, isObject, type Loose } from '../loose.ts'
import { asMessageText, branchTo, type Chat, highest, type Said } from './chat.ts'

const SPOKEN = ['text', 'multimodal_text']
/** An entity's span stands for its name, which the sentence needs. */
const ENTITY = /\ue200entity\ue202\["[^"]*",\s*"([^"]*)"[^\ue200\ue201]*\ue201/g
const CITATION = / ?(?:【\d+(?::\d+)?†[^【】]*】|\ue200[^\ue200\ue201]*\ue201)|[\ue200-\ue206]/g

export const isChatGpt = (json: Loose): boolean =>
  Object.values(asObject(json.mapping)).some((node) => 'author' in asObject(asObject(node).message))

function textOf(part: unknown): string {
  if (typeof part === 'string') return part
  const { content_type, text } = asObject(part)
  return content_type === 'audio_transcription' ? asText(text) : ''
}

function saidIn(key: string, message: Loose, zone: string): Said[] {
  const speaker = asObject(message.author).role
  const { content_type, parts } = asObject(message.content)
  const isShown =
    SPOKEN.includes(asText(content_type)) &&
    (message.recipient ?? 'all') === 'all' &&
    !asFlag(asObject(message.metadata).is_visually_hidden_from_conversation)
  if (!isShown || (speaker !== 'user' && speaker !== 'assistant')) return []
  const written = asList(parts).map(textOf).filter(Boolean).join('\n')
  const text = speaker === 'user' ? written : written.replace(ENTITY, '$1').replace(CITATION, '')
  return [{ key, speaker, text: asMessageText(text), at: asInstant(message.create_time, zone) }]
}

export function readChatGpt(json: Loose, zone: string): Chat {
  const nodes = new Map(
    Object.entries(asObject(json.mapping)).filter((entry): entry is [string, Loose] => isObject(entry[1])),
  )
  const held = (id: unknown): string | undefined => (nodes.has(asText(id)) ? asText(id) : undefined)
  const messageAt = (id: string): Loose => asObject(nodes.get(id)?.message)
  const parents = new Set([...nodes.values()].map(({ parent }) => held(parent)))
  const leaves = [...nodes.keys()].filter((id) => !parents.has(id))
  const leaf = held(json.current_node) ?? highest(leaves, (id) => asNumber(messageAt(id).create_time))
  const chat = asText(json.conversation_id) || asText(json.id) || asText(json.create_time)
  return {
    format: 'chatgpt',
    title: asText(json.title),
    at: asInstant(json.create_time, zone),
    messages: branchTo(leaf, (id) => held(nodes.get(id)?.parent)).flatMap((id) =>
      saidIn(`${chat} ${id}`, messageAt(id), zone),
    ),
  }
}
