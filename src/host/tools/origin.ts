import { messageId } from '../../core/ids.ts'
import { lineField } from '../../core/memory/lines.ts'
import { meaningOf, restates } from '../../core/memory/wording.ts'
import { type Memory, type Rec, textOf } from '../../core/records/schema.ts'
import type { Call } from './tool.ts'

/** In turns. */
const LOOKED_BACK = 5

/**
 * Where a text that the model writes comes from: this turn or, if that doesn't say it, also the latest message that does.
 * "Remember that" points at an earlier message, which forgetting must silence too.
 */
export function originOf(call: Call, text: string): Pick<Memory, 'thread' | 'project' | 'line' | 'sources'> {
  const { shelf, card, turn, conversation, project } = call
  const terms = meaningOf(text)
  const shared = (message: Rec): number => terms.intersection(meaningOf(textOf(message))).size
  const earlier = (restates(turn.asked)(text) ? [] : turn.typed)
    .slice(-LOOKED_BACK)
    .flatMap((id) => [messageId(card.id, id, 'user'), messageId(card.id, id, 'assistant')])
    .flatMap((id) => shelf.get(id) ?? [])
    .filter((message) => shelf.shows('asked', message) && restates(textOf(message))(text))
  const most = Math.max(...earlier.map(shared))
  const sources = [
    ...earlier.filter((message) => shared(message) === most).map(({ id }) => id),
    messageId(card.id, turn.id, 'user'),
  ]
  return { thread: conversation, project, line: card.voice ? lineField(shelf.viewpoint.line) : undefined, sources }
}
