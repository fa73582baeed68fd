import { Withheld } from '../../core/privacy/withheld.ts'
import { Part, type Uses } from '../base.ts'
import { type Decisions, isRefused } from '../turns/decisions.ts'

const CONVERSATIONS_KEPT = 20

/** Finds what was said in a conversation's refused turns. It is read from DSH's log, and never written anywhere. */
export class UnkeptWords extends Part<Uses<'dsh'> & { decisions: Decisions }> {
  readonly #known = new Map<string, { turns: string; words: Withheld }>()

  /** As of the turn `now`. `inherited` are ids of turns in the context, which in a fork are another conversation's. */
  async before(now: { id: string; asked: string }, conversation: string, inherited: string[] = []): Promise<Withheld> {
    const refused = this.needs.decisions
      .unkeptIn(conversation, inherited)
      .filter((turn) => isRefused(turn) && turn.id !== now.id)
      .map(({ id }) => id)
    if (refused.length === 0) return new Withheld()
    let known = this.#known.get(conversation)
    if (known?.turns !== refused.join()) {
      const log = await this.needs.dsh.pastTurns(conversation, 'with inherited')
      const { unkept = [], kept = [] } = Object.groupBy(log, ({ id }) => (refused.includes(id) ? 'unkept' : 'kept'))
      known = {
        turns: refused.join(),
        words: new Withheld(
          unkept.map(({ user }) => user),
          kept.map(({ user }) => user),
        ),
      }
      this.#known.set(conversation, known)
      for (const old of [...this.#known.keys()].slice(0, -CONVERSATIONS_KEPT)) this.#known.delete(old)
    }
    if (!isRefused(this.needs.decisions.get(now.id))) known.words.release(now.asked)
    return known.words
  }
}
