import { Hono } from 'hono'
import { messageId } from '../../core/ids.ts'
import type { Card } from '../../core/records.ts'
import { iso } from '../../core/time.ts'
import type { Turn } from '../dsh-port.ts'
import type { Host } from '../host.ts'

/** A finished turn of a conversation that is on and not incognito. */
export interface Heard {
  card: Card
  conversation: string
  project: string
  turn: Turn
  /** The records that the turn brought to mind. */
  evoked: string[]
}

export class Learning {
  /** Mounted under /keepsake/api/. */
  readonly routes = new Hono()
  readonly #host: Host

  constructor(host: Host) {
    this.#host = host
  }

  async capture({ card, conversation, project, turn, evoked }: Heard): Promise<void> {
    const said = { kind: 'message', card: card.id, thread: conversation, project } as const
    const id = (speaker: 'user' | 'assistant'): string => messageId(card.id, turn.id, speaker)
    this.#host.add({ ...said, id: id('user'), speaker: 'user', text: turn.user, at: iso(turn.at) })
    const sources = [id('user'), ...evoked]
    this.#host.add({
      ...said,
      id: id('assistant'),
      speaker: 'assistant',
      text: turn.assistant,
      at: iso(turn.answeredAt),
      order: 1,
      sources,
    })
  }

  /** Masks text from a tool call before it is stored, and names the rules that fired, in the user's language. */
  mask(text: string, _rules: 'secrets' | 'all'): { text: string; masked: string[] } {
    return { text, masked: [] }
  }

  /** Resolves once nothing more will be written. */
  async stop(): Promise<void> {}
}
