import { randomInt } from 'node:crypto'
import { dirname } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { isTrashed } from '../../core/memory/state.ts'
import { type Change, create, type EditOptions, edit } from '../../core/records/edit.ts'
import { merge } from '../../core/records/merge.ts'
import {
  type Card,
  type Draft,
  isRecord,
  KINDS,
  type Kind,
  type Patch,
  pictureOf,
  type Rec,
  SETTINGS_ID,
  type Stored,
  tombstone,
} from '../../core/records/schema.ts'
import { PLACEHOLDER } from '../../core/records/stamps.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Database } from './database.ts'
import { hashOf, type NewPicture, Pictures } from './pictures.ts'

interface Row {
  seq: number
  json: string
}

/** `replaced` has what the changed records were before, but for those that went with their erased card. */
type Companion = (changed: Stored[], replaced: Map<string, Rec>) => void

const parse = <Parsed extends Stored>({ json }: { json: string }): Parsed => JSON.parse(json)

/** An export finds records by their card and the settings by their id, and would miss or refuse any other. */
const hasOwnId = ({ id, kind, card }: Rec, held: Stored | undefined): boolean =>
  (held?.kind ?? kind) === kind && (kind === 'settings') === (id === SETTINGS_ID) && (kind !== 'card' || card === id)

const misfiled = (id: string): Refusal =>
  new Refusal('invalid', `id：“${id}”属于另一种记录`, `id: "${id}" belongs to another kind of record`)

/** The durable copy of every record and picture. All writes, whoever makes them, go through `write`, and all SQL on records is in this folder. */
export class Store {
  readonly db: Database
  readonly pictures: Pictures
  readonly #listeners = new Set<(changed: Stored[]) => void>()
  readonly #companions: Companion[] = []
  /** The last change that listeners have heard of. */
  #announced: number

  constructor(db: Database) {
    this.db = db
    this.#announced = this.lastSeq
    this.pictures = new Pictures(dirname(String(db.connection.location())))
  }

  get lastSeq(): number {
    return this.db.one<{ seq: number | null }>('SELECT max(seq) AS seq FROM records')?.seq ?? 0
  }

  /** The `seq` of the newest tombstone. */
  get lastErasure(): number {
    return this.db.one<{ seq: number | null }>("SELECT max(seq) AS seq FROM records WHERE kind = 'erased'")?.seq ?? 0
  }

  get count(): number {
    return this.db.one<{ n: number }>('SELECT count(*) AS n FROM records WHERE card IS NOT NULL')?.n ?? 0
  }

  /** The token of the newest commit. A browser that holds a token that we don't know has seen another history. */
  get head(): number {
    return this.db.one<{ token: number }>('SELECT token FROM commits ORDER BY seq DESC LIMIT 1')?.token ?? 0
  }

  knows(token: number): boolean {
    return token === 0 || this.db.one('SELECT 1 FROM commits WHERE token = ?', token) !== undefined
  }

  get(id: string): Stored | undefined {
    const row = this.db.one<Row>('SELECT json FROM records WHERE id = ?', id)
    return row && parse(row)
  }

  find<K extends Kind>(kind: K, id: string): Rec<K> | undefined {
    const stored = this.get(id)
    return stored?.kind === kind ? (stored as Rec<K>) : undefined
  }

  /** Trash included, oldest first. */
  cards(): Card[] {
    const cards = this.db.all<Row>("SELECT json FROM records WHERE kind = 'card'").map(parse<Card>)
    return cards.sort((a, b) => a.at.localeCompare(b.at))
  }

  /** Those changed after `seq`, in that order, trash included. The caller may yield or write in between. */
  *after(seq: number, card: string, kind: Kind): Generator<{ seq: number; record: Rec }> {
    const sql = 'SELECT seq, json FROM records WHERE card = ? AND kind = ? AND seq > ? ORDER BY seq LIMIT 100'
    const next = (last = seq): Row[] => this.db.all(sql, card, kind, last)
    for (let rows = next(); rows.length > 0; rows = next(rows.at(-1)?.seq))
      for (const row of rows) yield { seq: row.seq, record: parse(row) }
  }

  /** All of a card's records, letting other work run between pages. */
  async *read(card: string): AsyncGenerator<Rec[]> {
    const sql = 'SELECT seq, json FROM records WHERE card = ? AND kind = ? AND seq > ? ORDER BY seq LIMIT 500'
    for (const kind of KINDS) {
      for (let rows = this.db.all<Row>(sql, card, kind, 0); rows.length > 0; ) {
        yield rows.map(parse<Rec>)
        await setImmediate()
        rows = this.db.all<Row>(sql, card, kind, rows.at(-1)?.seq ?? 0)
      }
    }
  }

