import { dayOf, type Memory, oldestFirst } from '../records/schema.ts'
import { addDays, daysBetween, localDay, localTime, type Moment } from '../time.ts'
import { nextOccurrence } from './occurrences.ts'
import type { Shelf } from './shelf.ts'

/** The most pressing first. `now` is today, once the memory's `time` has come. */
const STAGES = ['now', 'today', 'past', 'near'] as const
export type Stage = (typeof STAGES)[number]

export interface Occurrence {
  memory: Memory
  day: string
}

export interface AgendaItem extends Occurrence {
  stage: Stage
}

/** What was known beforehand is `awaited` for longer, so that it can still be asked about after weeks away. */
const DAYS = { near: 3, past: 7, awaited: 30 }

function stageOf({ time }: Memory, day: string, today: string, clock: string): Stage {
  if (day !== today) return day < today ? 'past' : 'near'
  return time && time <= clock ? 'now' : 'today'
}

/** A story's dates are not on the real calendar. */
const fallsDue = (memory: Memory, shelf: Shelf): boolean => !memory.story && shelf.shows('believed', memory)

const bySchedule = (a: Occurrence, b: Occurrence): number =>
  (a.day + (a.memory.time ?? '')).localeCompare(b.day + (b.memory.time ?? '')) || oldestFirst(a.memory, b.memory)

/** Each date's next occurrence from today on, the soonest first. */
export function comingUp(shelf: Shelf, { now, zone }: Moment): Occurrence[] {
  const today = localDay(now, zone)
  return [...shelf.dated]
    .flatMap((memory) => {
      const day = nextOccurrence(memory, today)
      return day && fallsDue(memory, shelf) ? { memory, day } : []
    })
    .sort(bySchedule)
}

/** What has just passed, is due, or comes within `daysAhead`, however faded, the most pressing first. */
export function agenda(shelf: Shelf, { now, zone }: Moment, daysAhead = DAYS.near): AgendaItem[] {
  const [today, clock] = [localDay(now, zone), localTime(now, zone)]
  const [first, lately, last] = [addDays(today, -DAYS.awaited), addDays(today, -DAYS.past), addDays(today, daysAhead)]
  const items: AgendaItem[] = []
  for (const memory of shelf.dated) {
    let day = nextOccurrence(memory, first)
    if (day && day < lately && dayOf(memory, zone) > day) day = nextOccurrence(memory, lately)
    if (day && day <= last && fallsDue(memory, shelf))
      items.push({ memory, day, stage: stageOf(memory, day, today, clock) })
  }
  const distance = ({ day }: AgendaItem): number => Math.abs(daysBetween(today, day))
  return items.sort(
    (a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) || distance(a) - distance(b) || bySchedule(a, b),
  )
}

/** An item is raised once for each of these. A reminder that is moved to a later hour is a new one. */
export const occasionOf = ({ memory, day, stage }: AgendaItem): string =>
  `${day} ${stage === 'now' ? memory.time : stage}`
