// What each reader makes of one conversation, and the steps that they share.
import { derivedId } from '../../core/ids.ts'
import type { ChatFormat } from '../../core/records/chat-apps.ts'
import { asText } from '../loose.ts'

export interface Said {
  /** Tells it from every other message of its format, in this export and in any later one. */
  key: string
  speaker: 'user' | 'assistant'
  text: string
  at: string | undefined
}

/** The chosen branch, in order. */
export interface Chat {
  format: ChatFormat
  title: string
  /** When it began, for messages that have no time. */
  at?: string
  messages: Said[]
  /** The character, where the source names one. */
  character?: string
  /** Only for role-play: the same for a log and its branches. */
  story?: string
}

export const asMessageText = (text: string): string => asText(text.replace(/\r\n?/g, '\n'))

/** Removes each `<tag>…</tag>`, and the rest of a text that was cut off inside one that it begins with. */
export function withoutBlocks(text: string, tags: string): string {
  const block = new RegExp(`<(${tags})\\b[^<>]*>[^]*?(</\\1>|$)`, 'gi')
  return text.replace(block, (whole, _tag, end, place) => (end || place === 0 ? '' : whole))
}

/** From the root down to `leaf`. A loop of parents ends where it closes. */
export function branchTo<Node>(leaf: Node | undefined, parentOf: (node: Node) => Node | undefined): Node[] {
  const branch = new Set<Node>()
  for (let node = leaf; node !== undefined && !branch.has(node); node = parentOf(node)) branch.add(node)
  return [...branch].reverse()
}

/** The one that `rank` puts highest; the last of equals. */
export function highest<Item>(items: Item[], rank: (item: Item) => number | undefined): Item | undefined {
  const rankOf = (item: Item): number => rank(item) ?? Number.NEGATIVE_INFINITY
  return items.reduce<Item | undefined>((best, item) => (best && rankOf(best) > rankOf(item) ? best : item), undefined)
}

/** A row of a role-play log. `when` is its time as written, which doesn't depend on the reader's zone. */
export type Row = Omit<Said, 'key'> & { when: string }

/**
 * Role-play logs have no ids, so a message is known by its time and words. That holds through a rename, a deleted
 * message, and the copy that a branch makes of its parent.
 */
export function asStory(rows: Row[]): Pick<Chat, 'messages' | 'story'> {
  const opening = rows.find(({ speaker }) => speaker === 'user') ?? rows[0]
  const story = derivedId(opening?.when || (rows[0]?.text ?? ''), opening?.text ?? '')
  const uses = new Map<string, number>()
  const messages = rows.map(({ when, ...said }) => {
    const words = derivedId(when || story, said.speaker, said.text)
    uses.set(words, (uses.get(words) ?? 0) + 1)
    return { ...said, key: `${words} ${uses.get(words)}` }
  })
  return { story, messages }
}
