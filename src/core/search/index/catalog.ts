import { equal } from '../../equal.ts'
import { type Rec, rulesOf } from '../../records/schema.ts'
import { DAY } from '../../time.ts'
import { fold } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { withRoom } from './columns.ts'
import { Counter, searchedText } from './counter.ts'
import { Lexicon } from './lexicon.ts'
import { Names } from './names.ts'
import { Origins } from './origins.ts'
import { ASKED, MOST_IMPACT, type Overflow, Postings } from './postings.ts'
import { Sittings } from './sittings.ts'
import { Speakers } from './speakers.ts'

/** A record's traits, as bits. A removed record has none. */
const LIVE = 1
export const TURN = 2
export const DISTILLED = 4
export const ASKS = 8
export const OF_ONESELF = 16
export const TELLS_WHEN = 32

const TIME_WORDS =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) (?:night|week|month|year|summer|winter|spring|fall)|weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day|years|months|weeks|20\d\d)\b|[昨今明前后去][天晚年]|[上下这]个?(?:周|月|星期)|\d[月号日年]|[天周月年]前/i
const FIRST_PERSON = /\b(?:I|[Mm]y|[Ww]e|[Oo]ur)\b|我/

/** An entity of more memories than this, such as the user, links nothing in particular. */
export const MOST_LINKED = 40

export const dayNumber = (time: number): number => Math.floor(time / DAY)

export const entitiesOf = (record: Rec): string[] =>
  record.kind === 'memory' ? record.entities.map((entity) => fold(entity).trim()).filter(Boolean) : []

/** The day that a record is for, where it names one. Unlike `at`, it is the same in every time zone. */
export const namedDay = (record: Rec): string | null =>
  record.kind === 'diary' ? record.day : record.kind === 'memory' ? record.due : null

function labelsOf(record: Rec): (string | number)[] {
  const times = [record.kind !== 'diary' && record.at, namedDay(record)]
  const labels: (string | number)[] = entitiesOf(record)
  for (const time of times) if (time) labels.push(dayNumber(Date.parse(time)))
  return labels
}

/** Whatever decides a record's postings and its place in a thread. */
const filing = (record: Rec): unknown[] => [
  record.kind,
  record.at,
  searchedText(record),
  labelsOf(record),
  record.kind === 'message' && [record.thread, record.order, record.speaker],
]

function traitsOf(record: Rec, text: string, endsInQuestion: boolean): number {
  const traits = LIVE | (TIME_WORDS.test(text) ? TELLS_WHEN : 0)
  if (record.kind === 'memory') return traits | DISTILLED
  if (record.kind !== 'message') return traits
  return traits | TURN | (endsInQuestion ? ASKS : 0) | (FIRST_PERSON.test(text) ? OF_ONESELF : 0)
}

/** The records by slot, with all that is worked out about each when it is put. An edit takes a new slot. */
export class Catalog {
  readonly records: (Rec | undefined)[] = [undefined]
  readonly slots = new Map<string, number>()
  readonly lexicon = new Lexicon()
  readonly postings: Postings
  readonly counter = new Counter(this.lexicon)
  readonly sittings = new Sittings(this.records)
  readonly origins = new Origins(this.records)
  readonly speakers = new Speakers()
  readonly names = new Names()
  traits = new Uint8Array(1)

  constructor(overflow?: Overflow) {
    this.postings = new Postings(overflow)
  }

  put(record: Rec): void {
    const known = this.slots.get(record.id)
    if (known !== undefined && equal(filing(this.records[known] as Rec), filing(record))) {
      this.records[known] = record
      this.origins.set(known, record)
      return
    }
    if (known !== undefined) this.remove(record.id)
    if (!rulesOf(record).searched) return
    const text = searchedText(record)
    const slot = this.records.push(record) - 1
    this.slots.set(record.id, slot)
    this.#post(slot, this.counter.read(text, labelsOf(record)))
    this.sittings.add(slot, record)
    this.origins.set(slot, record)
    this.speakers.count(slot, record, 1)
    for (const name of entitiesOf(record)) this.names.count(name, 1)
    this.traits = withRoom(this.traits, slot + 1)
    this.traits[slot] = traitsOf(record, text, this.counter.endsInQuestion)
  }

  remove(id: string): void {
    const slot = this.slots.get(id)
    if (slot === undefined) return
    const record = this.records[slot] as Rec
    this.sittings.remove(slot, record)
    this.speakers.count(slot, record, -1)
    for (const name of entitiesOf(record)) this.names.count(name, -1)
    this.slots.delete(id)
    this.records[slot] = undefined
    this.traits[slot] = 0
    const isLive = (other: number): boolean => this.traits[other] !== 0
    for (const term of this.counter.read(searchedText(record), labelsOf(record))) this.postings.drop(term, isLive)
  }

  /** BM25's inverse document frequency, for something that `count` records hold. */
  rarity(count: number): number {
    return Math.log(1 + (Math.max(this.slots.size - count, 0) + 0.5) / (count + 0.5)) ** TUNING.rarity
  }

  /** BM25's term frequency, against a fixed usual length so that it never needs working out again. */
  #post(slot: number, terms: Int32Array): void {
    const { saturation, lengthEffect, usualLength } = TUNING
    const damping = saturation * (1 - lengthEffect + (lengthEffect * this.counter.length) / usualLength)
    for (let i = 0; i < terms.length; i++) {
      const term = terms[i] as number
      const count = this.counter.countOf(term)
      const asked = count === 1 && this.counter.wasAsked(i) ? ASKED : 0
      this.postings.add(term, slot, Math.ceil((MOST_IMPACT * count) / (count + damping)) | asked)
    }
  }
}
