import type { Rec } from '../records.ts'
import { DAY, zoneOffset } from '../time.ts'
import { ASKS, type Catalog, dayNumber, namedDay, TELLS_WHEN } from './catalog.ts'
import { withRoom } from './columns.ts'
import type { Span } from './dates.ts'
import { IMPACT_BITS, MOST_IMPACT } from './postings.ts'
import type { Clue, Question } from './question.ts'
import { NONE } from './sittings.ts'
import { TUNING } from './tuning.ts'

/** People tell of a day for some days after it. */
const DAYS_AFTER = 7

/** Scores every record that a question touches. The arrays are reused from one search to the next. */
export class Scores {
  readonly #catalog: Catalog
  /** By slot; 0 for what does not match. */
  of = new Float32Array(0)
  /** By slot: how well its day fits the question's, from 0 to 255. */
  dateFit = new Uint8Array(0)
  #matches = new Int32Array(0)
  #size = 0
  /** By slot: what the clue in hand has given it, valid where its mark is the clue's. */
  #given = new Float32Array(0)
  #marks = new Uint8Array(0)
  #mark = 0
  #sittingScores = new Float32Array(0)
  #sittingCounts = new Float32Array(0)

  constructor(catalog: Catalog) {
    this.#catalog = catalog
  }

  /** The slots that match, in no order, valid until the next call. */
  compute(question: Question, zone: string): Int32Array {
    this.#reset()
    for (const clue of question.clues) if (clue.finds) this.#add(clue)
    this.#addDates(question, zone)
    for (const clue of question.clues) if (!clue.finds) this.#add(clue)
    const matches = this.#matches.subarray(0, this.#size)
    this.#weigh(matches, question)
    return matches
  }

  #reset(): void {
    const size = this.#catalog.records.length
    this.of = withRoom(this.of, size).fill(0)
    this.dateFit = withRoom(this.dateFit, size).fill(0)
    this.#matches = withRoom(this.#matches, size)
    this.#given = withRoom(this.#given, size)
    this.#marks = withRoom(this.#marks, size).fill(0)
    this.#sittingScores = withRoom(this.#sittingScores, this.#catalog.sittings.end).fill(0)
    this.#sittingCounts = withRoom(this.#sittingCounts, this.#catalog.sittings.end)
    this.#size = 0
    this.#mark = 0
  }

  /** A turn is about what the turns around it are about, and most of all an answer about its question. */
  #add({ terms, weight, finds }: Clue): void {
    const { traits, postings, sittings } = this.#catalog
    const { before, after, of: sittingOf } = sittings
    const { answer, next, previous, secondNext, secondPrevious, sittingSaturation } = TUNING
    const counts = this.#sittingCounts
    const met: number[] = []
    this.#mark++
    for (const term of terms) {
      const list = postings.list(term)
      for (let i = 0; i < list.length; i++) {
        const posting = list[i] as number
        const slot = posting >>> IMPACT_BITS
        const trait = traits[slot] as number
        if (trait === 0) continue
        const score = (weight * (posting & MOST_IMPACT)) / MOST_IMPACT
        this.#offer(slot, score, finds)
        const sitting = sittingOf[slot] as number
        if (sitting === NONE) continue
        if ((counts[sitting] as number)++ === 0) met.push(sitting)
        const earlier = before[slot] as number
        const later = after[slot] as number
        this.#offer(later, score * (trait & ASKS ? answer : next), finds)
        this.#offer(after[later] as number, score * secondNext, finds)
        this.#offer(earlier, score * previous, finds)
        this.#offer(before[earlier] as number, score * secondPrevious, finds)
      }
    }
    for (const sitting of met) {
      const count = counts[sitting] as number
      ;(this.#sittingScores[sitting] as number) += (weight * count) / (count + sittingSaturation)
      counts[sitting] = 0
    }
  }

  /** Of all that one clue offers a record, the best counts. */
  #offer(slot: number, offered: number, finds: boolean): void {
    if (slot === NONE) return
    const score = this.of[slot] as number
    if (score === 0) {
      if (!finds) return
      this.#matches[this.#size++] = slot
    }
    const given = this.#marks[slot] === this.#mark ? (this.#given[slot] as number) : 0
    if (offered <= given) return
    this.#marks[slot] = this.#mark
    this.#given[slot] = offered
    this.of[slot] = score + offered - given
  }

  #addDates({ dates, onlyDate }: Question, zone: string): void {
    for (const { spans, relative } of dates) {
      for (const [i, [from, to]] of spans.entries()) {
        const fit = i === 0 ? 1 : 0.9
        this.#addSpan([from, to], fit, onlyDate, zone)
        if (!relative && !onlyDate) this.#addSpan([to, to + DAYS_AFTER], fit * TUNING.afterDate, false, zone)
      }
    }
  }

  #addSpan([from, to]: Span, fit: number, finds: boolean, zone: string): void {
    const { lexicon, postings, records } = this.#catalog
    const holds = (day: number): boolean => day >= from && day < to
    const isInSpan = (record: Rec): boolean => {
      const named = namedDay(record)
      if (named && holds(Date.parse(named) / DAY)) return true
      const at = Date.parse(record.at)
      return record.kind !== 'diary' && holds(dayNumber(at + zoneOffset(at, zone)))
    }
    // Records are filed by the day in UTC, which is the user's day give or take one.
    for (let day = from - 1; day <= to; day++) {
      const term = lexicon.label(day)
      if (postings.count(term) === 0) continue
      const isEdge = day <= from || day >= to - 1
      for (const posting of postings.list(term)) {
        const slot = posting >>> IMPACT_BITS
        const record = records[slot]
        if (!record || ((isEdge || record.kind === 'diary') && !isInSpan(record))) continue
        if (this.of[slot] === 0 && (finds || fit > TUNING.afterDate)) {
          this.#matches[this.#size++] = slot
          this.of[slot] = 1e-6
        }
        this.dateFit[slot] = Math.max(this.dateFit[slot] as number, fit * 255)
      }
    }
  }

  #weigh(matches: Int32Array, { speaker, asksWhen, onlyDate }: Question): void {
    const { traits, worth, sittings, speakers } = this.#catalog
    let bestSitting = Number.MIN_VALUE
    for (let i = 1; i < sittings.end; i++) bestSitting = Math.max(bestSitting, this.#sittingScores[i] as number)
    const dateBase = onlyDate ? this.#catalog.rarity(1) : TUNING.dateBase
    for (let i = 0; i < matches.length; i++) {
      const slot = matches[i] as number
      const sitting = sittings.of[slot] as number
      const fit = (this.dateFit[slot] as number) / 255
      let score = ((this.of[slot] as number) + fit * dateBase) * (1 + fit * TUNING.date) * (worth[slot] as number)
      if (sitting !== NONE) {
        score *= 1 - TUNING.sitting + (TUNING.sitting * (this.#sittingScores[sitting] as number)) / bestSitting
        if (sittings.before[slot] === NONE) score *= TUNING.opener
      }
      if (speaker && speakers.of[slot] !== NONE && speakers.of[slot] !== speaker.number) score /= speaker.weight
      if (asksWhen && (traits[slot] as number) & TELLS_WHEN) score *= TUNING.tellsWhen
      this.of[slot] = score
    }
  }
}
