import type { Rec, Stored } from '../records/schema.ts'
import { lostVersions } from '../records/versions.ts'
import { Shelf } from './shelf.ts'

const NO_STAMPS = {}
const NO_ITEMS: never[] = []
/** Fields whose few values recur on thousands of records, each parsed into a string of its own. */
const RECURRING = new Set(['card', 'thread', 'project', 'line'])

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

  /** `read` gives a card's records in pages, and lets other work run between them. */
  constructor(read: (card: string) => AsyncIterable<Rec[]>) {
    this.#read = read
  }

  async of(card: string): Promise<Shelf> {
    let open = this.#open.get(card)
    if (!open) {
      const shelf = new Shelf()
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
    return light as Rec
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
