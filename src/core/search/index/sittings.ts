import { oldestFirst, type Rec } from '../../records/schema.ts'
import { withRoom } from './columns.ts'

/** Slots and sittings are numbered from 1. */
export const NONE = 0

/** A sitting is one day of one thread: a thread may run for years, and turns days apart are not about one thing. */
export class Sittings {
  /** By slot: its sitting, and the turns either side of it. */
  of = new Int32Array(1)
  before = new Int32Array(1)
  after = new Int32Array(1)
  readonly #records: readonly (Rec | undefined)[]
  readonly #numbers = new Map<string, number>()
  readonly #turns: number[][] = [[]]

  constructor(records: readonly (Rec | undefined)[]) {
    this.#records = records
  }

  /** Higher than the number of any sitting. */
  get end(): number {
    return this.#turns.length
  }

  add(slot: number, record: Rec): void {
    this.of = withRoom(this.of, slot + 1)
    this.before = withRoom(this.before, slot + 1)
    this.after = withRoom(this.after, slot + 1)
    if (record.kind !== 'message' || !record.thread) return
    const key = record.at.slice(0, 10) + record.thread
    let sitting = this.#numbers.get(key)
    if (sitting === undefined) {
      sitting = this.#turns.push([]) - 1
      this.#numbers.set(key, sitting)
    }
    const turns = this.#turns[sitting] as number[]
    const place = this.#placeOf(record, turns)
    turns.splice(place, 0, slot)
    this.of[slot] = sitting
    this.#link(turns[place - 1], slot)
    this.#link(slot, turns[place + 1])
  }

  remove(slot: number, record: Rec): void {
    if (this.of[slot] === NONE) return
    const turns = this.#turns[this.of[slot] as number] as number[]
    turns.splice(this.#placeOf(record, turns), 1)
    this.#link(this.before[slot], this.after[slot])
  }

  /** The turns up to two away. */
  around(slot: number): number[] {
    const before = this.before[slot] as number
    const after = this.after[slot] as number
    return [before, after, this.before[before] as number, this.after[after] as number].filter((turn) => turn !== NONE)
  }

  #link(first = NONE, second = NONE): void {
    if (first !== NONE) this.after[first] = second
    if (second !== NONE) this.before[second] = first
  }

  #placeOf(record: Rec, turns: number[]): number {
    let low = 0
    let high = turns.length
    while (low < high) {
      const middle = (low + high) >>> 1
      const other = this.#records[turns[middle] as number] as Rec
      if (other !== record && oldestFirst(other, record) < 0) low = middle + 1
      else high = middle
    }
    return low
  }
}
