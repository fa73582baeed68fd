import { messageId } from '../../core/ids.ts'
import type { Fork } from '../../core/memory/branches.ts'
import { iso } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { Decisions } from './decisions.ts'

interface Needs extends Uses<'store' | 'dsh'> {
  decisions: Decisions
}

/** Where each fork left its parent. DSH's log tells, since the context may have been compacted. */
export class Forks extends Part<Needs> {
  readonly #found = new Map<string, Fork | undefined>()

  /** Undefined for a conversation that is no fork, or whose log can't be read just now. */
  async pointOf(conversation: string): Promise<Fork | undefined> {
    if (!this.#found.has(conversation))
      await this.#find(conversation).then(
        (fork) => this.#found.set(conversation, fork),
        () => {},
      )
    return this.#found.get(conversation)
  }

  async #find(conversation: string): Promise<Fork | undefined> {
    const { store, decisions, dsh } = this.needs
    const { parent, turns } = await dsh.inherited(conversation)
    const cards = store.cards()
    // The turn's own conversation may be the parent's parent, and newer DSH names neither.
    for (const { id, endedAt } of turns.toReversed()) {
      const thread =
        decisions.get(id)?.conversation ??
        cards.flatMap((card) => store.find('message', messageId(card.id, id, 'user'))?.thread ?? [])[0]
      if (thread) return { thread, at: iso(endedAt) }
    }
    return parent ? { thread: parent, at: iso(turns.at(-1)?.endedAt ?? 0) } : undefined
  }
}