  /**
   * Each record once, however it is edited meanwhile, since the ids are listed first. A snapshot would do that too, but
   * a slow reader would then keep erased text in the log.
   */
  *each<K extends Kind>(card: string, kinds: readonly K[]): Generator<Rec<K>> {
    const ids = kinds.flatMap((kind) => this.#ids('card = ? AND kind = ?', card, kind))
    const sql = 'SELECT records.json FROM json_each(?) AS page CROSS JOIN records ON records.id = page.value'
    for (let at = 0; at < ids.length; at += 500)
      yield* this.db
        .all<Row>(sql, JSON.stringify(ids.slice(at, at + 500)))
        .map(parse<Stored>)
        .filter(isRecord) as Rec<K>[]
  }

  live<K extends Kind>(card: string, kind: K): Rec<K>[] {
    return [...this.each(card, [kind])].filter((record) => !isTrashed(record))
  }

  erasedAfter(seq: number): string[] {
    return this.#ids("kind = 'erased' AND seq > ?", seq)
  }

  /** The ids of those changed after `seq`, or of the last `most` of them. */
  changedAfter(seq: number, card: string, kind: Kind, most: number): string[] {
    const sql = 'SELECT id FROM records WHERE card = ? AND kind = ? AND seq > ? ORDER BY seq DESC LIMIT ?'
    return this.db.all<{ id: string }>(sql, card, kind, seq, most).map(({ id }) => id)
  }

  hasChanged(card: string, since: number): boolean {
    return this.db.one('SELECT 1 FROM records WHERE card = ? AND seq > ?', card, since) !== undefined
  }

  /** Pictures that a record names and that are not on disk. */
  missingPictures(): string[] {
    const named = this.db.all<{ picture: string }>('SELECT DISTINCT picture FROM records WHERE picture IS NOT NULL')
    const held = new Set(named.length > 0 ? this.pictures.names() : [])
    return named.map(({ picture }) => picture).filter((picture) => !held.has(picture))
  }

  naming(picture: string): Rec<'card' | 'sticker'>[] {
    return this.db.all<Row>('SELECT json FROM records WHERE picture = ?', picture).map(parse<Rec<'card' | 'sticker'>>)
  }

  add<K extends Kind>(draft: Draft<K>): Rec<K> {
    const record = create(draft)
    this.write([record])
    return record
  }

  /** Edits the store's current copy of a record, whichever copy is passed. */
  update<K extends Kind>({ id }: { kind?: K; id: string }, patch: Patch<K>, options?: EditOptions): Rec<K> {
    return this.db.transaction(() => {
      const current = this.get(id)
      if (!isRecord(current)) throw new Refusal('not-found', `id：找不到“${id}”`, `id: "${id}" was not found`)
      const edited = edit<Rec>(current, patch as Patch, Date.now(), options)
      if (edited !== current) this.write([edited])
      return edited as Rec<K>
    })
  }

  /** A change to a record that has since been erased is passed over. */
  apply(changes: Change[]): void {
    if (changes.length === 0) return
    this.db.transaction(() => {
      for (const change of changes) {
        if ('add' in change) this.write([change.add])
        else if (isRecord(this.get(change.id))) this.update(change, change.patch)
      }
    })
  }

  /** Merges records in and commits. A picture is kept only while a record names it. Returns what changed. */
  write(incoming: Iterable<Stored>, pictures: Iterable<NewPicture> = []): Stored[] {
    return this.db.transaction(() => {
      const firstSeq = this.lastSeq
      const changed: Stored[] = []
      const replaced = new Map<string, Rec>()
      const released: string[] = []
      const owners = new Map<string, Stored | undefined>()

      const put = (record: Stored): void => {
        const held = this.get(record.id)
        const merged = merge(held, this.#ownerIsErased(record, owners) ? tombstone(record.id) : record)
        if (merged === held) return
        if (isRecord(merged) && isRecord(record) && !hasOwnId(record, held)) throw misfiled(record.id)
        changed.push(merged)
        if (isRecord(held) && !replaced.has(held.id)) replaced.set(held.id, held)
        const card = isRecord(merged) ? merged.card : null
        this.db
          .statement('REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?)')
          .run(firstSeq + changed.length, merged.id, card, merged.kind, pictureOf(merged), JSON.stringify(merged))
        if (pictureOf(held) && pictureOf(held) !== pictureOf(merged)) released.push(pictureOf(held) ?? '')
        if (owners.has(merged.id)) owners.set(merged.id, merged)
        if (held?.kind === 'card' && merged.kind === 'erased')
          for (const id of this.#eraseOwned(held.id, firstSeq + changed.length)) changed.push(tombstone(id))
      }

      for (const record of incoming) put(record)
      for (const [id, owner] of owners) {
        if (!owner) put(create({ kind: 'card', id, stamps: { '*': PLACEHOLDER } }))
        else if (isRecord(owner) && owner.kind !== 'card') throw misfiled(id)
      }
      let isPictureAdded = false
      for (const picture of pictures) {
        const hash = hashOf(picture)
        if (this.#isNamed(hash) && this.pictures.add(hash, picture)) isPictureAdded = true
      }
      if (changed.length > 0) for (const companion of this.#companions) companion(changed, replaced)
      if (changed.length > 0 || isPictureAdded) this.#commit(firstSeq, changed)
      if (released.length > 0) this.db.afterCommit(() => this.dropUnnamed(released))
      return changed
    })
  }

  /** Deletes those of the pictures that nothing names. Under the write lock, or another process might be naming one. */
  dropUnnamed(pictures = this.pictures.names()): void {
    this.db.transaction(() => {
      for (const name of pictures) if (!this.#isNamed(name)) this.pictures.remove(name)
    })
  }

  /** Leaves nothing of erased records in the store's files. */
  async scrub(): Promise<void> {
    const erased = "(SELECT id FROM records WHERE kind = 'erased')"
    this.db.transaction(() => {
      for (const table of ['note_items', 'undo']) this.db.run(`DELETE FROM ${table} WHERE record IN ${erased}`)
      this.dropUnnamed()
    })
    await this.db.rewrite()
  }

  /** Runs inside the transaction of each of this process's writes, so what it stores is there even after a crash. */
  withEachWrite(companion: Companion): void {
    this.#companions.push(companion)
  }

  /** Listeners hear of each commit once it is on disk, another process's included. */
  onChange(listener: (changed: Stored[]) => void): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  /** Announces what another DSH process has written to the same folder. */
  catchUp(): void {
    const rows = this.db.all<Row>('SELECT seq, json FROM records WHERE seq > ? ORDER BY seq', this.#announced)
    if (rows.length > 0) this.#announce(rows.map(parse), rows.at(-1)?.seq ?? 0)
  }

  #ids(where: string, ...values: (string | number)[]): string[] {
    return this.db
      .all<{ id: string }>(`SELECT id FROM records WHERE ${where} ORDER BY seq`, ...values)
      .map(({ id }) => id)
  }

  /** In bulk, since reading and merging ten years of records one by one would hold up every turn. */
  #eraseOwned(card: string, lastSeq: number): string[] {
    const ids = this.#ids('card = ?', card)
    this.db.run('DELETE FROM records WHERE card = ?', card)
    const sql = `INSERT INTO records
      SELECT CAST(? AS INTEGER) + key + 1, value, NULL, 'erased', NULL, json_object('id', value, 'kind', 'erased') FROM json_each(?)`
    this.db.run(sql, lastSeq, JSON.stringify(ids))
    return ids
  }

  /** An import's undo keeps the picture that it would bring back. */
  #isNamed(picture: string): boolean {
    const sql = 'SELECT 1 FROM records WHERE picture = ? UNION ALL SELECT 1 FROM undo WHERE picture = ?'
    return this.db.one(sql, picture, picture) !== undefined
  }

  #ownerIsErased(record: Stored, owners: Map<string, Stored | undefined>): boolean {
    if (!isRecord(record) || record.kind === 'card' || record.kind === 'settings') return false
    if (!owners.has(record.card)) owners.set(record.card, this.get(record.card))
    return owners.get(record.card)?.kind === 'erased'
  }

  #commit(firstSeq: number, changed: Stored[]): void {
    this.db.run('INSERT INTO commits (token) VALUES (?)', randomInt(1, 2 ** 48))
    this.db.afterCommit(() => {
      if (firstSeq === this.#announced) this.#announce(changed, firstSeq + changed.length)
      else this.catchUp()
    })
  }

  #announce(changed: Stored[], seq: number): void {
    this.#announced = seq
    for (const listener of [...this.#listeners]) {
      try {
        listener(changed)
      } catch (error) {
        console.error('[keepsake]', error)
      }
    }
  }
}
