import type { Rec } from '../../records/schema.ts'
import { withRoom } from './columns.ts'

const [UNASKED, YES, NO] = [0, 1, 2]

/** Slots numbered by all that decides their record's line, so that a search can drop other lines without reading them. */
export class Origins {
  readonly #records: (Rec | undefined)[]
  readonly #numbers = new Map<string, number>()
  #of = new Int32Array(1)

  constructor(records: (Rec | undefined)[]) {
    this.#records = records
  }

  set(slot: number, record: Rec): void {
    const { kind, line, project, story, everywhere } = record as Partial<Rec<'memory'>>
    const key = `${kind} ${story} ${everywhere} ${line}\n${project}`
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.#numbers.size)
    this.#of = withRoom(this.#of, slot + 1)
    this.#of[slot] = this.#numbers.get(key) as number
  }

  /** `isOnLine` is asked about one record of each origin. It reorders `slots`. */
  only(slots: Int32Array, isOnLine: (record: Rec) => boolean): Int32Array {
    const answers = new Uint8Array(this.#numbers.size)
    let kept = 0
    for (const slot of slots) {
      const origin = this.#of[slot] as number
      if (answers[origin] === UNASKED) answers[origin] = isOnLine(this.#records[slot] as Rec) ? YES : NO
      if (answers[origin] === YES) slots[kept++] = slot
    }
    return slots.subarray(0, kept)
  }
}
