import type { Shelf } from '../../core/memory/shelf.ts'
import { HOUR, iso, MINUTE } from '../../core/time.ts'
import type { Host } from '../host.ts'

/** One line about a waiting inbox, when the diary has been idle and the last nudge is long enough ago. */
export function dueNudge({ settings, db, t, moment: { now } }: Host, shelf: Shelf): string | undefined {
  if (!settings.nudge || !settings.tools) return undefined
  const waiting = shelf.live('note').filter((note) => note.type === 'inbox' && !note.done).length
  if (waiting === 0 || now - (db.state<number>('nudged') ?? 0) < settings.nudgeGapMinutes * MINUTE) return undefined
  const idleSince = iso(now - settings.nudgeIdleHours * HOUR)
  if (shelf.live('diary').some((entry) => entry.at > idleSince)) return undefined
  return t(
    `收件箱里有 ${waiting} 条便签还没整理，得空时用 persona_desk 看看。`,
    `${waiting} notes wait in the inbox; sort them with persona_desk when there is a moment.`,
  )
}
