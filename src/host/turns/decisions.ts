import { FIRST_WORD, messageId } from '../../core/ids.ts'
import { optOutIn } from '../../core/privacy/opt-out.ts'
import type { Card } from '../../core/records/schema.ts'
import { Part, type Uses } from '../base.ts'

/** Why a turn is not kept. */
export type Unkept = 'incognito' | 'off-the-record' | 'forgetting' | 'taken-back' | 'learning-off' | 'unmaskable'

/** What is settled about a turn as it begins. Capture, tools and the reading of old conversations all go by it. */
export interface Decision {
  /** DSH's id for the user's first message in the turn. */
  id: string
  conversation: string
  /** Its number there. */
  number: number
  /** When it began; 0 for the turns of older versions. */
  at: number
  /** The card that it began with, whatever is switched meanwhile. */
  card: string
  /** Its story. Null for a card without a voice, and for the turns of older versions. */
  line: string | null
  unkept: Unkept | null
  /** Until its words are stored: the process that it runs in. */
  owedBy: number | null
}

export function decide(
  conversation: string,
  asked: { id: string; text: string; number: number; line: string | null },
  card: Card,
  incognito: boolean,
): Decision {
  const decision = {
    id: asked.id,
    conversation,
    number: asked.number,
    at: Date.now(),
    card: card.id,
    line: asked.line,
    owedBy: process.pid,
  }
  if (incognito) return { ...decision, unkept: 'incognito' }
  if (optOutIn(asked.text)) return { ...decision, unkept: 'off-the-record' }
  return { ...decision, unkept: card.learning ? null : 'learning-off' }
}

/** The user asked for these; the others are circumstances, which they may later overrule by reading the conversation in. */
export const isRefused = (decision: Decision | undefined): boolean =>
  ![undefined, null, 'learning-off', 'unmaskable'].includes(decision?.unkept)

const BY_USER = `id NOT LIKE '${FIRST_WORD}%'`
const SELECT = 'SELECT id, conversation, number, at, card, line, unkept, owed_by AS owedBy FROM turns'

/** The decision of every turn that had a card, in the order in which they began. It holds no text. */
export class Decisions extends Part<Uses<'db'>> {
  /** A request never waits on the disk, and a full one must not lose a decision. */
  readonly #unsaved = new Map<string, Decision>()
  /** The latest turn that this process ran in each conversation. */
  readonly #ranHere = new Map<string, string>()

  get(id: string): Decision | undefined {
    return this.#unsaved.get(id) ?? this.#select('WHERE id = ?', id)[0]
  }

  /** It counts at once, and is stored by the next `save`. */
  set(decision: Decision): void {
    if (decision.owedBy === process.pid && !this.get(decision.id)) this.#ranHere.set(decision.conversation, decision.id)
    this.#unsaved.set(decision.id, decision)
  }

  ranHere({ conversation, id }: Decision): boolean {
    return this.#ranHere.get(conversation) === id
  }

  /** A change after a turn has begun can only make it stricter. */
  refuse(id: string, unkept: Unkept): void {
    const decision = this.get(id)
    if (decision && decision.unkept !== 'incognito' && (unkept === 'incognito' || !isRefused(decision)))
      this.set({ ...decision, unkept })
  }

  /** The turn that asks for another story is the first of it. */
  move(id: string, line: string): void {
    const decision = this.get(id)
    if (decision) this.set({ ...decision, line })
  }

  /** `settled` is a turn that is no longer owed, once the transaction around this call commits. */
  save(settled?: string): void {
    const sql = `
      INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (id) DO UPDATE SET unkept = excluded.unkept, owed_by = excluded.owed_by, line = excluded.line`
    if (this.#unsaved.size === 0 && !settled) return
    this.needs.db.transaction(() => {
      for (const { id, conversation, number, card, unkept, owedBy, at, line } of this.#unsaved.values())
        this.needs.db.run(sql, id, conversation, number, card, unkept, owedBy, at, line)
      if (settled) this.needs.db.run('UPDATE turns SET owed_by = NULL WHERE id = ?', settled)
      this.needs.db.afterCommit(() => this.#unsaved.clear())
    })
  }

  /** Oldest first. */
  owed(): Decision[] {
    const all = [...this.#select('WHERE owed_by ORDER BY seq'), ...this.#unsaved.values()]
    return [...new Map(all.map((decision) => [decision.id, decision])).values()].filter(({ owedBy }) => owedBy)
  }

  /** The user's turn before this one in its conversation. Both must have been saved. */
  before({ id, conversation }: Decision): Decision | undefined {
    const where = `WHERE conversation = ? AND ${BY_USER} AND seq < (SELECT seq FROM turns WHERE id = ?) ORDER BY seq DESC LIMIT 1`
    return this.#select(where, conversation, id)[0]
  }

  latestIn(conversation: string): Decision | undefined {
    return this.#select('WHERE conversation = ? ORDER BY seq DESC LIMIT 1', conversation)[0]
  }

  /** The latest turn that the user began with a card. */
  latestWith(card: string): Decision | undefined {
    return this.#select(`WHERE card = ? AND ${BY_USER} ORDER BY seq DESC LIMIT 1`, card)[0]
  }

  /** The latest first. */
  conversationsWith(card: string): string[] {
    const sql = 'SELECT conversation FROM turns WHERE card = ? GROUP BY conversation ORDER BY max(seq) DESC'
    return this.needs.db.all<{ conversation: string }>(sql, card).map(({ conversation }) => conversation)
  }

  /** Oldest first, with any among `others`. */
  unkeptIn(conversation: string, others: string[] = []): Decision[] {
    const where =
      'WHERE unkept IS NOT NULL AND (conversation = ? OR id IN (SELECT value FROM json_each(?))) ORDER BY seq'
    const unsaved = [...this.#unsaved.values()].filter((turn) => turn.unkept && turn.conversation === conversation)
    return [
      ...new Map(
        [...this.#select(where, conversation, JSON.stringify(others)), ...unsaved].map((turn) => [turn.id, turn]),
      ).values(),
    ]
  }

  /** Whether a conversation was ever incognito, or it or a turn was refused in the store that we took over from. */
  isBarred(id: string): boolean {
    return this.needs.db.one('SELECT 1 FROM ever_incognito WHERE conversation = ?', id) !== undefined
  }

  bar(ids: string[]): void {
    this.needs.db.run('INSERT OR IGNORE INTO ever_incognito SELECT value FROM json_each(?)', JSON.stringify(ids))
  }

  /** For exports and backups: DSH's logs outlive a store, and don't say what was refused. */
  refused(): string[] {
    const barred = this.needs.db.all<{ id: string }>('SELECT conversation AS id FROM ever_incognito')
    const turns = this.#select("WHERE unkept != 'incognito'").filter(isRefused)
    return [...barred, ...turns].map(({ id }) => id)
  }

  /** The ids of a card's latest messages, newest first. */
  latestSaid(card: string): string[] {
    return this.#select('WHERE card = ? AND unkept IS NULL ORDER BY seq DESC LIMIT 50', card).flatMap(({ id }) => [
      messageId(card, id, 'assistant'),
      messageId(card, id, 'user'),
    ])
  }

  #select(where: string, ...values: string[]): Decision[] {
    return this.needs.db.all<Decision>(`${SELECT} ${where}`, ...values)
  }
}
