import { DAY, localDay, startOfDay } from '../../core/time.ts'
import type { Host } from '../host.ts'
import type { BatchKind, CallTotals, LearningReply } from './contract.ts'

const KEPT = 30 * DAY
const FAILURES_SHOWN = 5

/** The log of reflection's model calls, which the daily cap is counted from. */
export class Calls {
  readonly #host: Host

  constructor(host: Host) {
    this.#host = host
  }

  /** Logged before it is made, so that a call that DSH dies in still counts. */
  begin(kind: BatchKind): number {
    const { db } = this.#host
    return db.transaction(() => {
      db.run('DELETE FROM calls WHERE at < ?', Date.now() - KEPT)
      return Number(db.run('INSERT INTO calls (at, kind) VALUES (?, ?)', Date.now(), kind).lastInsertRowid)
    })
  }

  end(id: number, { tokens = 0, kept = 0, dropped = 0 }: Partial<CallTotals>, failure: string | null = null): void {
    const sql = 'UPDATE calls SET tokens = ?, kept = ?, dropped = ?, failure = ? WHERE id = ?'
    this.#host.db.run(sql, tokens, kept, dropped, failure, id)
  }

  /** The calls for old messages were accepted by number, so they are outside the cap. */
  get isCapped(): boolean {
    const { db, settings } = this.#host
    const made = db.one<{ n: number }>(
      "SELECT count(*) AS n FROM calls WHERE at >= ? AND kind != 'old'",
      this.#midnight,
    )
    return (made?.n ?? 0) >= settings.dailyCalls
  }

  get latestFailures(): LearningReply['failures'] {
    const sql = 'SELECT at, failure AS reason FROM calls WHERE failure IS NOT NULL ORDER BY id DESC LIMIT ?'
    return this.#host.db.all(sql, FAILURES_SHOWN)
  }

  totals(): Pick<LearningReply, 'today' | 'month'> {
    const sql = `
      SELECT count(*) AS calls, total(tokens) AS tokens, count(failure) AS failures, total(kept) AS kept,
        total(dropped) AS dropped
      FROM calls WHERE at >= ?`
    const since = (time: number): CallTotals => this.#host.db.one(sql, time) as CallTotals
    return { today: since(this.#midnight), month: since(Date.now() - KEPT) }
  }

  get #midnight(): number {
    const { now, zone } = this.#host.moment
    return startOfDay(localDay(now, zone), zone)
  }
}
