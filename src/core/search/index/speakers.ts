import type { Rec } from '../../records/schema.ts'
import { fold, placeOfName } from '../text.ts'
import { withRoom } from './columns.ts'

const ROLES = ['user', 'assistant']

/** Who said each message, by number; 0 for any other record. */
export class Speakers {
  of = new Int32Array(1)
  messages = 0
  readonly #numbers = new Map<string, number>()
  readonly #known = [{ name: '', messages: 0 }]

  add(slot: number, record: Rec): void {
    this.of = withRoom(this.of, slot + 1)
    if (record.kind !== 'message') return
    if (!this.#numbers.has(record.speaker)) {
      this.#numbers.set(record.speaker, this.#known.push({ name: fold(record.speaker).trim(), messages: 0 }) - 1)
    }
    this.of[slot] = this.#numbers.get(record.speaker) as number
    this.#count(slot, 1)
  }

  remove(slot: number): void {
    this.#count(slot, -1)
  }

  numberOf(speaker: string): number | undefined {
    return this.#numbers.get(speaker)
  }

  /** The people of imported history whom folded text names, first named first. */
  namedIn(text: string): { number: number; name: string }[] {
    const named = []
    for (const [number, { name, messages }] of this.#known.entries()) {
      const at = name.length > 1 && messages > 0 && !ROLES.includes(name) ? placeOfName(name, text) : -1
      if (at >= 0) named.push({ number, name, at })
    }
    return named.sort((a, b) => a.at - b.at || b.name.length - a.name.length)
  }

  #count(slot: number, change: number): void {
    const speaker = this.#known[this.of[slot] as number]
    if (!speaker || this.of[slot] === 0) return
    speaker.messages += change
    this.messages += change
  }
}
