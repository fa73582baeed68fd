import { fits, type Message, sizeOf } from '../../core/learning/batches.ts'
import { dayOf, type Memory, type Stored } from '../../core/records/schema.ts'
import { HOUR, MINUTE } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { Model } from '../dsh-port.ts'
import { backOff } from '../jobs/jobs.ts'

/** Why a call is made: after a chat, for the nightly diary, to read old messages, or to give memories cues. */
export type BatchKind = 'live' | 'night' | 'old' | 'cues'

/** The messages of one model call. Deleting its row is the cursor, and commits together with the results. */
export interface Batch {
  id: number
  kind: BatchKind
  card: string
  day: string
  /** JSON: the conversation's model, or null. */
  model: string
  /** JSON: their ids or, for cues, those of the memories. */
  messages: string
  size: number
  /** How often in a row the model could not be reached. */
  errors: number
  /** How often it failed through a fault of its own. */
  strikes: number
}

interface Count {
  waiting: number
  /** Of those, how many have failed before. */
  failing: number
  setAside: number
  /** The earliest day that waits. */
  day: string | null
}

const WAIT = { urgent: 15_000, quiet: 2 * MINUTE }
/** A conversation that never goes quiet is read when this many messages are unread. */
const MUCH_UNREAD = 40
const MOST_STRIKES = 4
const LONGEST_RETRY = 6 * HOUR

/** What reflection has yet to read. */
export class Backlog extends Part<Uses<'db' | 'preferences'>> {
  /** Adds a turn to its conversation's open batch, and decides when that is read. */
  addTurn(messages: [Message, ...Message[]], model: Model | undefined, isPressing: boolean): void {
    const [{ db }, { moment }] = [this.needs, this.needs.preferences]
    const [first] = messages
    const open = db.one<Batch>(
      "SELECT * FROM batches WHERE kind = 'live' AND card = ? AND thread = ? AND day = ? AND NOT sealed",
      first.card,
      first.thread,
      dayOf(first, moment.zone),
    )
    const held: string[] = open ? JSON.parse(open.messages) : []
    const joins = open && fits(held.length + messages.length, open.size + sizeOf(messages))
    if (open && !joins) db.run('UPDATE batches SET sealed = 1, due = 0 WHERE id = ?', open.id)
    const ids = [...(joins ? held : []), ...messages.map(({ id }) => id)]
    const isUrgent = isPressing || ids.length >= MUCH_UNREAD
    db.run(
      `UPDATE batches SET messages = ?, size = ?, model = ?, due = iif(urgent, due, ?), urgent = urgent OR ? WHERE id = ?`,
      JSON.stringify(ids),
      (joins ? open.size : 0) + sizeOf(messages),
      JSON.stringify(model ?? null),
      moment.now + (isUrgent ? WAIT.urgent : WAIT.quiet),
      Number(isUrgent),
      joins ? open.id : this.add('live', messages),
    )
    this.markBatched(messages)
  }

  /** A batch that is due at once. Returns its id. */
  add(kind: BatchKind, messages: (Message | Memory)[], model?: Model): number {
    const [{ db }, { moment }] = [this.needs, this.needs.preferences]
    // The middle one, since a night's batch may run past midnight.
    const middle = messages[messages.length >> 1] as Message
    const [{ card, thread }, day] = [middle, dayOf(middle, moment.zone)]
    const ids = JSON.stringify(messages.map(({ id }) => id))
    if (kind === 'old' || kind === 'cues') this.markBatched(messages)
    const sql =
      'INSERT INTO batches (kind, card, thread, day, model, messages, size, due) VALUES (?, ?, ?, ?, ?, ?, 0, 0)'
    return Number(db.run(sql, kind, card, thread, day, JSON.stringify(model ?? null), ids).lastInsertRowid)
  }

  /** Whether reflection has read a message or is going to. */
  has(message: string): boolean {
    return this.needs.db.one('SELECT 1 FROM batched WHERE message = ?', message) !== undefined
  }

  /** The ids of those that `has` is true of. */
  among(records: { id: string }[]): Set<string> {
    const sql = 'SELECT message FROM batched WHERE message IN (SELECT value FROM json_each(?))'
    const rows = this.needs.db.all<{ message: string }>(sql, JSON.stringify(records.map(({ id }) => id)))
    return new Set(rows.map(({ message }) => message))
  }

