// When the character may write without having been written to.
import { HOUR, localDay, localTime, type Moment } from '../time.ts'
import { type AgendaItem, occasionOf } from './agenda.ts'

const APART = 3 * HOUR
const MOST_A_DAY = 3
const AWAKE = { from: '08:00', until: '22:00' }
/** A reminder later than this is no longer what was asked for, and waits like any other item. */
const LATEST = HOUR

/** One time that it spoke first. */
export interface FirstWord {
  turn: string
  at: number
  /** The agenda items that it was about, by `keyOf`. */
  about: string[]
  wasAsked: boolean
  /** The user's latest turn at that time. */
  after: string
}

export interface Situation extends Moment {
  /** The agenda's items that have not been raised. */
  items: AgendaItem[]
  /** The user has just come to DSH's page. */
  hasArrived: boolean
  /** The latest turn that the user began with this card. */
  last: { id: string; at: number }
  /** Oldest first. */
  earlier: FirstWord[]
}

const keyOf = (item: AgendaItem): string => `${item.memory.id} ${occasionOf(item)}`

function isOnTime({ stage, memory }: AgendaItem, { now, zone }: Moment): boolean {
  const isSameDay = localDay(now - LATEST, zone) === localDay(now, zone)
  return stage === 'now' && (memory.time ?? '') >= (isSameDay ? localTime(now - LATEST, zone) : '')
}

function isWelcome({ now, zone, hasArrived, last, earlier }: Situation): boolean {
  const clock = localTime(now, zone)
  const today = earlier.filter(({ at, wasAsked }) => !wasAsked && localDay(at, zone) === localDay(now, zone))
  const isAnswered = earlier.at(-1)?.after !== last.id
  const isAwake = clock >= AWAKE.from && clock < AWAKE.until
  return hasArrived && now - last.at >= APART && isAwake && isAnswered && today.length < MOST_A_DAY
}

/** What it would speak about now, if it may. */
export function reasonToSpeak(situation: Situation): Omit<FirstWord, 'turn'> | undefined {
  const { now: at, last, earlier } = situation
  const spoken = new Set(earlier.flatMap(({ about }) => about))
  const items = situation.items.filter((item) => !spoken.has(keyOf(item)))
  const asked = items.filter((item) => isOnTime(item, situation))
  // A reminder is no reason before its hour, nor after its day.
  const waiting = items.filter(({ memory, stage }) => !memory.time || stage === 'now')
  const about = asked.length > 0 ? asked : isWelcome(situation) ? waiting : []
  return about.length > 0 ? { at, about: about.map(keyOf), wasAsked: asked.length > 0, after: last.id } : undefined
}
