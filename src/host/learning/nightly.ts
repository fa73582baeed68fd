import { type Message, sampleOf } from '../../core/learning/batches.ts'
import { oldestFirst } from '../../core/records/schema.ts'
import { DAY, HOUR, iso, localDay, MINUTE, startOfDay, zoneOffset } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { Model } from '../dsh-port.ts'
import type { Job } from '../jobs/jobs.ts'
import type { Backlog } from './backlog.ts'

/** The first moment after `time` at which the user's clock shows `clock`. */
function nextAt(clock: string, time: number, zone: string): number {
  const [hours = 0, minutes = 0] = clock.split(':').map(Number)
  for (let day = Date.parse(localDay(time, zone)); ; day += DAY) {
    const midnight = startOfDay(iso(day).slice(0, 10), zone)
    const plain = midnight + hours * HOUR + minutes * MINUTE
    const at = plain + zoneOffset(midnight, zone) - zoneOffset(plain, zone)
    if (at > time) return at
  }
}

interface Needs extends Uses<'store' | 'preferences' | 'cards'> {
  backlog: Backlog
}

/** Turns each day's talk into one more batch at bedtime, or as soon after as DSH is running. */
export class Nightly extends Part<Needs> implements Job {
  readonly name = 'nightly diary'
  readonly trouble: Job['trouble'] = ['没能安排今晚的日记', "Tonight's diary could not be queued"]
  readonly isShared = true

  /** The day's talk is listed even while the nightly diary is off, since it may be switched on before bedtime. */
  add(messages: Message[], model: Model | undefined): void {
    for (const { id, card, at } of messages)
      this.needs.store.db.run(
        'REPLACE INTO heard VALUES (?, ?, ?, ?)',
        id,
        card,
        Date.parse(at),
        JSON.stringify(model ?? null),
      )
  }

  isDue(): boolean {
    return this.#bedtime <= Date.now()
  }

  work(): void {
    const { store, preferences } = this.needs
    const bedtime = this.#bedtime
    store.db.transaction(() => {
      if (preferences.settings.nightlyDiary) this.#queue(bedtime)
      store.db.run('DELETE FROM heard WHERE at < ?', bedtime)
    })
  }

  get #bedtime(): number {
    const { settings, moment } = this.needs.preferences
    const earliest = this.needs.store.db.one<{ at: number | null }>('SELECT min(at) AS at FROM heard')?.at
    return earliest ? nextAt(settings.nightlyTime, earliest, moment.zone) : Number.POSITIVE_INFINITY
  }

  #queue(bedtime: number): void {
    const { store, cards, backlog } = this.needs
    const sql = 'SELECT message, card, model FROM heard WHERE at < ? ORDER BY at'
    const heard = store.db.all<{ message: string; card: string; model: string }>(sql, bedtime)
    for (const [card, rows] of Map.groupBy(heard, (row) => row.card)) {
      const messages = sampleOf(rows.flatMap((row) => store.find('message', row.message) ?? []).sort(oldestFirst))
      if (cards.find(card)?.diary && messages.length > 0)
        backlog.add('night', messages, JSON.parse(rows.at(-1)?.model ?? 'null'))
    }
  }
}
