import { type AgendaItem, occasionOf } from '../../core/memory/agenda.ts'
import type { Shelf } from '../../core/memory/shelf.ts'
import type { Note, NoteItem } from '../../core/prompt/note.ts'
import type { ChosenNote } from '../../core/prompt/step.ts'
import { iso } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'

export interface LoggedNote {
  /** The DSH message whose presence in a context means that this note is there too. */
  anchor: string
  conversation: string
  card: string
  turn: number
  kind: ChosenNote['kind'] | 'tool' | 'sticker'
  tokens: number
  /** For a card sent as a note: a hash of its text, to tell when it must be sent again. */
  digest: string
  items: Note['items']
  /** When it was sent, and how far the store had got. */
  at: number
  seq: number
}

interface NewNote extends Omit<LoggedNote, 'at' | 'seq'> {
  seq?: number
  /** What it raised counts only in its own context. */
  incognito?: boolean
}

type Place = Pick<LoggedNote, 'conversation' | 'at'>
type Row = Omit<LoggedNote, 'items'> & { items: string }

const SELECT = `
  SELECT anchor, conversation, card, turn, kind, tokens, digest, at, seq,
    (SELECT json_group_array(json_patch('{}', json_object('id', record, 'words', json(words), 'told', told, 'raised', raised)))
      FROM note_items WHERE note = notes.id) AS items
  FROM notes`

const NOTES_KEPT = 5000

const parse = (row: Row): LoggedNote => ({ ...row, items: JSON.parse(row.items) })

/**
 * What we told the model, by ids and never by text. What a context already holds is worked out from the messages
 * that are really in it, so compaction, forks, restarts and aborted turns need no bookkeeping of their own.
 */
export class NoteLog extends Part<Uses<'db'>> {
  /** A request never waits on the disk. */
  readonly #unsaved: (LoggedNote & NewNote)[] = []
  /** Every step asks for the same notes again, and a portrait has hundreds of items. */
  readonly #read = new Map<number, LoggedNote>()

  /** It counts at once, and is stored by the next `save`. */
  add(note: NewNote): void {
    this.#unsaved.push({ seq: 0, ...note, at: Date.now() })
  }

  save(): void {
    const { db } = this.needs
    db.transaction(() => {
      for (const { anchor, conversation, card, turn, kind, tokens, digest, at, seq, incognito, items } of this
        .#unsaved) {
        const values = [anchor, conversation, card, turn, kind, tokens, digest, at, seq, incognito ? 1 : 0]
        const note = db.run('INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values).lastInsertRowid
        for (const { id, words, told = null, raised = null } of items)
          db.run('INSERT INTO note_items VALUES (?, ?, ?, ?, ?)', note, id, JSON.stringify(words), told, raised)
      }
      db.afterCommit(() => this.#unsaved.splice(0))
    })
  }

  /** Those that no turn on the shelf's branches has raised for this occasion. An incognito one counts only if it is `inContext`. */
  unraised(agenda: AgendaItem[], shelf: Shelf, inContext: LoggedNote[] = []): AgendaItem[] {
    const sql = `
      SELECT record AS id, raised, conversation, at FROM note_items JOIN notes ON notes.id = note
      WHERE record IN (SELECT value FROM json_each(?)) AND raised NOT NULL AND NOT incognito`
    const saved = this.needs.db
      .all<NoteItem & Place>(sql, JSON.stringify(agenda.map(({ memory }) => memory.id)))
      .filter(({ conversation, at }) => shelf.isOnPath({ thread: conversation, at: iso(at) }))
    const atHand = [...inContext, ...this.#unsaved.filter((note) => !note.incognito)].flatMap(({ items }) => items)
    const done = new Set([...saved, ...atHand].flatMap(({ id, raised }) => (raised ? id + raised : [])))
    return agenda.filter((item) => !done.has(item.memory.id + occasionOf(item)))
  }

  /** Oldest first, and without the items' words. */
  inContext(messages: string[]): LoggedNote[] {
    const saved = this.#saved('WHERE anchor IN (SELECT value FROM json_each(?))', JSON.stringify(messages))
    return [...saved, ...this.#unsaved.filter(({ anchor }) => messages.includes(anchor))]
  }

  /** The ids of the records in a conversation's portraits, and in its latest `count` notes. */
  lately(conversation: string, card: string, count: number): string[] {
    const latest = 'SELECT id FROM notes WHERE conversation = ? AND card = ? ORDER BY id DESC LIMIT ?'
    const where = `WHERE conversation = ? AND card = ? AND (kind = 'opening' OR id IN (${latest}))`
    const notes = [
      ...this.#saved(where, conversation, card, conversation, card, count),
      ...this.#unsaved.filter((note) => note.conversation === conversation && note.card === card),
    ]
    return [...new Set(notes.flatMap(({ items }) => items.map(({ id }) => id)))]
  }

  /** Oldest first. */
  of(conversation: string): LoggedNote[] {
    const saved = this.needs.db.all<Row>(`${SELECT} WHERE conversation = ? ORDER BY id`, conversation).map(parse)
    return [...saved, ...this.#unsaved.filter((note) => note.conversation === conversation)]
  }

  /** The records told in the card's latest turn that told any. */
  lastRecalled(card: string): string[] {
    const sql =
      "SELECT conversation, turn FROM notes WHERE card = ? AND kind IN ('opening', 'recall', 'tool') ORDER BY id DESC LIMIT 1"
    const last = this.needs.db.one<Pick<LoggedNote, 'conversation' | 'turn'>>(sql, card)
    const notes = last ? this.of(last.conversation).filter((note) => note.turn === last.turn) : []
    return notes.flatMap((note) => note.items.map((item) => item.id))
  }

  latestConversationOf(messages: string[]): string | undefined {
    return this.inContext(messages).at(-1)?.conversation
  }

  #saved(where: string, ...values: (string | number)[]): LoggedNote[] {
    const { db } = this.needs
    if (this.#read.size > NOTES_KEPT) this.#read.clear()
    return db
      .all<{ id: number; anchor: string }>(`SELECT id, anchor FROM notes ${where} ORDER BY id`, ...values)
      .map(({ id, anchor }) => {
        const held = this.#read.get(id)
        if (held?.anchor === anchor) return held
        const note = parse(db.one(`${SELECT} WHERE id = ?`, id) as Row)
        // They are a record's own words, which must not outlive it.
        for (const item of note.items) item.words = []
        this.#read.set(id, note)
        return note
      })
  }
}
