import { messageId } from '../../core/ids.ts'
import { restates } from '../../core/memory/wording.ts'
import type { Call } from './tool.ts'

const LOOKED_BACK = 10

/**
 * Where a text that the model writes comes from: this turn, and the latest messages that say much the same.
 * "Remember that" points at an earlier message, which forgetting must silence too.
 */
export function originOf(call: Call, text: string): { thread: string; project: string; sources: string[] } {
  const { shelf, card, turn, conversation } = call
  const here = shelf
    .latestMessages()
    .filter((message) => message.thread === conversation && shelf.isRecallable(message))
  const earlier = here.slice(0, LOOKED_BACK).filter((message) => restates(message.text)(text))
  const sources = [...earlier.map(({ id }) => id).reverse(), messageId(card.id, turn.id, 'user')]
  return { thread: conversation, project: turn.project, sources }
}
