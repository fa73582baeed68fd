import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  watch,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { corpus } from '../../bench/corpus.ts'
import { derivedId } from '../../src/core/ids.ts'
import { create } from '../../src/core/records/edit.ts'
import { tombstone } from '../../src/core/records/schema.ts'
import { DAY } from '../../src/core/time.ts'
import { sha256 } from '../../src/formats/bytes.ts'
import { filesUnder } from '../../src/host/files.ts'
import { Database } from '../../src/host/store/database.ts'
import { openDatabase } from '../../src/host/store/open.ts'
import { Store } from '../../src/host/store/store.ts'
import { backUpBeforeMigrating } from '../../src/host/transfer/backup-folder.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, memory, PIXEL } from '../support/records.ts'
import { goQuiet, reflecting } from '../support/reflection.ts'
import {
  archive,
  change,
  erase,
  exportOf,
  fileFor,
  filesOf,
  importFile,
  liveTexts,
  recordIn,
  undo,
} from '../support/transfer.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start()
})
afterAll(() => dsh.stop())

const picture = sha256(PIXEL)
const whole = (card) =>
  archive(
    [
      { id: card, kind: 'card', name: `Name of ${card}` },
      { id: `${card}-memory`, kind: 'memory', card, text: `Memory of ${card}`, futureField: [1] },
      { id: `${card}-diary`, kind: 'diary', card, text: `Diary of ${card}` },
      { id: `${card}-sticker`, kind: 'sticker', card, name: 'dot', picture },
    ],
    {
      pictures: { [picture]: PIXEL.toString('base64') },
      files: [fileFor(card, 'persona.md', `Persona of ${card}`), fileFor(card, 'files/相册/表.txt', `File of ${card}`)],
    },
  )
const backups = async (reason) => (await dsh.api('GET', 'backups')).filter((one) => one.reason === reason)
const backupsHolding = (text) => dsh.filesHolding.call({ dataDir: join(dsh.dataDir, 'backups') }, text)
const backUp = async () => (await dsh.api('POST', 'backups')).find(({ reason }) => reason === 'manual').id
const restore = (id, query = '') => dsh.api('POST', `backups/${id}/restore?${query}`)
const pool = () => readdirSync(join(dsh.dataDir, 'backups/pool'))
const sizeOf = (folder) => filesUnder(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)

async function addSticker(id, bytes = Buffer.concat([PIXEL, Buffer.from(id)])) {
  const sticker = { id, kind: 'sticker', card: 'mo', name: id, picture: sha256(bytes) }
  await importFile(dsh, archive([sticker], { pictures: { [sticker.picture]: bytes.toString('base64') } }))
  return sticker.picture
}

/** Moves the clock, and waits until the newest daily backup is of that day. */
async function advanceDays(days) {
  await dsh.advance(days * DAY)
  const distance = async () => Math.abs(Date.parse((await backups('daily'))[0]?.at) - Date.now() - dsh.ahead)
  await expect.poll(distance).toBeLessThan(DAY / 2)
}

const dataOf = async (some) => ({ ...(await exportOf(some)), exportedAt: null })

test('everything, exported and imported into an empty home elsewhere, is equal', async () => {
  await importFile(dsh, whole('mo'))
  const binned = await addCard(dsh, { name: 'Binned' }, { kind: 'note', text: 'task' }, { kind: 'message', text: 'hi' })
  await change(dsh, binned, { deleted: new Date().toISOString() })
  await change(dsh, 'mo-memory', { text: 'Edited 😀\u2028"' })
  await dsh.add({ kind: 'settings', recallCount: 5, defaultCard: 'mo' })
  const other = await Dsh.start()
  onTestFinished(() => other.stop())
  const reply = await importFile(other, await (await dsh.fetch('GET', 'export')).bytes())
  expect(await dataOf(other)).toEqual(await dataOf(dsh))
  expect(await filesOf(other, 'mo')).toEqual({ 'persona.md': 'Persona of mo', 'files/相册/表.txt': 'File of mo' })
  await undo(other, reply)
  expect(await other.api('GET', 'cards')).toHaveLength(1)
})

