import { messageId } from '../../core/ids.ts'
import { restates } from '../../core/memory/wording.ts'
import { textOf } from '../../core/records/schema.ts'
import type { Call } from './tool.ts'

/** In turns. */
const LOOKED_BACK = 5

/**
 * Where a text that the model writes comes from: this turn, and the latest messages that say much the same.
 * "Remember that" points at an earlier message, which forgetting must silence too.
 */
export function originOf(call: Call, text: string): { thread: string; project: string; sources: string[] } {
  const { shelf, card, turn, conversation, project } = call
  const earlier = turn.typed
    .slice(-LOOKED_BACK)
    .flatMap((id) => [messageId(card.id, id, 'user'), messageId(card.id, id, 'assistant')])
    .flatMap((id) => shelf.get(id) ?? [])
    .filter((message) => shelf.shows('asked', message) && restates(textOf(message))(text))
  const sources = [...earlier.map(({ id }) => id), messageId(card.id, turn.id, 'user')]
  return { thread: conversation, project, sources }
}
