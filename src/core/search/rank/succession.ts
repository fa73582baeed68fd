import { newestFirst, type Rec } from '../../records/schema.ts'

export type SuccessorOf = (id: string) => Rec | undefined

/** Gives the end of a record's chain, following each link once; it lasts for one search. In a ring, the newest stands. */
export function succession(successorOf: SuccessorOf): (record: Rec) => Rec {
  const known = new Map<Rec, Rec>()
  return (record) => {
    if (record.kind !== 'memory' || !successorOf(record.id)) return record
    const chain = new Set<Rec>()
    let next: Rec | undefined = record
    for (; next && !chain.has(next) && !known.has(next); next = successorOf(next.id)) chain.add(next)
    const links = [...chain]
    const ending = links.slice(next ? links.indexOf(next) : -1)
    const last = (next && known.get(next)) ?? (ending.sort(newestFirst)[0] as Rec)
    for (const link of links) known.set(link, last)
    return last
  }
}
