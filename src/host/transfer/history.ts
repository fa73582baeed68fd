import { setImmediate } from 'node:timers/promises'
import { withdraw } from '../../core/memory/forgetting.ts'
import { isTrashed } from '../../core/memory/state.ts'
import { create } from '../../core/records/edit.ts'
import { isRecord, pictureOf, type Rec, type Stamp } from '../../core/records/schema.ts'
import { cellsOf, fromCells, PLACEHOLDER, stampOf } from '../../core/records/stamps.ts'
import { fromTemplate } from '../../core/records/templates.ts'
import { Refusal } from '../../core/refusal.ts'
import { Part, type Uses } from '../base.ts'
import type { Conversations } from '../turns/conversations.ts'
import { takeBack, type Written } from './own-files.ts'
import type { Choices, Step } from './plan.ts'
import { changedFields, nudge } from './reconcile.ts'
import { chosenKeys } from './settings-guard.ts'

const KEPT = 10

interface Needs extends Uses<'db' | 'store' | 'cards' | 'preferences'> {
  conversations: Conversations
}

export interface PastImport {
  id: string
  at: string
  name: string
  mode: Choices['mode']
  cards: string[]
  /** How many records and files it added, changed or trashed. */
  size: number
}

/** One row per changed record, so that erasing it takes its old text along. `rank` is the old value's stamp. */
type Changed = Record<string, { value: unknown; rank: Stamp; stamp: Stamp }>

/** One row per import, for all that holds no text. Each step of a chat import adds another, with just a list of ids. */
interface Effects {
  added: string[]
  files: Written[]
  conversations: { id: string; card: string }[]
}

/**
 * A field that still bears the import's time gets its old value and time back, in the next generation. So browsers
 * follow, while to the next import or undo, which go by the time, it is as if this import had never been.
 */
function reverted(held: Rec, changed: Changed): Rec {
  const cells = cellsOf(held)
  for (const [field, { value, rank, stamp }] of Object.entries(changed)) {
    const [generation, time] = stampOf(held, field)
    if (time === stamp[1] && value !== undefined) cells.set(field, { value, stamp: [generation + 1, rank[1]] })
  }
  return fromCells(held.id, cells, held.versions)
}

/** The latest imports, and how to take each back. */
export class History extends Part<Needs> {
  constructor(needs: Needs) {
    super(needs)
    // An import's name and paths may hold the name of a card that is erased, and must go before the file is rewritten.
    needs.store.withEachWrite((changed) => {
      if (changed.every(isRecord)) return
      const past = this.list()
      const kept = past.filter(({ cards }) => cards.every((id) => needs.store.get(id)?.kind !== 'erased'))
      if (kept.length < past.length) this.#keepOnly(kept)
    })
  }

  /** Newest first. */
  list(): PastImport[] {
    return this.needs.db.state<PastImport[]>('imports') ?? []
  }

  /** Call inside the import's transaction, before its records are written. */
  add(entry: PastImport, steps: Step[], effects: Omit<Effects, 'added'>): void {
    const { db, preferences } = this.needs
    const addRow = (record: string, value: Effects | Changed, picture: string | null): unknown =>
      db.run('INSERT INTO undo VALUES (?, ?, ?, ?)', entry.id, record, JSON.stringify(value), picture)
    const fresh = steps.filter(({ before, after }) => !before && after.kind !== 'settings').map(({ after }) => after)
    // Trashing a card hides all of it, and lets the trash give it back whole.
    const newCards = new Set(fresh.filter(({ kind }) => kind === 'card').map(({ id }) => id))
    const added = fresh.filter(({ kind, card }) => kind === 'card' || !newCards.has(card)).map(({ id }) => id)
    addRow('', { added, ...effects }, null)
    for (const { before, after } of steps) {
      // Settings go back to the values that were in force, chosen or not.
      const old = after.kind === 'settings' ? preferences.settings : before
      const fields = !old ? [] : before ? changedFields(before, after) : chosenKeys(after)
      if (!old || fields.length === 0) continue
      const changed = fields.map((field) => {
        const rank = before && Object.hasOwn(before, field) ? stampOf(before, field) : PLACEHOLDER
        return [field, { value: Reflect.get(old, field), rank, stamp: stampOf(after, field) }]
      })
      addRow(after.id, Object.fromEntries(changed), fields.includes('picture') ? pictureOf(before) : null)
    }
    this.#keepOnly([entry, ...this.list()].slice(0, KEPT))
  }