  isWaiting(kind: BatchKind, card: string): boolean {
    const sql = 'SELECT 1 FROM batches WHERE kind = ? AND card = ? AND strikes < ?'
    return this.needs.db.one(sql, kind, card, MOST_STRIKES) !== undefined
  }

  /** The messages of a card's batches that have failed through a fault of their own. */
  suspects(card: string): Set<string> {
    const sql = 'SELECT value FROM batches, json_each(messages) WHERE card = ? AND strikes > 0'
    return new Set(this.needs.db.all<{ value: string }>(sql, card).map(({ value }) => value))
  }

  /** The next batch of each kind, card and model: fresh talk first, then oldest first, with those that failed behind. */
  ready(kinds: BatchKind[]): Pick<Batch, 'id' | 'kind' | 'card' | 'model'>[] {
    return this.needs.db.all(
      `SELECT min(printf('%03d %s %09d', errors + strikes, day, id)) AS turn, id, kind, card, model
       FROM batches WHERE kind IN (SELECT value FROM json_each(?)) AND strikes < ?
         -- A wait longer than any that we set comes from a clock that has since been put back.
         AND due - ? NOT BETWEEN 1 AND ${WAIT.quiet} AND retry - ? NOT BETWEEN 1 AND ${LONGEST_RETRY}
       GROUP BY kind, card, model ORDER BY kind = 'cues', kind = 'old', turn`,
      JSON.stringify(kinds),
      MOST_STRIKES,
      Date.now(),
      Date.now(),
    )
  }

  /** Closes a batch to later turns, and returns it. */
  seal(id: number): Batch | undefined {
    this.needs.db.run('UPDATE batches SET sealed = 1 WHERE id = ?', id)
    return this.needs.db.one('SELECT * FROM batches WHERE id = ?', id)
  }

  /** Leaves `later` to a batch of its own. */
  split({ id, kind, model }: Batch, kept: Message[], later: Message[]): void {
    const { db } = this.needs
    db.transaction(() => {
      const ids = JSON.stringify(kept.map((message) => message.id))
      if (db.run('UPDATE batches SET messages = ? WHERE id = ?', ids, id).changes > 0)
        this.seal(this.add(kind, later, JSON.parse(model)))
    })
  }

  /** False if it was cancelled meanwhile. */
  finish(id: number): boolean {
    return this.needs.db.run('DELETE FROM batches WHERE id = ?', id).changes > 0
  }

  postpone({ id, errors, strikes }: Batch): void {
    const sql = 'UPDATE batches SET errors = ?, strikes = ?, retry = ? WHERE id = ?'
    this.needs.db.run(sql, errors, strikes, Date.now() + backOff(errors + strikes, LONGEST_RETRY), id)
  }

  /** A model answered, or DSH has started anew, so what waited on an outage need wait no longer. */
  wake(): void {
    this.needs.db.run('UPDATE batches SET errors = 0, retry = 0 WHERE errors > 0')
  }

  /** The user asks for another try at everything. */
  retryAll(): void {
    this.needs.db.run('UPDATE batches SET errors = 0, strikes = 0, retry = 0, due = 0')
  }

  /** Unread old messages go back to waiting for the user's word. */
  cancelOld(): void {
    const { db } = this.needs
    db.run("DELETE FROM batched WHERE message IN (SELECT value FROM batches, json_each(messages) WHERE kind = 'old')")
    db.run("DELETE FROM batches WHERE kind = 'old'")
  }

  dropErased(changed: Stored[]): void {
    const ids = changed.filter(({ kind }) => kind === 'erased').map(({ id }) => id)
    if (ids.length > 0)
      this.needs.db.run('DELETE FROM batches WHERE card IN (SELECT value FROM json_each(?))', JSON.stringify(ids))
  }

  count(kinds: BatchKind[] = ['live', 'night', 'old']): Count {
    const sql = `
      SELECT total(strikes < ${MOST_STRIKES}) AS waiting, total(strikes < ${MOST_STRIKES} AND errors + strikes > 0) AS failing,
        total(strikes >= ${MOST_STRIKES}) AS setAside, min(iif(strikes < ${MOST_STRIKES}, day, NULL)) AS day
      FROM batches WHERE kind IN (SELECT value FROM json_each(?))`
    return this.needs.db.one(sql, JSON.stringify(kinds)) as Count
  }

  markBatched(messages: { id: string }[]): void {
    for (const { id } of messages) this.needs.db.run('INSERT OR IGNORE INTO batched VALUES (?)', id)
  }
}
