import { derivedId } from '../ids.ts'
import { type Rec, textOf } from '../records/schema.ts'
import { excerpt, focusOf } from './excerpt.ts'
import { frame, type ItemContext, itemOf } from './items.ts'
import { countTokens } from './tokens.ts'

export interface NoteItem {
  id: string
  /** The words that brought it to mind. */
  words: string[]
  /** What was told of it: a `versionOf` or `partOf`, or that it no longer holds. */
  told?: string
  /** The occasion for which the agenda raised it. */
  raised?: string
}

export interface Note {
  text: string
  items: NoteItem[]
}

export interface Line {
  heading: string
  text: string
  record?: Rec
}

export interface Offer extends Partial<Omit<NoteItem, 'id'>> {
  /** The most tokens that it may take whole. */
  most?: number
  wording?: (record: Rec, context: ItemContext, text: string) => string
}

/** Shares of a note's budget. A reply is mostly padding, so it gives way sooner than what somebody wrote down. */
const SHARE = { whole: 0.8, excerpt: 0.3 }
const PART = 'part '

/** Differs once a record says something else. */
export const versionOf = (record: Rec): string =>
  derivedId(textOf(record), record.kind === 'memory' ? [record.due, record.time, record.repeats].join() : '').slice(-8)

export const partOf = (record: Rec, words: string[]): string => PART + focusOf(textOf(record), words)

export const isPart = ({ told }: Pick<NoteItem, 'told'>): boolean => told?.startsWith(PART) ?? false

/** Fills a note up to its budget; whatever is offered first gets the room. */
export class NoteWriter {
  readonly #context: ItemContext
  readonly #budget: number
  readonly #lead: string
  readonly #lines: Line[] = []
  readonly #headings = new Set([''])
  readonly #items = new Map<string, NoteItem>()
  #room: number

  constructor(context: ItemContext, budget: number, lead: string) {
    this.#context = context
    this.#budget = budget
    this.#lead = lead
    this.#room = budget - countTokens(frame(lead))
  }

  get isEmpty(): boolean {
    return this.#items.size === 0
  }

  get room(): number {
    return this.#room
  }

  addLine(heading: string, text: string, record?: Rec): boolean {
    const cost = countTokens(`${text}\n`) + (this.#headings.has(heading) ? 0 : countTokens(`${heading}\n`))
    if (cost > this.#room) return false
    this.#room -= cost
    this.#headings.add(heading)
    this.#lines.push({ heading, text, record })
    return true
  }

  /** A long record is shown by its telling part. */
  add(heading: string, record: Rec, offer: Offer = {}): void {
    if (this.#items.has(record.id)) return
    const part = this.#budget * SHARE.excerpt
    const { words = [], most = record.kind === 'message' ? part : this.#budget * SHARE.whole } = offer
    const { wording = itemOf, raised, told = versionOf(record) } = offer
    const text = textOf(record)
    const put = (shown: string, as: string): boolean => {
      const fits = this.addLine(heading, wording(record, this.#context, shown), record)
      if (fits) this.#items.set(record.id, { id: record.id, words, told: as, raised })
      return fits
    }
    const [cost, size] = [countTokens(text), Math.min(most, part)]
    if (cost <= most && put(text, told)) return
    if (cost > size) put(excerpt(text, size, words), offer.told ?? partOf(record, words))
  }

  /** Lines stand under their headings, by default in the order in which they were offered. */
  finish(order: (a: Line, b: Line) => number = () => 0): Note {
    const sections = Map.groupBy(this.#lines.toSorted(order), (line) => line.heading)
    const lines = [...sections].flatMap(([heading, under]) => [heading, ...under.map(({ text }) => text)])
    return { text: frame([this.#lead, ...lines].filter(Boolean).join('\n')), items: [...this.#items.values()] }
  }
}