test.each([
  ['cards', ['card'], 1],
  ['Memories', ['memory'], 0],
  ['stickers', ['sticker'], 0],
  ['notes', [], 1],
])('an export of %s holds only those', async (kind, kinds, files) => {
  const exported = await exportOf(dsh, { card: 'mo', kind })
  expect(exported.records.map((record) => record.kind)).toEqual(kinds)
  expect(Object.keys(exported.pictures)).toEqual(kind === 'stickers' ? [picture] : [])
  expect(exported.files).toHaveLength(files)
})

test.each(['kind=dreams', 'format=png', 'card=mo&format=png&kind=diary', 'format=pdf'])(
  'export?%s is refused',
  (query) => expect(dsh.api('GET', `export?${query}`)).rejects.toThrow(/400 (kind|format)/),
)

test('a backup is made each day, seven are kept with one copy of each picture and file, and only the owner can read them', async () => {
  await addSticker('large', Buffer.concat([PIXEL, randomBytes(2 ** 20)]))
  await importFile(dsh, archive([], { files: [fileFor('mo', 'files/long.txt', 'a'.repeat(2 ** 20))] }))
  for (let day = 0; day < 8; day++) await advanceDays(1)
  await expect.poll(() => backups('daily')).toHaveLength(7)
  const root = join(dsh.dataDir, 'backups')
  const modes = ['', ...readdirSync(root, { recursive: true })].map((name) => statSync(join(root, name)).mode & 0o077)
  expect(new Set(modes)).toEqual(new Set([0]))
  expect(sizeOf(root) / 2 ** 21).toSatisfy((copies) => copies > 1 && copies < 1.5)
  await erase(dsh, 'large')
  await dsh.api('DELETE', 'cards/mo/file?name=long.txt')
})

test('after the clock ran ahead and was put back, each day still gets its backup, and the oldest go', async () => {
  await advanceDays(1000)
  for (let day = 0; day < 6; day++) await advanceDays(1)
  await advanceDays(-1005)
  await advanceDays(1)
  const days = (await backups('daily')).map(({ at }) => Math.round((Date.parse(at) - Date.now() - dsh.ahead) / DAY) + 1)
  expect(days).toEqual([1, expect.closeTo(0), 1005, 1004, 1003, 1002, 1001])
  await expect.poll(() => sizeOf(join(dsh.dataDir, 'backups/pool'))).toBeLessThan(1000)
})

test('a picture leaves the pool with the last record that names it', async () => {
  const bytes = Buffer.concat([PIXEL, Buffer.from('Shared')])
  const shared = await addSticker("it's one", bytes)
  await addSticker('two', bytes)
  await backUp()
  await erase(dsh, "it's one")
  expect(pool()).toContain(shared)
  await erase(dsh, 'two')
  expect(pool()).not.toContain(shared)
})

test('a backup that is rotated out by its own restore still gives its files', async () => {
  const put = (text) => importFile(dsh, archive([], { files: [fileFor('mo', 'files/once.txt', text)] }))
  const first = await backUp()
  await put('Only in one backup')
  await restore(first)
  await dsh.api('DELETE', 'cards/mo/file?name=once.txt')
  for (let more = 0; more < 2; more++) await restore(first)
  const oldest = (await backups('restore')).at(-1)
  await restore(oldest.id)
  expect(await backups('restore')).not.toContainEqual(oldest)
  expect(await filesOf(dsh, 'mo')).toMatchObject({ 'files/once.txt': 'Only in one backup' })
  for (const { id } of await backups('restore')) await dsh.api('DELETE', `backups/${id}`)
})

