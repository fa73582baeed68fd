// A conversation and its forks make a tree, of which any one reader sees a single path.
import type { Rec } from '../records/schema.ts'

type Message = Rec<'message'>

/** The conversation that a fork left, and when the last message that it inherited was said. */
export type Fork = NonNullable<Message['fork']>

/** For each conversation in a tree, the time up to which it is seen. One that has no entry is seen whole. */
export type Cuts = Map<string, string>

const [NONE, WHOLE] = ['', '~']

export const isWithin = (cuts: Cuts, { thread, at }: Pick<Message, 'thread' | 'at'>): boolean =>
  at <= (cuts.get(thread) ?? WHOLE)

/** The trees of one card's conversations, as their messages tell of them. */
export class Branches {
  readonly #threads = new Map<string, { messages: number; spokenAt: string }>()
  readonly #forks = new Map<string, Fork>()

  /** Call as a message joins the card, and again as it leaves. */
  file({ thread, fork, speaker, at }: Message, isFiled: boolean): void {
    const held = this.#threads.get(thread) ?? { messages: 0, spokenAt: NONE }
    held.messages += isFiled ? 1 : -1
    // The character may write first in a branch that the user has left.
    if (isFiled && speaker !== 'assistant' && at > held.spokenAt) held.spokenAt = at
    if (isFiled && fork) this.#forks.set(thread, fork)
    this.#threads.set(thread, held)
    if (held.messages > 0) return
    this.#threads.delete(thread)
    this.#forks.delete(thread)
  }

  get hasForks(): boolean {
    return this.#forks.size > 0
  }

  /** Whether the user has gone on in `thread` since, without that part of its tree. */
  hasLeft(thread: string, left: Pick<Message, 'thread' | 'at'>): boolean {
    const rootOf = (member: string): string | undefined => [...this.pathTo(member).keys()].at(-1)
    const isSince = (this.#threads.get(thread)?.spokenAt ?? NONE) > left.at
    return isSince && rootOf(thread) === rootOf(left.thread) && !isWithin(this.cutsFor(thread), left)
  }

  /** Tells the parts of trees apart: equal for messages that every viewpoint sees together, or not at all. */
  stretches(): (message: Message) => string {
    const leaving = Map.groupBy(this.#forks.values(), ({ thread }) => thread)
    return ({ thread, at }) => {
      const forks = leaving.get(thread)
      return forks || this.#forks.has(thread) ? `${thread} ${forks?.filter((fork) => fork.at < at).length}` : ''
    }
  }

  /** A conversation up to a time, and all that it inherited. */
  pathTo(thread: string, until = WHOLE, fork = this.#forks.get(thread)): Cuts {
    const path: Cuts = new Map([[thread, until]])
    // Imported forks may run in a ring.
    for (let from = fork; from && !path.has(from.thread); from = this.#forks.get(from.thread))
      path.set(from.thread, from.at)
    return path
  }

  /** Its own path for the tree that `thread` is in, and for every other the branch last spoken in. */
  cutsFor(thread?: string, fork?: Fork): Cuts {
    const forks = [...this.#forks, ...(thread && fork ? [[thread, fork] as const] : [])]
    const ends = forks.flatMap(([child, { thread: parent }]) => [[child, parent] as const, [parent, child] as const])
    const neighbours = Map.groupBy(ends, ([from]) => from)
    const spokenAt = (member: string): string => this.#threads.get(member)?.spokenAt ?? NONE
    const cuts: Cuts = new Map()
    for (const start of neighbours.keys()) {
      if (cuts.has(start)) continue
      // A set visits what is added while it is walked.
      const tree = new Set([start])
      for (const member of tree) for (const [, next] of neighbours.get(member) ?? []) tree.add(next)
      const path =
        thread && tree.has(thread)
          ? this.pathTo(thread, WHOLE, fork)
          : this.pathTo([...tree].sort().reduce((a, b) => (spokenAt(b) > spokenAt(a) ? b : a)))
      for (const member of tree) cuts.set(member, path.get(member) ?? NONE)
    }
    return cuts
  }
}