  /** Call inside the transaction of one step of a chat import. The first may also be the import's first change. */
  extend(entry: Omit<PastImport, 'size'>, added: string[]): void {
    const { db } = this.needs
    const isThis = ({ id }: PastImport): boolean => id === entry.id
    if (!this.list().some(isThis)) this.add({ ...entry, size: 0 }, [], { files: [], conversations: [] })
    db.run("INSERT INTO undo VALUES (?, '', ?, NULL)", entry.id, JSON.stringify(added))
    db.setState(
      'imports',
      this.list().map((past) => (isThis(past) ? { ...past, size: past.size + added.length } : past)),
    )
  }

  /** What was saved in steps goes in steps, the last first. */
  async undo(id: string): Promise<void> {
    const { db, store } = this.needs
    const sql = `DELETE FROM undo
      WHERE rowid = (SELECT max(rowid) FROM undo WHERE change = ? AND record = '' AND json GLOB '[[]*') RETURNING json`
    for (let isOwed = true; isOwed; await setImmediate()) {
      await db.writable()
      isOwed = db.transaction(() => {
        const step = db.one<{ json: string }>(sql, id)
        if (step) store.write(this.#withdrawn(JSON.parse(step.json)))
        return Boolean(step)
      })
    }
    this.#revert(id)
  }

  #withdrawn(ids: string[]): Rec[] {
    const { store, preferences } = this.needs
    const held = ids.map((id) => store.get(id)).filter(isRecord)
    return held.filter((record) => !isTrashed(record)).map((record) => nudge(record, withdraw(preferences.moment.now)))
  }

  #revert(id: string): void {
    const { db, store, cards, conversations, preferences } = this.needs
    const { t, moment } = preferences
    const heldAs = (record: string): Rec[] => [store.get(record)].filter(isRecord)
    const files = db.transaction(() => {
      const rows = db.all<{ record: string; json: string }>('SELECT record, json FROM undo WHERE change = ?', id)
      const own = rows.find(({ record }) => record === '')
      if (!own) throw new Refusal('not-found', '这次导入已经不能撤销了', 'This import can no longer be undone')
      const effects: Effects = JSON.parse(own.json)
      store.write([
        ...this.#withdrawn(effects.added),
        ...rows.flatMap(({ record, json }) => heldAs(record).map((held) => reverted(held, JSON.parse(json)))),
      ])
      for (const { id, card } of effects.conversations) {
        db.run('DELETE FROM conversations WHERE id = ? AND card = ? AND spoke IS NULL', id, card)
        if (conversations.get(id).card === card) conversations.save(id, { card: null })
      }
      if (cards.live().length === 0) store.write(fromTemplate('companion', t).map((draft) => create(draft, moment)))
      this.#keepOnly(this.list().filter((entry) => entry.id !== id))
      return effects.files
    })
    takeBack(files)
  }

  #keepOnly(entries: PastImport[]): void {
    const { db, store } = this.needs
    const sql = 'DELETE FROM undo WHERE change NOT IN (SELECT value FROM json_each(?)) RETURNING picture'
    const dropped = db.all<{ picture: string | null }>(sql, JSON.stringify(entries.map(({ id }) => id)))
    db.setState('imports', entries)
    const released = dropped.flatMap(({ picture }) => picture ?? [])
    if (released.length > 0) db.afterCommit(() => store.dropUnnamed(released))
  }
}
