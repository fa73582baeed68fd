import { DAY, localDay, startOfDay } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { BatchKind } from './backlog.ts'

export interface CallTotals {
  calls: number
  tokens: number
  failures: number
  /** Memories and diary entries that were written. */
  kept: number
  /** What the model offered and the checks turned down. */
  dropped: number
}

const KEPT = 30 * DAY
const FAILURES_SHOWN = 5

/** The log of reflection's model calls, which the daily cap is counted from. */
export class Calls extends Part<Uses<'db' | 'preferences'>> {
  /** Logged before it is made, so that a call that DSH dies in still counts. */
  begin(kind: BatchKind): number {
    const { db } = this.needs
    return db.transaction(() => {
      db.run('DELETE FROM calls WHERE at < ?', Date.now() - KEPT)
      return Number(db.run('INSERT INTO calls (at, kind) VALUES (?, ?)', Date.now(), kind).lastInsertRowid)
    })
  }

  end(id: number, { tokens = 0, kept = 0, dropped = 0 }: Partial<CallTotals>, failure: string | null = null): void {
    const sql = 'UPDATE calls SET tokens = ?, kept = ?, dropped = ?, failure = ? WHERE id = ?'
    this.needs.db.run(sql, tokens, kept, dropped, failure, id)
  }

  /** How much of today's limit is used, from 0 to 1. The calls for old messages were accepted by number, so are outside it. */
  get used(): number {
    const sql = "SELECT count(*) AS n FROM calls WHERE at BETWEEN ? AND ? AND kind != 'old'"
    const made = this.needs.db.one<{ n: number }>(sql, this.#midnight, Date.now())?.n ?? 0
    const { dailyCalls } = this.needs.preferences.settings
    return made >= dailyCalls ? 1 : made / dailyCalls
  }

  get latestFailures(): { at: number; reason: string }[] {
    const sql = 'SELECT at, failure AS reason FROM calls WHERE failure IS NOT NULL ORDER BY id DESC LIMIT ?'
    return this.needs.db.all(sql, FAILURES_SHOWN)
  }

  totals(): Record<'today' | 'month', CallTotals> {
    const sql = `
      SELECT count(*) AS calls, total(tokens) AS tokens, count(failure) AS failures, total(kept) AS kept,
        total(dropped) AS dropped
      FROM calls WHERE at BETWEEN ? AND ?`
    const since = (time: number): CallTotals => this.needs.db.one(sql, time, Date.now()) as CallTotals
    return { today: since(this.#midnight), month: since(Date.now() - KEPT) }
  }

  get #midnight(): number {
    const { now, zone } = this.needs.preferences.moment
    return startOfDay(localDay(now, zone), zone)
  }
}
