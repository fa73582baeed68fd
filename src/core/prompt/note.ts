import type { Rec } from '../records/schema.ts'
import { frame, type LineContext, lineOf, pointerTo } from './lines.ts'
import { countTokens } from './tokens.ts'

export interface Note {
  text: string
  /** The records told, each with the words that brought it to mind. */
  items: { id: string; words: string[] }[]
}

/** Fills a note up to its budget with whole items; whatever is offered first gets the room. */
export class NoteWriter {
  readonly #context: LineContext
  readonly #budget: number
  readonly #lead: string
  readonly #sections = new Map<string, string[]>()
  readonly #items: Note['items'] = []
  #room: number

  constructor(context: LineContext, budget: number, lead: string) {
    this.#context = context
    this.#budget = budget
    this.#lead = lead
    this.#room = budget - countTokens(frame(lead))
  }

  get isEmpty(): boolean {
    return this.#items.length === 0
  }

  addLine(heading: string, line: string): boolean {
    const lines = this.#sections.get(heading)
    const cost = countTokens(`${line}\n`) + (lines ? 0 : countTokens(`${heading}\n`))
    if (cost > this.#room) return false
    this.#room -= cost
    this.#sections.set(heading, [...(lines ?? []), line])
    return true
  }

  /** A record that would take more than `share` of the whole budget is pointed to instead. */
  add(heading: string, record: Rec, { words = [] as string[], share = 0.8 } = {}): void {
    if (this.#items.some((item) => item.id === record.id)) return
    const line = lineOf(record, this.#context)
    const fits = countTokens(line) <= this.#budget * share
    if (this.addLine(heading, fits ? line : pointerTo(record, this.#context)))
      this.#items.push({ id: record.id, words })
  }

  finish(): Note {
    const sections = [...this.#sections].flatMap(([heading, lines]) => [heading, ...lines])
    return { text: frame([this.#lead, ...sections].filter(Boolean).join('\n')), items: this.#items }
  }
}
