import { equal } from '../../core/equal.ts'
import { create } from '../../core/records/edit.ts'
import { isRecord, pictureOf, type Rec, type Stamp } from '../../core/records/schema.ts'
import { PLACEHOLDER, stampOf } from '../../core/records/stamps.ts'
import { fromTemplate } from '../../core/records/templates.ts'
import { Refusal } from '../../core/refusal.ts'
import { iso } from '../../core/time.ts'
import type { Host } from '../host.ts'
import type { PastImport } from './contract.ts'
import { takeBack, type Written } from './own-files.ts'
import type { Step } from './plan.ts'
import { changedFields, nudge, type Rank } from './reconcile.ts'
import { chosenKeys } from './settings-guard.ts'

const KEPT = 10
/** Rows under this name say how the fields that an undo wrote rank against a later import. */
const UNDONE = 'undone'

/** One row per changed record, so that erasing the record takes its old text along. */
interface Changed {
  fields: Record<string, { value: unknown; rank: Stamp; stamp: Stamp }>
  /** Base64 of the picture that it had, which the store lets go of. */
  picture?: string
}

/** One row per import, for all that holds no text. */
interface Effects {
  added: string[]
  files: Written[]
  conversations: { id: string; card: string }[]
}

type Undone = Record<string, { stamp: Stamp; rank: Stamp }>

/** The latest imports, and how to take each back. */
export class History {
  readonly #host: Host

  constructor(host: Host) {
    this.#host = host
  }

  /** Newest first. */
  list(): PastImport[] {
    return this.#host.db.state<PastImport[]>('imports') ?? []
  }

  readonly rank: Rank = (held, field) => {
    const stamp = stampOf(held, field)
    const rows = this.#host.db.all<{ json: string }>(
      'SELECT json FROM undo WHERE record = ? AND change = ?',
      held.id,
      UNDONE,
    )
    const marks = rows.map(({ json }) => (JSON.parse(json) as Undone)[field])
    return marks.find((mark) => equal(mark?.stamp, stamp))?.rank ?? stamp
  }

  /** Call inside the import's transaction, before its records are written. */
  remember(entry: PastImport, steps: Step[], effects: Omit<Effects, 'added'>): void {
    const fresh = steps.filter(({ before, after }) => !before && after.kind !== 'settings').map(({ after }) => after)
    // Trashing a card hides all of it, and lets the trash give it back whole.
    const newCards = new Set(fresh.filter(({ kind }) => kind === 'card').map(({ id }) => id))
    const added = fresh.filter(({ kind, card }) => kind === 'card' || !newCards.has(card)).map(({ id }) => id)
    this.#addRow(entry.id, '', { added, ...effects } satisfies Effects)
    for (const step of steps) {
      const changed = this.#changeIn(step)
      if (changed) this.#addRow(entry.id, step.after.id, changed)
    }
    this.#keepOnly([entry, ...this.list()].slice(0, KEPT))
  }

  /** An import's name and paths may hold the name of a card that has been erased. */
  dropErased(): void {
    const past = this.list()
    const kept = past.filter(({ cards }) => cards.every((id) => this.#host.store.find('card', id)))
    if (kept.length === past.length) return
    this.#host.db.transaction(() => this.#keepOnly(kept))
    this.#host.db.connection.exec('PRAGMA wal_checkpoint(TRUNCATE)')
  }

  undo(id: string): void {
    const { db, store, cards, conversations } = this.#host
    const { t, moment } = this.#host.preferences
    const files = db.transaction(() => {
      const rows = db.all<{ record: string; json: string }>('SELECT record, json FROM undo WHERE change = ?', id)
      const own = id !== UNDONE && rows.find(({ record }) => record === '')
      if (!own) throw new Refusal('not-found', '这次导入已经不能撤销了', 'This import can no longer be undone')
      const effects: Effects = JSON.parse(own.json)
      const changes = rows
        .filter((row) => row !== own)
        .map(({ record, json }) => ({ record, ...(JSON.parse(json) as Changed) }))
      store.write(
        [
          ...effects.added.flatMap((record) => this.#trash(record)),
          ...changes.flatMap(({ record, fields }) => this.#revert(record, fields)),
        ],
        changes.flatMap(({ picture }) => (picture ? [Buffer.from(picture, 'base64')] : [])),
      )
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

  #changeIn({ before, after }: Step): Changed | undefined {
    if (before === after || (!before && after.kind !== 'settings')) return undefined
    // Settings go back to the values that were in force, chosen or not.
    const old = after.kind === 'settings' ? this.#host.preferences.settings : before
    const names = before ? changedFields(before, after) : chosenKeys(after as Rec<'settings'>)
    if (!old || names.length === 0) return undefined
    const fields = names.map((field) => {
      const rank = before && Object.hasOwn(before, field) ? this.rank(before, field) : PLACEHOLDER
      return [field, { value: Reflect.get(old, field), rank, stamp: stampOf(after, field) }]
    })
    const picture = names.includes('picture') && this.#host.store.pictures.read(pictureOf(before) ?? '')
    return { fields: Object.fromEntries(fields), ...(picture && { picture: Buffer.from(picture).toString('base64') }) }
  }

  #trash(id: string): Rec[] {
    const held = this.#host.store.get(id)
    if (!isRecord(held) || held.deleted) return []
    return [this.#write(held, [['deleted', { value: iso(Date.now()), rank: PLACEHOLDER }]])]
  }

  #revert(id: string, fields: Changed['fields']): Rec[] {
    const held = this.#host.store.get(id)
    if (!isRecord(held)) return []
    const untouched = Object.entries(fields).filter(([field, { stamp }]) => equal(this.rank(held, field), stamp))
    return untouched.length > 0 ? [this.#write(held, untouched)] : []
  }

  #write(held: Rec, fields: [string, { value: unknown; rank: Stamp }][]): Rec {
    const after = nudge(held, Object.fromEntries(fields.map(([field, { value }]) => [field, value])))
    const marks = fields.map(([field, { rank }]) => [field, { stamp: stampOf(after, field), rank }])
    this.#addRow(UNDONE, held.id, Object.fromEntries(marks))
    return after
  }

  #addRow(change: string, record: string, value: unknown): void {
    this.#host.db.run('INSERT INTO undo VALUES (?, ?, ?, NULL)', change, record, JSON.stringify(value))
  }

  #keepOnly(entries: PastImport[]): void {
    const { db } = this.#host
    for (const { id } of this.list()) {
      if (!entries.some((entry) => entry.id === id)) db.run('DELETE FROM undo WHERE change = ?', id)
    }
    db.setState('imports', entries)
  }
}
