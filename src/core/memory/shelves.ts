import { hash32 } from '../ids.ts'
import type { Rec, Stored } from '../records/schema.ts'
import { lostVersions } from '../records/versions.ts'
import type { Overflow } from '../search/index/postings.ts'
import { Holdings } from './holdings.ts'
import { Shelf } from './shelf.ts'

const NO_STAMPS = {}
const NO_ITEMS: never[] = []
/** Fields whose few values recur on thousands of records, each parsed into a string of its own. */
const RECURRING = new Set(['card', 'thread', 'project', 'line'])

/** Past so many characters of messages, as after a large import of chats, a long text stays in storage. */
const TEXTS = { held: 8_000_000, long: 200 }
const HASH = Symbol('hash of the text')

/** With it, very large shelves keep most of their bulk out of memory. */
interface Disk {
  textOf(message: string): string
  overflow: Overflow
}

interface Open {
  shelf: Shelf
  filling: Promise<void>
  isFilled: boolean
}

/** The shelves of the cards in use, filled on first use and kept current. Their records are for reading only. */
export class Shelves {
  readonly #read: (card: string) => AsyncIterable<Rec[]>
  readonly #open = new Map<string, Open>()
  readonly #strings = new Map<unknown, unknown>()
  readonly #storedText: PropertyDescriptor | undefined
  readonly #overflow: Overflow | undefined
  #characters = 0

  /** `read` gives a card's records in pages, and lets other work run between them. */
  constructor(read: (card: string) => AsyncIterable<Rec[]>, disk?: Disk) {
    this.#read = read
    this.#overflow = disk?.overflow
    this.#storedText = disk && {
      enumerable: true,
      // Once it is edited or erased, the copy that is being replaced has no text, rather than the next one's.
      get(this: { id: string; [HASH]: number }): string {
        const text = disk.textOf(this.id)
        return hash32(text) >> 2 === this[HASH] ? text : ''
      },
    }
  }

  async of(card: string): Promise<Shelf> {
    let open = this.#open.get(card)
    if (!open) {
      const shelf = new Shelf(new Holdings(this.#overflow))
      open = { shelf, filling: this.#fill(card, shelf), isFilled: false }
      this.#open.set(card, open)
    }
    await open.filling
    open.isFilled = true
    return open.shelf
  }

  isFilled(card: string): boolean {
    return this.#open.get(card)?.isFilled ?? false
  }

  apply(changed: Stored[]): void {
    for (const record of changed) {
      if (record.kind !== 'erased') this.#open.get(record.card)?.shelf.put(this.#lighten(record))
      else if (!this.#open.delete(record.id)) for (const { shelf } of this.#open.values()) shelf.remove(record.id)
    }
  }

  clear(): void {
    this.#open.clear()
  }

  /** A copy that takes less memory. Whoever edits reads its stamps and versions from storage; only the key says that it has any. */
  #lighten(record: Rec): Rec {
    const light: Record<string, unknown> = { ...record, stamps: NO_STAMPS }
    // A row points out a conflict, so those versions stay.
    if (record.versions && lostVersions(record).length === 0) light.versions = undefined
    for (const field in light) {
      const value = light[field]
      if (Array.isArray(value) && value.length === 0) light[field] = NO_ITEMS
      else if (!RECURRING.has(field)) continue
      else if (this.#strings.has(value)) light[field] = this.#strings.get(value)
      else this.#strings.set(value, value)
    }
    if (record.kind !== 'message') return light as Rec
    this.#characters += record.text.length
    if (!this.#storedText || this.#characters < TEXTS.held || record.text.length < TEXTS.long) return light as Rec
    const { text: _, ...rest } = light
    return Object.defineProperties(rest, { text: this.#storedText, [HASH]: { value: hash32(record.text) >> 2 } }) as Rec
  }

  async #fill(card: string, shelf: Shelf): Promise<void> {
    try {
      for await (const page of this.#read(card)) for (const record of page) shelf.put(this.#lighten(record))
    } catch (error) {
      this.#open.delete(card)
      throw error
    }
  }
}
