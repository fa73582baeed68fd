import { asInstant, asList, asNumber, asObject, asText, isObject, type Loose, lookUp } from '../loose.ts'
import { asMessageText, branchTo, type Chat, highest, type Said } from './chat.ts'

const SPEAKERS = { REQUEST: 'user', RESPONSE: 'assistant' } as const
const CITATION = / ?\[(?:citation|reference):\s*\d+\]/g

const hasFragments = (message: unknown): boolean => 'fragments' in asObject(message)

export const isDeepSeek = (json: Loose): boolean =>
  asList(json.messages).some(hasFragments) ||
  Object.values(asObject(json.mapping)).some((node) => hasFragments(asObject(node).message))

/** The older layout's nodes, as the current one has its messages. */
const fromMapping = (mapping: Loose): Loose[] =>
  Object.entries(mapping).map(([id, node]) => ({
    ...asObject(asObject(node).message),
    id,
    parent_id: asObject(node).parent,
  }))

function saidIn(message: Loose, chat: string, zone: string): Said[] {
  const fragments = asList(message.fragments).filter(isObject)
  const bySpeaker = Map.groupBy(fragments, ({ type }) => lookUp(SPEAKERS, type))
  return Object.values(SPEAKERS).map((speaker) => {
    const parts = (bySpeaker.get(speaker) ?? []).map(({ content }) => (typeof content === 'string' ? content : ''))
    const text = parts.join('\n\n')
    return {
      key: `${chat} ${asText(message.id)} ${speaker}`,
      speaker,
      text: asMessageText(speaker === 'user' ? text : text.replace(CITATION, '')),
      at: asInstant(message.inserted_at, zone),
    }
  })
}

/** Both layouts give a message the same key, so an export in one continues an export in the other. */
export function readDeepSeek(json: Loose, zone: string): Chat {
  const all = isObject(json.mapping) ? fromMapping(json.mapping) : asList(json.messages).filter(isObject)
  const byId = new Map(all.map((message) => [asText(message.id), message]))
  const leaf = byId.get(asText(json.current_message_id)) ?? highest(all, ({ id }) => asNumber(id))
  const branch = branchTo(leaf, ({ parent_id }) => byId.get(asText(parent_id)))
  // What DeepSeek withdrew goes with its question. A reply that was cut off may be whole in a later export.
  const isFinished = ({ status, role }: Loose): boolean => !status || status === 'FINISHED' || role === 'USER'
  const kept = branch.filter((message, i) => isFinished(message) && branch[i + 1]?.status !== 'CONTENT_FILTER')
  const chat = asText(json.id) || asText(branch.find(hasFragments)?.inserted_at)
  return {
    format: 'deepseek',
    title: asText(json.title),
    at: asInstant(json.inserted_at, zone),
    messages: kept.flatMap((message) => saidIn(message, chat, zone)),
  }
}