test('a backup of the first format, with its pictures inside, is listed, scrubbed and restored', async () => {
  const id = '2026-12-01T10-00-00.000Z-replace'
  const folder = join(dsh.dataDir, 'backups', id)
  mkdirSync(join(folder, 'cards', derivedId('old')), { recursive: true })
  writeFileSync(join(folder, 'cards', derivedId('old'), 'notes.md'), 'Old notes')
  const db = new DatabaseSync(join(folder, 'backup.db'))
  db.exec(`
    CREATE TABLE records (id TEXT UNIQUE, card TEXT, kind TEXT, picture TEXT, erased INTEGER, json TEXT);
    CREATE TABLE pictures (hash TEXT, erased INTEGER, bytes BLOB);
    CREATE TABLE conversations (id TEXT, card TEXT)`)
  const [stays, goes] = ['Picture that stays', 'Picture that goes'].map((text) =>
    Buffer.from([...PIXEL, ...Buffer.from(text)]),
  )
  for (const bytes of [stays, goes]) db.prepare('INSERT INTO pictures VALUES (?, 0, ?)').run(sha256(bytes), bytes)
  const card = create({ id: 'old', kind: 'card', name: 'Old', picture: sha256(stays) })
  const sticker = create({ id: 'goes', kind: 'sticker', card: 'old', name: 'Name that goes', picture: sha256(goes) })
  for (const { id, kind, picture } of [card, sticker])
    db.prepare("INSERT INTO records VALUES (?, 'old', ?, ?, 0, ?)").run(
      id,
      kind,
      picture,
      JSON.stringify(id === 'old' ? card : sticker),
    )
  db.close()

  expect((await dsh.api('GET', 'backups')).at(-1)).toMatchObject({ id, cards: ['Old'], records: 2, damaged: false })
  await erase(dsh, 'goes')
  expect([backupsHolding('that goes'), backupsHolding('that stays').length]).toEqual([[], 1])
  const reply = await restore(id)
  expect(await filesOf(dsh, 'old')).toEqual({ 'notes.md': 'Old notes' })
  expect(Buffer.from(await (await dsh.fetch('GET', `pictures/${sha256(stays)}`)).bytes())).toEqual(stays)
  await undo(dsh, reply)
  await erase(dsh, 'old')
  expect([backupsHolding('that stays'), backupsHolding('notes.md'), backupsHolding('Old notes')]).toEqual([[], [], []])
  await dsh.api('DELETE', `backups/${(await backups('restore'))[0].id}`)
})

test('a restore is a new edit that browsers follow, spares nothing erased, and can be undone', async () => {
  await importFile(dsh, whole('yun'))
  const id = await backUp()
  await change(dsh, 'yun-memory', { text: 'Changed since' })
  await erase(dsh, 'yun-diary')
  const later = await addCard(dsh, { name: 'Later' })
  await dsh.api('DELETE', `cards/yun/file?name=${encodeURIComponent('相册/表.txt')}`)
  const { cursor } = await dsh.api('POST', 'sync', { cursor: null })

  expect((await restore(id, 'preview=1')).trashedCards).toEqual([{ id: later, name: 'Later' }])
  const reply = await restore(id)
  expect([reply.added, reply.changed, reply.trashed]).toEqual([{}, { memory: 1 }, { card: 1 }])
  const { records } = await dsh.api('POST', 'sync', { cursor })
  expect(records.find((record) => record.id === 'yun-memory').text).toBe('Memory of yun')
  expect(await liveTexts(dsh, 'yun', 'diary')).toEqual([])
  expect(await filesOf(dsh, 'yun')).toMatchObject({ 'files/相册/表.txt': 'File of yun' })
  expect(await backups('restore')).toHaveLength(1)

  await undo(dsh, reply)
  expect(await liveTexts(dsh, 'yun')).toEqual(['Changed since'])
  expect((await recordIn(dsh, later)).deleted).toBeNull()
})

test('a restore of one card, even from the trash, leaves the other cards and the settings alone', async () => {
  for (const card of ['one', 'other']) await importFile(dsh, whole(card))
  const id = await backUp()
  for (const card of ['one', 'other']) {
    await change(dsh, `${card}-memory`, { text: 'Changed since' })
    await dsh.add(memory('Added since', { card }))
    await importFile(dsh, archive([], { files: [fileFor(card, 'notes.md', 'Noted since')] }))
  }
  await change(dsh, 'settings', { recallCount: 11 })
  await change(dsh, 'one', { deleted: new Date().toISOString() })
  const newer = await addCard(dsh, { name: 'Newer' })
  const rest = async () => [(await dsh.records()).filter(({ card }) => card !== 'one'), await filesOf(dsh, 'other')]
  const before = await rest()

  const reply = await restore(id, 'card=one')
  expect(reply).toMatchObject({ cards: ['one'], trashedCards: [], settings: [] })
  expect((await recordIn(dsh, 'one')).deleted).toBeNull()
  expect(await liveTexts(dsh, 'one')).toEqual(['Memory of one'])
  expect(await filesOf(dsh, 'one')).not.toHaveProperty(['notes.md'])
  expect(await rest()).toEqual(before)
  await expect(restore(id, `card=${newer}`)).rejects.toThrow(/404 card/)
})

