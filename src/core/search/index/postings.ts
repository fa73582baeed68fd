import { withRoom } from './columns.ts'

/** A posting is a record's slot above one byte of impact: how much the term says about that record. */
export const IMPACT_BITS = 8
export const MOST_IMPACT = 127
/** The byte's top bit: the record only asks about the term. */
export const ASKED = 128

/** Lists up to this long share one array; an array each would cost more than its contents. */
const SHORT = 64
/** Past this many postings, as after a large import of chats, long lists overflow until a search asks for them. */
const ROOMY = 6_000_000
/** The fewest that go at once. */
const PART = 160
const START = 0
const SIZE = 1
const LIVE = 2
const HEAD = 3

const isPowerOfTwo = (size: number): boolean => (size & (size - 1)) === 0
/** Blocks hold 1, 2, 4 and so on postings. */
const blockClass = (size: number): number => 32 - Math.clz32(size - 1)

/** Somewhere outside memory for the older parts of a list. */
export interface Overflow {
  /** Returns a ticket for these and the `earlier` ones together, or nothing if there is no room. */
  put(postings: Uint32Array, earlier: number | undefined): number | undefined
  /** The parts, oldest first. */
  take(ticket: number): Uint32Array[]
}

/** For each term, the records that hold it, by rising slot. Removed ones linger until they are half of a list. */
export class Postings {
  /** Per term: its start in the pool (or, inverted, its place among the long lists), its size, and how many are live. */
  #heads = new Int32Array(0)
  #pool = new Uint32Array(0)
  #poolSize = 1
  /** Per block class, the first of a chain of unused blocks. */
  readonly #unused = new Int32Array(blockClass(SHORT) + 1)
  readonly #long: Uint32Array[] = []
  readonly #overflow: Overflow | undefined
  /** By term, the postings that come before those of its long list. */
  readonly #overflowed = new Map<number, { ticket: number; size: number }>()
  #room: number

  constructor(overflow?: Overflow, room = ROOMY) {
    this.#overflow = overflow
    this.#room = room
  }

  /** `slot` must be higher than any before it. */
  add(term: number, slot: number, impact: number): void {
    const head = term * HEAD
    if (head >= this.#heads.length - HEAD) this.#heads = withRoom(this.#heads, head + HEAD)
    const heads = this.#heads
    if (--this.#room < 0 && (heads[head + SIZE] as number) >= PART) this.#putOut(term)
    const size = heads[head + SIZE] as number
    if ((heads[head + START] as number) >= 0 && isPowerOfTwo(size)) this.#move(head, size)
    const start = heads[head + START] as number
    const posting = (slot << IMPACT_BITS) | impact
    if (start >= 0) this.#pool[start + size] = posting
    else {
      let list = this.#long[~start] as Uint32Array
      if (size === list.length) list = this.#long[~start] = withRoom(list, size + 1)
      list[size] = posting
    }
    heads[head + SIZE] = size + 1
    heads[head + LIVE] = (heads[head + LIVE] as number) + 1
  }

  /** Notes that one of the term's records is gone. */
  drop(term: number, isLive: (slot: number) => boolean): void {
    const head = term * HEAD
    const live = this.count(term) - 1
    this.#heads[head + LIVE] = live
    if (live * 2 > (this.#heads[head + SIZE] as number) + (this.#overflowed.get(term)?.size ?? 0)) return
    const list = this.list(term)
    const left = list.filter((posting) => isLive(posting >>> IMPACT_BITS))
    list.set(left)
    this.#heads[head + SIZE] = left.length
    this.#heads[head + LIVE] = left.length
  }

  /** How many live records hold the term. */
  count(term: number): number {
    return this.#heads[term * HEAD + LIVE] ?? 0
  }

  /** Valid until the next change. */
  list(term: number): Uint32Array {
    if (this.#room < 0) this.#takeIn(term)
    const start = this.#heads[term * HEAD + START] ?? 0
    const size = this.#heads[term * HEAD + SIZE] ?? 0
    return start >= 0 ? this.#pool.subarray(start, start + size) : (this.#long[~start] as Uint32Array).subarray(0, size)
  }

  /** 0 when the record does not hold the term. */
  impact(term: number, slot: number): number {
    if (this.#room < 0) this.#takeIn(term)
    const start = this.#heads[term * HEAD + START] ?? 0
    const list = start >= 0 ? this.#pool : (this.#long[~start] as Uint32Array)
    let low = Math.max(start, 0)
    let high = low + (this.#heads[term * HEAD + SIZE] ?? 0)
    while (low < high) {
      const middle = (low + high) >>> 1
      const posting = list[middle] as number
      if (posting >>> IMPACT_BITS === slot) return posting & MOST_IMPACT
      if (posting >>> IMPACT_BITS < slot) low = middle + 1
      else high = middle
    }
    return 0
  }

  /** Empties a long list into the overflow, if it is full. */
  #putOut(term: number): void {
    const place = ~(this.#heads[term * HEAD + START] as number)
    const list = this.#long[place] as Uint32Array
    if (this.#heads[term * HEAD + SIZE] !== list.length) return
    const earlier = this.#overflowed.get(term)
    const ticket = this.#overflow?.put(list, earlier?.ticket)
    if (ticket === undefined) return
    this.#overflowed.set(term, { ticket, size: (earlier?.size ?? 0) + list.length })
    if (list.length > 2 * PART) this.#long[place] = new Uint32Array(PART)
    this.#heads[term * HEAD + SIZE] = 0
  }

  #takeIn(term: number): void {
    const earlier = this.#overflowed.get(term)
    if (!earlier) return
    const parts = this.#overflow?.take(earlier.ticket) ?? []
    this.#overflowed.delete(term)
    parts.push(this.list(term))
    // With room to grow, or each turn would put out what the next one asks for.
    const list = new Uint32Array(parts.reduce((size, part) => size + part.length, PART))
    let size = 0
    for (const part of parts) {
      list.set(part, size)
      size += part.length
    }
    this.#long[~(this.#heads[term * HEAD + START] as number)] = list
    this.#heads[term * HEAD + SIZE] = size
  }

  /** Gives a full list a block of twice the size, or an array of its own. */
  #move(head: number, size: number): void {
    const from = this.#heads[head + START] as number
    if (size === SHORT) {
      this.#heads[head + START] = ~this.#long.length
      this.#long.push(this.#pool.slice(from, from + size))
    } else {
      const to = this.#take(blockClass(size + 1))
      const pool = this.#pool
      for (let i = 0; i < size; i++) pool[to + i] = pool[from + i] as number
      this.#heads[head + START] = to
    }
    if (from === 0) return
    const freed = blockClass(Math.max(size, 1))
    this.#pool[from] = this.#unused[freed] as number
    this.#unused[freed] = from
  }

  #take(wanted: number): number {
    const unused = this.#unused[wanted] as number
    if (unused !== 0) {
      this.#unused[wanted] = this.#pool[unused] as number
      return unused
    }
    const start = this.#poolSize
    this.#poolSize += 1 << wanted
    this.#pool = withRoom(this.#pool, this.#poolSize)
    return start
  }
}
