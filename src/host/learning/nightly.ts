import { type Message, sampleOf } from '../../core/learning/batches.ts'
import { oldestFirst } from '../../core/records/schema.ts'
import { DAY, HOUR, iso, localDay, MINUTE, startOfDay, zoneOffset } from '../../core/time.ts'
import type { Model } from '../dsh-port.ts'
import type { Host } from '../host.ts'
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

/** Turns each day's talk into one more batch at bedtime, or as soon after as DSH is running. */
export class Nightly {
  readonly #host: Host
  readonly #backlog: Backlog

  constructor(host: Host, backlog: Backlog) {
    this.#host = host
    this.#backlog = backlog
  }

  /** The day's talk is noted even while the nightly diary is off, since it may be switched on before bedtime. */
  note(messages: Message[], model: Model | undefined): void {
    for (const { id, card, at } of messages)
      this.#host.db.run(
        'REPLACE INTO heard VALUES (?, ?, ?, ?)',
        id,
        card,
        Date.parse(at),
        JSON.stringify(model ?? null),
      )
  }

  work(): void {
    const { db, settings, moment } = this.#host
    const earliest = db.one<{ at: number | null }>('SELECT min(at) AS at FROM heard')?.at
    const bedtime = earliest ? nextAt(settings.nightlyTime, earliest, moment.zone) : Number.POSITIVE_INFINITY
    if (bedtime > moment.now) return
    db.transaction(() => {
      if (settings.nightlyDiary) this.#queue(bedtime)
      db.run('DELETE FROM heard WHERE at < ?', bedtime)
    })
  }

  #queue(bedtime: number): void {
    const { db, store, cards } = this.#host
    const sql = 'SELECT message, card, model FROM heard WHERE at < ? ORDER BY at'
    const heard = db.all<{ message: string; card: string; model: string }>(sql, bedtime)
    for (const [card, rows] of Map.groupBy(heard, (row) => row.card)) {
      const messages = sampleOf(rows.flatMap((row) => store.find('message', row.message) ?? []).sort(oldestFirst))
      if (cards.find(card)?.diary && messages.length > 0)
        this.#backlog.add('night', messages, JSON.parse(rows.at(-1)?.model ?? 'null'))
    }
  }
}
