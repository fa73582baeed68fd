import { newestFirst, type Rec } from '../../records/schema.ts'

export type SuccessorOf = (id: string) => Rec | undefined

/** Follows chains of superseded memories, each link once. It lasts for one search. */
export class Succession {
  readonly #successorOf: SuccessorOf
  readonly #known = new Map<Rec, Rec>()

  constructor(successorOf: SuccessorOf) {
    this.#successorOf = successorOf
  }

  /** The end of the record's chain. Where memories replace each other in a ring, the newest stands. */
  latest(record: Rec): Rec {
    if (record.kind !== 'memory' || !this.#successorOf(record.id)) return record
    const chain = new Set<Rec>()
    let last: Rec = record
    let next: Rec | undefined = record
    while (next && !chain.has(next) && !this.#known.has(next)) {
      last = next
      chain.add(last)
      next = this.#successorOf(last.id)
    }
    const links = [...chain]
    if (next) last = this.#known.get(next) ?? (links.slice(links.indexOf(next)).sort(newestFirst)[0] as Rec)
    for (const link of links) this.#known.set(link, last)
    return last
  }
}
