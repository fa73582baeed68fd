import type { Shelf } from '../memory/shelf.ts'
import { dayOf } from '../records/schema.ts'

export type DayCounts = Record<'diary' | 'memory' | 'message', number>

/** For each local day on which anything happened, how much. */
export function activityOf(shelf: Shelf, zone: string): Record<string, DayCounts> {
  const days: Record<string, DayCounts> = {}
  for (const kind of ['diary', 'memory', 'message'] as const) {
    for (const record of shelf.seenBy('user', kind)) {
      const day = dayOf(record, zone)
      days[day] ??= { diary: 0, memory: 0, message: 0 }
      days[day][kind]++
    }
  }
  return days
}
