import { hash } from 'node:crypto'
import { cpSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { create, edit } from '../../../src/core/records/edit.ts'
import { tombstone } from '../../../src/core/records/schema.ts'
import { filesUnder } from '../../../src/host/files.ts'
import { Jobs } from '../../../src/host/jobs/jobs.ts'
import { Erasure } from '../../../src/host/privacy/erasure.ts'
import { Database } from '../../../src/host/store/database.ts'
import { openDatabase } from '../../../src/host/store/open.ts'
import { Store } from '../../../src/host/store/store.ts'
import { seeded } from '../../support/random.ts'
import { PIXEL } from '../../support/records.ts'
import { scratchFolder } from '../../support/scratch.ts'

const open = (folder = scratchFolder()) => new Store(new Database(openDatabase(join(folder, 'keepsake.db'))))
const make = (draft) => create({ card: 'c', ...draft }, { now: 1000, zone: 'UTC' })
const card = make({ kind: 'card', id: 'c', name: 'Mo', voice: false })
const memory = make({ kind: 'memory', id: 'm', text: 'A private thought' })

function startErasure(store, problems = new Map()) {
  const jobs = new Jobs(store, problems)
  onTestFinished(() => jobs.stop())
  return new Erasure(store, jobs)
}

test('a record whose card is unknown gets a placeholder, which the real card replaces', () => {
  const store = open()
  store.write([memory])
  expect(store.cards()).toMatchObject([{ id: 'c', name: '' }])
  store.write([card])
  expect(store.cards()).toEqual([card])
})

test('an erased card takes its records, whichever arrives first', () => {
  for (const order of [
    [card, memory, tombstone('c')],
    [tombstone('c'), memory, card],
  ]) {
    const store = open()
    for (const record of order) store.write([record])
    expect([store.get('c'), store.get('m')]).toEqual([tombstone('c'), tombstone('m')])
  }
})

test('erased text and its earlier versions leave the files with a scrub', async () => {
  const folder = scratchFolder()
  const store = open(folder)
  const holds = (text) => filesUnder(folder).some((name) => readFileSync(join(folder, name)).includes(text))
  store.write([card, memory])
  store.write([edit(memory, { text: `Rewritten ${'at length '.repeat(2000)}` }, 2000)])
  expect(holds('A private thought')).toBe(true)
  store.write([tombstone('m')])
  await store.scrub()
  expect([holds('A private thought'), holds('at length')]).toEqual([false, false])
})

test('a picture is kept only while a record names it', () => {
  const store = open()
  const picture = hash('sha256', PIXEL)
  store.write([card], [PIXEL])
  expect(store.pictures.read(picture)).toBeUndefined()
  store.write(['a', 'b'].map((id) => make({ kind: 'sticker', id, picture })))
  expect(store.missingPictures()).toEqual([picture])
  store.write([], [PIXEL])
  store.write([tombstone('a')])
  expect(store.pictures.read(picture)).toHaveLength(PIXEL.length)
  store.write([tombstone('b')])
  expect(store.pictures.read(picture)).toBeUndefined()
})

test('a failed transaction stores and announces nothing', () => {
  const store = open()
  const heard = []
  store.onChange((changed) => heard.push(changed))
  const failing = () => {
    store.write([card, memory])
    throw new Error('midway')
  }
  expect(() => store.db.transaction(failing)).toThrow('midway')
  expect([store.get('m'), heard]).toEqual([undefined, []])
})

test("listeners hear of another process's writes, and of nothing twice", () => {
  const folder = scratchFolder()
  const [ours, theirs] = [open(folder), open(folder)]
  const heard = []
  ours.onChange((changed) => heard.push(...changed.map((record) => record.id)))
  theirs.write([card])
  ours.write([memory])
  ours.write([memory])
  ours.catchUp()
  expect(heard).toEqual(['c', 'm'])
})

test('no erased text stays behind in pages that SQLite has rearranged', async () => {
  const folder = scratchFolder()
  const store = open(folder)
  const { below } = seeded('pages')
  const text = (name) => `${name} ${'x'.repeat(below(600))}`
  const memories = Array.from({ length: 6000 }, (_, i) =>
    make({ kind: 'memory', id: `m${i}`, text: text(i % 2 ? 'kept' : 'SECRET') }),
  )
  store.write([card, ...memories])
  store.write(memories.filter(() => below(2)).map((each) => edit(each, { pinned: true }, 2000)))
  store.write(memories.filter((each) => each.text.startsWith('SECRET')).map((each) => tombstone(each.id)))
  await store.scrub()
  expect(filesUnder(folder).filter((name) => readFileSync(join(folder, name)).includes('SECRET'))).toEqual([])
})

test('a store whose very first open was killed opens', () => {
  const [folder, killed] = [scratchFolder(), scratchFolder()]
  const first = new DatabaseSync(join(folder, 'keepsake.db'))
  first.exec('PRAGMA cache_size = 1; BEGIN; CREATE TABLE half (bytes); INSERT INTO half VALUES (zeroblob(500000))')
  cpSync(folder, killed, { recursive: true })
  first.close()
  expect(open(killed).cards()).toEqual([])
})

test('erasing a card is one rewrite however much it holds, reads go on meanwhile, and pictures are not touched', async () => {
  const store = open()
  const picture = hash('sha256', PIXEL)
  const messages = Array.from({ length: 5000 }, (_, i) => make({ kind: 'message', id: `m${i}`, text: 'Hello' }))
  store.write([card, ...messages, make({ kind: 'sticker', id: 'kept', card: 'other', picture })], [PIXEL])
  const before = statSync(store.pictures.pathOf(picture))
  const [erasure, rewrite] = [startErasure(store), vi.spyOn(store.db, 'rewrite')]
  expect(store.write([tombstone('c')])).toHaveLength(5001)
  const settling = erasure.settle()
  await vi.waitUntil(() => rewrite.mock.calls.length > 0, { interval: 1 })
  expect(store.get('kept').picture).toBe(picture)
  await settling
  await erasure.settle()
  expect(rewrite).toHaveBeenCalledOnce()
  expect(statSync(store.pictures.pathOf(picture))).toMatchObject({ ino: before.ino, mtimeMs: before.mtimeMs })
})

test('a copy that could not be scrubbed is named, and stays owed through a restart until it has been', async () => {
  const folder = scratchFolder()
  const [store, problems, scrubbed] = [open(folder), new Map(), []]
  const failing = startErasure(store, problems)
  failing.reach({
    name: 'attic',
    trouble: ['阁楼', 'The attic is locked'],
    scrub: () => Promise.reject(new Error('no key')),
  })
  store.write([card, memory, tombstone('m')])
  await failing.settle()
  expect([...problems.values()].map(({ message }) => message)).toEqual(['The attic is locked (no key)'])

  const restarted = startErasure(open(folder))
  restarted.reach({ name: 'attic', trouble: ['', ''], scrub: (ids) => void scrubbed.push(...ids) })
  await restarted.settle()
  await restarted.settle()
  expect(scrubbed).toEqual(['m'])
})

test('a released store with an oversized history is thinned, as a change that browsers will pull', () => {
  const folder = scratchFolder()
  cpSync(join(import.meta.dirname, '../../fixtures/v1/keepsake.db'), join(folder, 'keepsake.db'))
  const released = new DatabaseSync(join(folder, 'keepsake.db'))
  const version = (_, n) => [n, { field: 'text', text: `${n}`.padEnd(7000, '.'), stamp: [0, n] }]
  const json = JSON.stringify({ ...memory, versions: Object.fromEntries(Array.from({ length: 500 }, version)) })
  const { lastInsertRowid } = released
    .prepare("INSERT INTO records VALUES (NULL, 'm', 'c', 'memory', NULL, ?)")
    .run(json)
  const { token } = released.prepare('SELECT token FROM commits ORDER BY seq DESC').get()
  released.close()
  const store = open(folder)
  const [{ record }, ...others] = store.after(lastInsertRowid, 'c', 'memory')
  expect([record.text, Object.keys(record.versions).length, others]).toEqual([memory.text, 42, []])
  expect([store.head === token, store.knows(token)]).toEqual([false, true])
})
