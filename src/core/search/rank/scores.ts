import { ASKS, type Catalog, DISTILLED, OF_ONESELF, TELLS_WHEN, TURN } from '../index/catalog.ts'
import { withRoom } from '../index/columns.ts'
import { ASKED, IMPACT_BITS, MOST_IMPACT } from '../index/postings.ts'
import { NONE } from '../index/sittings.ts'
import type { Question } from '../query/question.ts'
import { TUNING } from '../tuning.ts'
import type { Clue } from './clues.ts'
import { slotsIn } from './days.ts'

/** A score that only marks a match. */
const BARELY = 1e-6
const FULL_FIT = 255
/** People tell of a day for some days after it, and of a month for a month. */
const DAYS_AFTER = { least: 10, most: 31 }
/** A term is common when more than a few records hold it, and more than this share of them. */
const FEW = 120
const COMMON_SHARE = 0.005
/** A term of more records than this takes long to add, and barely changes their order. */
const WORTH_WAITING = 2000

/** Scores every record that a question touches. The arrays are reused from one search to the next. */
export class Scores {
  readonly #catalog: Catalog
  /** By slot; 0 for what does not match. */
  of = new Float32Array(0)
  /** By slot: how well its day fits the question's, from 0 to 255. */
  #dateFit = new Uint8Array(0)
  #matches = new Int32Array(0)
  #size = 0
  /** By slot: its score before the clue in hand, valid where its mark is the clue's. */
  #before = new Float32Array(0)
  #marks = new Uint8Array(0)
  #mark = 0
  #sittingScores = new Float32Array(0)
  #sittingCounts = new Float32Array(0)

  constructor(catalog: Catalog) {
    this.#catalog = catalog
  }

  /** The slots that match, messages apart from the rest, in no order, valid until the next call. */
  compute(question: Question, zone: string): { turns: Int32Array; others: Int32Array } {
    this.#reset()
    for (const clue of question.clues) if (clue.finds) this.#add(clue, question)
    this.#addDates(question, zone)
    for (const clue of question.clues) if (!clue.finds) this.#add(clue, question)
    const turns = this.#weigh(question)
    return { turns: this.#matches.subarray(0, turns), others: this.#matches.subarray(turns, this.#size) }
  }

  /** The record is from a time that the question asks about. */
  isOfDate(slot: number): boolean {
    return (this.#dateFit[slot] as number) > TUNING.passingDate * FULL_FIT
  }

  #reset(): void {
    const size = this.#catalog.records.length
    this.of = withRoom(this.of, size).fill(0)
    this.#dateFit = withRoom(this.#dateFit, size).fill(0)
    this.#matches = withRoom(this.#matches, size)
    this.#before = withRoom(this.#before, size)
    this.#marks = withRoom(this.#marks, size).fill(0)
    this.#sittingScores = withRoom(this.#sittingScores, this.#catalog.sittings.end).fill(0)
    this.#sittingCounts = withRoom(this.#sittingCounts, this.#catalog.sittings.end)
    this.#size = 0
    this.#mark = 0
  }

  #add(clue: Clue, { readsAround, isAwaited }: Question): void {
    const [term] = clue.terms
    const { postings, slots } = this.#catalog
    if (isAwaited && !clue.finds && postings.count(term as number) > WORTH_WAITING) return
    const isCommon = postings.count(term as number) > Math.max(FEW, slots.size * COMMON_SHARE)
    if ((isCommon || !readsAround) && clue.terms.length === 1) this.#addAlone(postings.list(term as number), clue)
    else this.#addAround(clue)
  }

