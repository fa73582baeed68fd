import { dayOf, type Memory, oldestFirst } from '../records/schema.ts'
import { addDays, daysBetween, localDay, localTime, type Moment } from '../time.ts'
import { nextOccurrence } from './occurrences.ts'
import type { Shelf } from './shelf.ts'

/** The most pressing first. `now` is today, once the memory's `time` has come. */
const STAGES = ['now', 'today', 'past', 'near'] as const
export type Stage = (typeof STAGES)[number]

export interface AgendaItem {
  memory: Memory
  /** The day of this occurrence. */
  day: string
  stage: Stage
}

/** What was known beforehand is `awaited` for longer, so that it can still be asked about after weeks away. */
const DAYS = { near: 3, past: 7, awaited: 30 }

function stageOf({ time }: Memory, day: string, today: string, clock: string): Stage {
  if (day !== today) return day < today ? 'past' : 'near'
  return time && time <= clock ? 'now' : 'today'
}

/** What has just passed, is due, or comes within `daysAhead`, however faded, the most pressing first. */
export function agenda(shelf: Shelf, { now, zone }: Moment, daysAhead = DAYS.near): AgendaItem[] {
  const [today, clock] = [localDay(now, zone), localTime(now, zone)]
  const [first, lately, last] = [addDays(today, -DAYS.awaited), addDays(today, -DAYS.past), addDays(today, daysAhead)]
  const items: AgendaItem[] = []
  for (const memory of shelf.dated) {
    let day = nextOccurrence(memory, first)
    if (day && day < lately && dayOf(memory, zone) > day) day = nextOccurrence(memory, lately)
    // A story's dates are not on the real calendar.
    if (day && day <= last && !memory.story && shelf.shows('believed', memory))
      items.push({ memory, day, stage: stageOf(memory, day, today, clock) })
  }
  const distance = ({ day }: AgendaItem): number => Math.abs(daysBetween(today, day))
  return items.sort(
    (a, b) =>
      STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage) ||
      distance(a) - distance(b) ||
      (a.memory.time ?? '').localeCompare(b.memory.time ?? '') ||
      oldestFirst(a.memory, b.memory),
  )
}

/** An item is raised once for each of these. A reminder that is moved to a later hour is a new one. */
export const occasionOf = ({ memory, day, stage }: AgendaItem): string =>
  `${day} ${stage === 'now' ? memory.time : stage}`