test('what a restore removes is not forgotten, and can be learned again', async () => {
  const card = await addCard(dsh, { name: 'Again' })
  const id = await backUp()
  await dsh.add(memory('Lin keeps bees', { card }))
  await restore(id, `card=${card}`)
  expect(await liveTexts(dsh, card)).toEqual([])
  dsh.model.script.background = reflecting({ bees: { text: 'Lin keeps bees' } })
  await dsh.say(await dsh.open(card), 'I keep bees')
  await goQuiet(dsh)
  expect(await liveTexts(dsh, card)).toEqual(['Lin keeps bees'])
})

test('a file that was empty at the backup is emptied and kept aside, and undo brings it back', async () => {
  const card = await addCard(dsh, { name: 'Blank' })
  const id = await backUp()
  expect((await restore(id, 'preview=1')).files).toBe(0)
  const texts = { 'persona.md': 'Persona since', 'notes.md': 'Notes since' }
  await importFile(dsh, archive([], { files: Object.entries(texts).map(([path, text]) => fileFor(card, path, text)) }))
  const reply = await restore(id)
  expect(Object.entries(await filesOf(dsh, card)).sort()).toEqual([
    [expect.stringMatching(/^files\/notes \(\w+\)\.md$/), 'Notes since'],
    [expect.stringMatching(/^files\/persona \(\w+\)\.md$/), 'Persona since'],
  ])
  await undo(dsh, reply)
  expect(await filesOf(dsh, card)).toEqual(texts)
})

test('what arrives in the trash is not counted as new, and an exported starter makes no twin', async () => {
  const [from, to] = await Promise.all([Dsh.start(), Dsh.start()])
  onTestFinished(() => Promise.all([from.stop(), to.stop()]))
  const [{ id: card, name }] = await from.api('GET', 'cards')
  await from.add(memory('Kept', { card }), memory('Binned', { card, deleted: new Date().toISOString() }))
  const { added, trashed } = await importFile(to, await exportOf(from, { card }))
  expect([added.memory, trashed]).toEqual([1, { memory: 1 }])
  expect(await to.api('GET', 'cards')).toMatchObject([{ id: card, name }])
})

test('erasing takes the text out of every backup at once, however many records go', async () => {
  const secrets = corpus(3000, { card: 'lan' }).map((draft, index) => ({
    ...draft,
    text: `SECRET-${index}-X ${draft.text}`,
  }))
  await importFile(dsh, archive([{ id: 'lan', kind: 'card', name: 'Lan' }, ...secrets]))
  await backUp()
  await importFile(dsh, archive(secrets.map((draft) => ({ ...draft, text: `${draft.text} more` }))), {
    mode: 'replace',
  })
  await backUp()
  expect(backupsHolding('SECRET-7-X').length).toBeGreaterThan(2)
  await erase(dsh, ...secrets.filter((_, index) => index % 2).map(({ id }) => id))
  const paths = backupsHolding('SECRET-')
  const left = paths.filter((path) => /SECRET-\d*[13579]-X/.test(readFileSync(path, 'latin1')))
  expect(left).toEqual([])
  expect(paths).not.toEqual([])

  const watcher = watch(join(dsh.dataDir, 'backups'))
  const making = backUp()
  await once(watcher, 'change')
  watcher.close()
  await erase(dsh, 'lan')
  expect(backupsHolding('SECRET-')).toEqual([])
  await making
  expect(backupsHolding('SECRET-')).toEqual([])
})

test('erasing a record takes along the old text that undo had kept', async () => {
  const saying = (text) => archive([{ id: 'kept', kind: 'memory', card: 'mo', text }])
  await importFile(dsh, saying('The first wording'))
  const reply = await importFile(dsh, saying('The second wording'))
  await erase(dsh, 'kept')
  await undo(dsh, reply)
  await expect.poll(() => dsh.filesHolding(' wording')).toEqual([])
})

test('erasing a card takes its name, pictures and files out of the backups and the list of imports', async () => {
  const avatar = Buffer.concat([PIXEL, Buffer.from('Picture of pip')])
  const file = whole('pip')
  file.records[0].picture = sha256(avatar)
  file.pictures[sha256(avatar)] = avatar.toString('base64')
  await importFile(dsh, file, { name: 'Name of pip.json' })
  await backUp()
  await erase(dsh, 'pip')
  expect(backupsHolding(' of pip')).toEqual([])
  await expect.poll(() => dsh.filesHolding('Name of pip')).toEqual([])
})