  /** A common term says little about the turns around it, and it is where the time goes. */
  #addAlone(list: Uint32Array, { weight, finds }: Clue): void {
    const { traits } = this.#catalog
    const scores = this.of
    const matches = this.#matches
    const unit = weight / MOST_IMPACT
    let size = this.#size
    for (let i = 0; i < list.length; i++) {
      const posting = list[i] as number
      const slot = posting >>> IMPACT_BITS
      const score = scores[slot] as number
      if (score === 0) {
        if (!finds || traits[slot] === 0) continue
        matches[size++] = slot
      }
      scores[slot] = score + unit * (posting & MOST_IMPACT)
    }
    this.#size = size
  }

  /** A turn is about what the turns around it are about, and most of all an answer about its question. */
  #addAround({ terms, weight, finds }: Clue): void {
    const { traits, postings, sittings } = this.#catalog
    const { before, after, of: sittingOf } = sittings
    const { asked, answer, reply, next, previous, distant, saturation } = TUNING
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
        const sitting = sittingOf[slot] as number
        this.#offer(slot, posting & ASKED && sitting !== NONE ? score * asked : score, finds)
        if (sitting === NONE) continue
        if ((counts[sitting] as number)++ === 0) met.push(sitting)
        const earlier = before[slot] as number
        const later = after[slot] as number
        const second = after[later] as number
        const third = after[second] as number
        this.#offer(later, score * (posting & ASKED ? answer : trait & ASKS ? reply : next), finds)
        this.#offer(second, score * next, finds)
        this.#offer(third, score * distant, finds)
        this.#offer(after[third] as number, score * distant, finds)
        this.#offer(earlier, score * previous, finds)
        this.#offer(before[earlier] as number, score * distant, finds)
      }
    }
    for (const sitting of met) {
      const count = counts[sitting] as number
      ;(this.#sittingScores[sitting] as number) += (weight * count) / (count + saturation)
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
    if (this.#marks[slot] !== this.#mark) {
      this.#marks[slot] = this.#mark
      this.#before[slot] = score
    }
    this.of[slot] = Math.max(score, (this.#before[slot] as number) + offered)
  }

  #addDates({ dates, onlyDate, datesFind }: Question, zone: string): void {
    const { traits } = this.#catalog
    for (const { spans, relative, past } of dates) {
      const weight = relative && !past && !onlyDate ? TUNING.passingDate : 1
      for (const [i, [from, to]] of spans.entries()) {
        const fit = weight * (i === 0 ? 1 : TUNING.otherYear)
        for (const slot of slotsIn([from, to], zone, this.#catalog)) this.#fit(slot, fit, datesFind && weight === 1)
        if (relative) continue
        const lookBack = Math.min(Math.max(to - from, DAYS_AFTER.least), DAYS_AFTER.most)
        for (const slot of slotsIn([to, to + lookBack], zone, this.#catalog)) {
          if ((traits[slot] as number) & TELLS_WHEN) this.#fit(slot, fit * TUNING.afterDate, datesFind)
        }
      }
    }
  }

  #fit(slot: number, fit: number, finds: boolean): void {
    if (this.of[slot] === 0) {
      if (!finds) return
      this.#matches[this.#size++] = slot
      this.of[slot] = BARELY
    }
    this.#dateFit[slot] = Math.max(this.#dateFit[slot] as number, fit * FULL_FIT)
  }

  /** Multiplies in all that is not about words, and moves the turns to the front. Returns how many they are. */
  #weigh({ speaker, asksWhen, onlyDate }: Question): number {
    const { traits, sittings, speakers } = this.#catalog
    const { of: sittingOf, before } = sittings
    const scores = this.of
    const dateFit = this.#dateFit
    const { date, sitting: sittingShare, distilled, firstPerson, opener, answers, tellsWhen } = TUNING
    const matches = this.#matches
    const sittingScores = this.#sittingScores
    let bestSitting = BARELY
    for (let i = 1; i < sittings.end; i++) bestSitting = Math.max(bestSitting, sittingScores[i] as number)
    const perSitting = sittingShare / bestSitting
    const dateBase = this.#catalog.rarity(1) * (onlyDate ? 1 : TUNING.dateBase)
    let turns = 0
    for (let i = 0, size = this.#size; i < size; i++) {
      const slot = matches[i] as number
      const trait = traits[slot] as number
      const fit = (dateFit[slot] as number) / FULL_FIT
      let score = ((scores[slot] as number) + fit * dateBase) * (1 + fit * date)
      if (trait & DISTILLED) score *= distilled
      if (trait & OF_ONESELF) score *= firstPerson
      if (asksWhen && trait & TELLS_WHEN) score *= tellsWhen
      if (trait & TURN) {
        const earlier = before[slot] as number
        score *= 1 - sittingShare + perSitting * (sittingScores[sittingOf[slot] as number] as number)
        score *= earlier === NONE ? opener : (traits[earlier] as number) & ASKS ? answers : 1
        if (speaker && speakers.of[slot] !== speaker.number) score /= speaker.weight
        matches[i] = matches[turns] as number
        matches[turns++] = slot
      }
      scores[slot] = score
    }
    return turns
  }
}
