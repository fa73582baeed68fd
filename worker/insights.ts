import type { Mirror } from './mirror.ts'
import type { Reads } from './reads.ts'

/** What is computed over a whole card: the sky, the calendar, entities. */
export class Insights {
  readonly #mirror: Mirror
  readonly #reads: Reads

  constructor(mirror: Mirror, reads: Reads) {
    this.#mirror = mirror
    this.#reads = reads
  }

  /** How many diary entries each day has. */
  async diaryDays(card: string): Promise<Record<string, number>> {
    const shelf = await this.#mirror.shelves.of(card)
    const days: Record<string, number> = {}
    for (const { day } of shelf.live('diary')) days[day] = (days[day] ?? 0) + 1
    return days
  }
}
