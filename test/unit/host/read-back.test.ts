import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { check } from '../../../src/core/check.ts'
import { review } from '../../../src/core/memory/fading.ts'
import { create, edit } from '../../../src/core/records/edit.ts'
import { dayOf, KINDS, StoredSchema, tombstone } from '../../../src/core/records/schema.ts'
import { SyncRequest } from '../../../src/core/records/sync.ts'
import { Refusal } from '../../../src/core/refusal.ts'
import { writeArchive } from '../../../src/formats/write-archive.ts'
import { Database } from '../../../src/host/store/database.ts'
import { exchange } from '../../../src/host/store/exchange.ts'
import { openDatabase } from '../../../src/host/store/open.ts'
import { Store } from '../../../src/host/store/store.ts'
import { scratchFolder } from '../../support/scratch.ts'
import { read } from '../formats/support.ts'

const open = (folder) => new Store(new Database(openDatabase(join(folder, 'keepsake.db'))))
const readBack = (records) => read([...writeArchive({ records })].join('')).drafts.map((draft) => create(draft))

const word = fc.constantFrom('__proto__', 'constructor', 'toString', '*', 'settings', 'a\0b', '\ud800', '\udc00x', '念')
const text = fc.oneof(word, fc.string({ unit: 'binary', minLength: 1 }))
const instant = fc.oneof(
  fc.constantFrom('9999-12-31T23:59:59-05:00', '0000-01-01T00:00:00+14:00', '9999-12-31T24:00:00.000Z', '2027-02-30'),
  fc.date({ noInvalidDate: true }).map((date) => date.toISOString()),
)
const zone = fc.constantFrom('UTC', 'Pacific/Kiritimati', 'Etc/GMT+12', 'Asia/Shanghai')
const number = fc.oneof(fc.constantFrom(Number.POSITIVE_INFINITY, Number.MAX_VALUE, -0), fc.double())
const count = fc.oneof(fc.maxSafeInteger(), fc.constantFrom(2 ** 48, Number.MAX_SAFE_INTEGER))
const stamp = fc.tuple(fc.oneof(fc.maxSafeInteger(), fc.nat(2)), count)
const drafts = fc.record(
  {
    kind: fc.constantFrom(...KINDS),
    id: text,
    card: text,
    text,
    at: instant,
    deleted: instant,
    reviewedAt: instant,
    strength: number,
    loreBudget: number,
    reviews: fc.array(fc.record({ at: instant, strength: number }), { maxLength: 2 }),
    sources: fc.array(text, { maxLength: 2 }),
    original: fc.dictionary(word, fc.jsonValue()),
    stamps: fc.dictionary(fc.oneof(word, fc.constant('text')), stamp),
    versions: fc.dictionary(word, fc.record({ field: fc.oneof(word, fc.constant('text')), text, stamp })),
  },
  { requiredKeys: ['kind', 'id', 'card', 'text'] },
)

test('what the store accepts, it exports, reads back the same, edits and erases', () => {
  const store = open(scratchFolder())
  store.db.connection.exec('PRAGMA synchronous = OFF')
  const sync = (records) => JSON.parse(exchange(store, check(SyncRequest, { cursor: null, records }))).records
  let accepted = 0
  const property = fc.property(drafts, zone, fc.boolean(), (draft, zone, isSynced) => {
    store.db.run('DELETE FROM records')
    let id
    try {
      const record = create(draft, { now: 1000, zone })
      id = record.id
      if (isSynced) sync([{ ...record, ...draft }])
      else store.write([record])
    } catch (error) {
      if (error instanceof Refusal) return
      throw error
    }
    accepted++
    const stored = store.get(id)
    const exported = store.cards().flatMap((card) => [...store.each(card.id, KINDS)])
    if (stored.kind === 'settings') exported.push(stored)
    expect(exported).toContainEqual(stored)
    expect(readBack(exported)).toEqual(exported)
    expect(dayOf(stored, zone)).toMatch(/^\d{4}-\d\d-\d\d$/)

    const patch = { text: '\0 edited', ...(stored.kind === 'memory' && review(stored, 2e12)) }
    sync([edit(stored, patch, 2000)])
    expect(store.get(id)).toMatchObject(patch)
    expect(sync([tombstone(stored.card || id)])).toContainEqual(tombstone(id))
  })
  fc.assert(property, { seed: 1, numRuns: 1500 })
  expect(accepted).toBeGreaterThan(700)
})

test('a record cannot take the id of another kind, nor belong to what is not a card', () => {
  const store = open(scratchFolder())
  store.add({ kind: 'memory', id: 'm', card: 'c' })
  for (const draft of [
    { kind: 'note', id: 'm', card: 'c' },
    { kind: 'note', card: 'm' },
  ])
    expect(() => store.add(draft)).toThrow('belongs to another kind')
})

test('what the released version wrote of such values opens, as a store and as an archive', () => {
  const base = create({ kind: 'memory', id: 'm', card: 'c', text: 'Far off' })
  const written = [
    { ...base, at: '+010000-01-01T04:59:59.000Z', deleted: '-000001-12-31T10:00:00.000Z' },
    { ...base, id: 'n\0', reviews: [{ at: base.at, strength: null }] },
    { ...base, id: '\ud800', stamps: { '*': [0, Number.MAX_SAFE_INTEGER] } },
  ]
  const folder = scratchFolder()
  cpSync(join(import.meta.dirname, '../../fixtures/v1/keepsake.db'), join(folder, 'keepsake.db'))
  const released = new DatabaseSync(join(folder, 'keepsake.db'))
  const insert = released.prepare("INSERT INTO records VALUES (NULL, ?, 'c', 'memory', NULL, ?)")
  for (const record of written) insert.run(record.id, JSON.stringify(record))
  released.close()

  const store = open(folder)
  const mended = readBack(written)
  expect(mended[0]).toMatchObject({ at: '9999-12-31T23:59:59.999Z', deleted: '0000-01-01T00:00:00.000Z' })
  for (const record of mended) {
    expect(store.get(record.id)).toEqual(check(StoredSchema, record))
    store.update(record, { text: 'Edited' })
    expect(store.get(record.id).text).toBe('Edited')
  }
})