test('what was erased just before a crash leaves the backups at the next start, a migration backup included', async () => {
  await addCard(dsh, { name: 'Crash' }, memory('Erased in the dark', { id: 'dark' }))
  await backUp()
  await dsh.halt()
  const connection = openDatabase(join(dsh.dataDir, 'keepsake.db'))
  // As after being killed in a migration's backup, and then several times just after it.
  mkdirSync(join(dsh.dataDir, 'backups/.draft'))
  writeFileSync(join(dsh.dataDir, 'backups/.draft/backup.db'), 'Erased in the dark')
  for (let kills = 0; kills < 3; kills++) backUpBeforeMigrating(connection, dsh.dataDir)
  new Store(new Database(connection)).write([tombstone('dark')])
  connection.close()
  expect(backupsHolding('Erased in the dark').filter((path) => path.includes('migration'))).toHaveLength(1)
  await dsh.boot()
  expect(await backups('migration')).toMatchObject([{ damaged: false, cards: expect.arrayContaining(['Crash']) }])
  await expect.poll(() => backupsHolding('Erased in the dark')).toEqual([])
})

test("a migration's backup holds no own files, and empties none", async () => {
  const before = await filesOf(dsh, 'other')
  expect(before).toHaveProperty(['persona.md'])
  expect((await restore((await backups('migration'))[0].id)).files).toBe(0)
  expect(await filesOf(dsh, 'other')).toEqual(before)
})

test('a damaged backup is named, refused and can be deleted', async () => {
  const id = await backUp()
  writeFileSync(join(dsh.dataDir, 'backups', id, 'backup.db'), 'not a database, and long enough to be told from one')
  await expect(restore(id)).rejects.toThrow(/400 This backup is damaged/)
  await erase(dsh, await addCard(dsh, { name: 'Brief' }))
  expect((await dsh.api('GET', 'status')).problems).toEqual([expect.stringContaining(id)])
  await dsh.api('DELETE', `backups/${id}`)
  expect((await dsh.api('GET', 'status')).problems).toEqual([])
  await expect(dsh.api('DELETE', 'backups/..%2Fvault')).rejects.toThrow(/404/)
})

test('after a damaged store is moved away, a backup fills the fresh one', async () => {
  const chat = await dsh.open('mo')
  const id = await backUp()
  const before = await dataOf(dsh)
  await dsh.halt()
  renameSync(join(dsh.dataDir, 'keepsake.db'), join(dsh.scratch, 'damaged.db'))
  for (const name of ['keepsake.db-wal', 'keepsake.db-shm', 'vault', 'pictures'])
    rmSync(join(dsh.dataDir, name), { recursive: true, force: true })
  await dsh.boot()
  await restore(id)
  expect(await dataOf(dsh)).toEqual(before)
  expect(await recordIn(dsh, 'dark')).toEqual(tombstone('dark'))
  expect((await dsh.api('GET', `conversations/${chat}`)).card).toBe('mo')
})

test('an import killed between its files and its commit leaves nothing, and then goes in whole', async () => {
  const file = whole('killed')
  file.records = file.records.concat(corpus(40_000, { card: 'killed', seed: 2 }))
  const importing = importFile(dsh, file, { job: 'j' }).catch(() => 'killed')
  await expect
    .poll(async () => (await dsh.api('GET', 'imports/progress?job=j'))?.stage, { interval: 1 })
    .toBe('checking')
  const folder = join(dsh.dataDir, 'vault', `Name of killed-${derivedId('killed')}`)
  await expect.poll(() => existsSync(join(folder, 'files/相册/表.txt')), { interval: 2 }).toBe(true)
  await dsh.halt('SIGKILL')
  expect(await importing).toBe('killed')
  await dsh.boot()
  expect(await recordIn(dsh, 'killed')).toBeUndefined()
  expect(existsSync(folder)).toBe(false)
  await importFile(dsh, file)
  await dsh.halt('SIGKILL')
  await dsh.boot()
  const exported = await exportOf(dsh, { card: 'killed' })
  expect([exported.records.length, exported.files.length]).toEqual([40_004, 2])
})
