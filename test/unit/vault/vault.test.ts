import fs, {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join, relative } from 'node:path'
import { marked } from 'marked'
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { review } from '../../../src/core/memory/fading.ts'
import { forget, UNTRASH, withdraw } from '../../../src/core/memory/forgetting.ts'
import { create } from '../../../src/core/records/edit.ts'
import { tombstone } from '../../../src/core/records/schema.ts'
import { DAY } from '../../../src/core/time.ts'
import { Host } from '../../../src/host/host.ts'
import { apiRoutes } from '../../../src/host/routes/app.ts'
import { seeded } from '../../support/random.ts'
import { scratchFolder } from '../../support/scratch.ts'

let host
let card

const call = async (method, path, body) =>
  (await apiRoutes(host).request(`/${path}`, { method, body: body && JSON.stringify(body) })).json()
/** The health check waits for the vault before it looks. */
const settle = () => call('GET', 'health')
const troubles = async () => (await settle()).filter(({ ok }) => !ok).map(({ check }) => check)
const add = (kind, text, more = {}) =>
  host.store.add({ kind, card: card.id, text, at: '2027-03-01T17:00:00Z', ...more })
const pathOf = (name) => join(host.folders.existing(card.id), name)
const read = (name) => readFileSync(pathOf(name), 'utf8')
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
const namesIn = (folder) =>
  filesIn(folder)
    .map((path) => relative(folder, path).replace(/-\w{12}\.md/, '.md'))
    .sort()
const holding = (text) => filesIn(host.dir).filter((path) => readFileSync(path).includes(text))

const open = (dir) => new Host({ dir, dshHome: dir, config: {} }, { features: async () => ({}) })

beforeEach(() => {
  host = open(scratchFolder())
  host.preferences.setLocale({ language: 'en', zone: 'Asia/Shanghai' })
  card = host.store.add({ kind: 'card', name: 'Mo' })
  onTestFinished(async () => {
    vi.restoreAllMocks()
    await host.close()
  })
})

test('diary, memories, entities and the words said each get their pages', async () => {
  const suzhou = add('memory', 'Lin lives in Suzhou', { entities: ['Lin'], chapter: 'story', at: '2027-01-01T00:00Z' })
  add('memory', 'Lin lives in Xiamen', { entities: ['lin', '../厦门'], supersedes: [suzhou.id] })
  add('memory', 'Lin hates celery', { deleted: '2027-03-02' })
  add('diary', 'The sea was loud.', { title: 'Moving day', day: '2027-03-02' })
  add('message', 'I moved\ntoday')
  await settle()
  expect(namesIn(pathOf(''))).toEqual([
    'README.md',
    'conversations/2027-03-02.md',
    'diary/2027-03.md',
    'entities/Lin.md',
    'entities/厦门.md',
    'memories/story.md',
    'memories/you.md',
    'notes.md',
    'persona.md',
  ])
  expect(read('README.md')).toContain('one-way')
  expect(read('memories/story.md')).toContain('- 2027-01-01 *Fact · no longer true* Lin lives in Suzhou')
  expect(read('memories/you.md')).toContain('Lin lives in Xiamen\n  - Replaced: Lin lives in Suzhou')
  expect(read('diary/2027-03.md')).toContain('## 2027-03-02 Moving day\n\nThe sea was loud.')
  expect(read('conversations/2027-03-02.md')).toContain('**01:00 You**\n\n> I moved  \n> today')
  expect(holding('celery').filter((path) => path.endsWith('.md'))).toEqual([])
})

test('a new message writes one page, and a review writes none', async () => {
  const memory = add('memory', 'Lin plays the cello')
  for (let day = 10; day < 20; day++) add('message', 'Hello', { at: `2027-03-${day}T00:00Z` })
  await settle()
  const rename = vi.spyOn(fs, 'renameSync')
  add('message', 'Again', { at: '2027-03-12T01:00Z' })
  host.store.update(memory, review(memory, Date.now()))
  await settle()
  expect(rename.mock.calls.map(([, to]) => to)).toEqual([pathOf('conversations/2027-03-12.md')])
})

test("a turn reads its own day's messages and no others, after a restart too", async () => {
  const now = () => ({ at: new Date().toISOString() })
  const years = Array.from({ length: 600 }, () => ({ kind: 'message', card: card.id, text: 'Old', at: '2020-01-01' }))
  host.store.write(years.map((draft) => create(draft)))
  add('message', 'Morning', now())
  await settle()
  await host.close()
  host = open(host.dir)
  const after = host.store.after.bind(host.store)
  const reading = vi.spyOn(host.store, 'after')
  add('message', 'Evening', now())
  await host.vault.settle()
  const seen = reading.mock.calls.flatMap((args) => [...after(...args)])
  expect(seen.map(({ record }) => record.text)).toEqual(['Morning', 'Evening'])
  expect(readFileSync(holding('> Evening')[0], 'utf8')).toContain('> Morning')
  expect(host.shelves.isFilled(card.id)).toBe(false)
})

test('after any run of changes, the pages are those that a fresh writing gives', async () => {
  const { pick } = seeded(7)
  const at = () => new Date(Date.now() + pick([-40, -1, 0, 0, 1]) * DAY).toISOString()
  const pages = () => filesIn(pathOf('')).map((path) => [path, readFileSync(path, 'utf8')])
  for (let i = 0; i < 120; i++) add('message', 'Old', { at: '2020-01-01T00:00Z' })
  for (let step = 0; step < 300; step++) {
    const kind = pick(['memory', 'diary', 'message'])
    const held = pick([...host.store.each(card.id, [kind])].slice(-9))
    const fields = {
      at: at(),
      day: at().slice(0, 10),
      chapter: pick(['you', 'story']),
      entities: [pick(['A', 'B', 'C'])],
    }
    const deed = held ? pick(['add', 'add', 'add', 'edit', 'trash', 'erase']) : 'add'
    if (deed === 'add') add(kind, `Text ${step}`, { ...fields, supersedes: held ? [held.id] : [] })
    if (deed === 'edit') host.store.update(held, pick([fields, { text: `Edit ${step}` }]))
    if (deed === 'trash') host.store.update(held, pick([forget(held, step), withdraw(step), UNTRASH]))
    if (deed === 'erase') host.store.write([tombstone(held.id)])
    await host.vault.settle()
    if (step % 15 > 0) continue
    const before = pages()
    rmSync(pathOf(''), { recursive: true })
    await host.vault.writeMissing()
    expect(before).toEqual(pages())
  }
})

test("a card's folder is found after the user renames it, and made again after they delete it", async () => {
  await settle()
  const renamed = pathOf('').replace('Mo-', 'My friend-')
  writeFileSync(pathOf('notes.md'), 'My notes')
  renameSync(pathOf(''), renamed)
  expect([host.folders.existing(card.id), host.folders.ownText(card).notes]).toEqual([renamed, 'My notes'])
  rmSync(renamed, { recursive: true })
  expect(host.folders.existing(card.id)).toBeUndefined()
  await host.close()
  host = open(host.dir)
  expect(await troubles()).toEqual([])
})

test('markup stays text', async () => {
  const text =
    '<script>x</script> ![a](http://h/a.png) [b][c] `d` **e** _f_ &lt;\n[c]: http://h\n# g\n```\n1. h\n---\n- [ ] i\n> j'
  host.store.update(card, { name: text })
  add('memory', text, { entities: [text] })
  add('diary', text, { title: text })
  add('message', text, { speaker: text })
  await settle()
  for (const path of filesIn(pathOf('')).filter((each) => statSync(each).size > 0)) {
    const html = marked.parse(readFileSync(path, 'utf8'))
    expect(html).toContain('&lt;script&gt;x&lt;/script&gt; ![a](')
    expect(html).toContain('`d` **e** _f_ &amp;lt;')
    expect(html).not.toMatch(/<(script|img|pre|ol|hr|input)|>g<\/h1>|>b<\/a>/)
  }
})

test("a file that it didn't make is never touched, and the user's two are made only once", async () => {
  await settle()
  mkdirSync(pathOf('diary'))
  writeFileSync(pathOf('diary/2027-03.md'), 'Mine')
  writeFileSync(pathOf('notes.md'), 'My notes')
  rmSync(pathOf('persona.md'))
  const entry = add('diary', 'Ours')
  host.store.update(card, { name: 'Mo II' })
  expect(await troubles()).toEqual(['vault'])
  host.store.write([tombstone(entry.id)])
  await settle()
  expect([read('diary/2027-03.md'), read('notes.md'), existsSync(pathOf('persona.md'))]).toEqual([
    'Mine',
    'My notes',
    false,
  ])
})

test('a rename that fails twice loses nothing, and one that always fails is shown with the old page intact', async () => {
  await settle()
  const locked = () => {
    throw Object.assign(new Error('EPERM: operation not permitted'), { code: 'EPERM' })
  }
  const rename = vi.spyOn(fs, 'renameSync').mockImplementationOnce(locked).mockImplementationOnce(locked)
  for (let i = 0; i < 8; i++) add('memory', `Fact ${i}`)
  expect(await troubles()).toEqual([])
  const page = read('memories/you.md')
  expect(page.match(/Fact \d/g)).toHaveLength(8)

  rename.mockImplementation(locked)
  add('memory', 'Fact 8')
  await settle()
  expect(host.problems.get('vault').message).toContain('EPERM')
  expect([read('memories/you.md'), readdirSync(pathOf('memories'))]).toEqual([page, ['you.md']])
  rename.mockRestore()
  await settle()
  expect([read('memories/you.md').includes('Fact 8'), host.problems.size]).toEqual([true, 0])
})

test("an erased record's text is gone from the folder as the erasure returns", async () => {
  const older = add('memory', 'Lin loved Quillon', { entities: ['Quillon'], chapter: 'story' })
  add('memory', 'Lin has moved on', { supersedes: [older.id] })
  await settle()
  expect(holding('Quillon').filter((path) => path.endsWith('.md'))).toHaveLength(3)
  host.store.write([tombstone(older.id)])
  await host.erasure.settle()
  expect([holding('Quillon'), namesIn(pathOf('entities'))]).toEqual([[], []])
  await settle()
  expect([holding('Quillon'), read('memories/you.md')]).toEqual([[], expect.stringContaining('Lin has moved on')])
})

test('what a process erased just before it died leaves the pages, with its half-written file', async () => {
  const said = add('message', 'Quillon')
  await settle()
  writeFileSync(pathOf('conversations/.keepsake-half.tmp'), 'Quillon')
  const other = open(host.dir)
  other.store.write([tombstone(said.id)])
  await other.close()
  await host.erasure.settle()
  expect(holding('Quillon')).toEqual([])
})

test('an erasure waits for another process that is writing the pages', async () => {
  const said = add('message', 'Quillon')
  await settle()
  host.db.setState('lease vault', { pid: process.ppid, token: 'theirs' })
  host.store.write([tombstone(said.id)])
  const look = vi.spyOn(host.vault, 'settle')
  const left = host.erasure.settle().then(() => holding('Quillon'))
  await expect.poll(() => look.mock.calls.length, { timeout: 30_000 }).toBeGreaterThan(1)
  host.db.setState('lease vault', null)
  expect(await left).toEqual([])
})

test("an erased card's folder goes, but for what the user put in it", async () => {
  const other = host.store.add({ kind: 'card', name: 'Yun' })
  for (const { id } of [card, other]) add('message', 'Quillon', { card: id })
  await settle()
  const folder = pathOf('')
  writeFileSync(pathOf('notes.md'), 'My notes')
  host.store.write([tombstone(card.id), tombstone(other.id)])
  await host.erasure.settle()
  expect(holding('Quillon')).toEqual([])
  await settle()
  expect([namesIn(folder), host.folders.existing(other.id)]).toEqual([['notes.md'], undefined])
})

test("a new place gets the user's files and the pages, and the old one is emptied", async () => {
  add('memory', 'Lin plays the cello')
  await settle()
  const before = pathOf('')
  writeFileSync(pathOf('persona.md'), 'Afraid of thunder')
  writeFileSync(pathOf('files/song.txt'), 'La')
  writeFileSync(pathOf('memories/you copy.md'), read('memories/you.md'))
  const names = namesIn(before)
  host.preferences.change({ vaultDir: scratchFolder() })
  host.folders.of(card)
  await settle()
  expect([namesIn(pathOf('')), read('persona.md'), existsSync(before)]).toEqual([names, 'Afraid of thunder', false])
})

test('a new time zone moves messages to their day there', async () => {
  add('message', 'Hello')
  await settle()
  host.preferences.setLocale({ language: 'zh', zone: 'UTC' })
  await settle()
  expect(namesIn(pathOf('conversations'))).toEqual(['2027-03-01.md'])
  expect(read('conversations/2027-03-01.md')).toContain('17:00 你')
})

test('the health check finds missing pictures, dead links and missing pages, and repairs each', async () => {
  const sticker = host.store.add({ kind: 'sticker', card: card.id, name: 'Wave', picture: 'a'.repeat(64) })
  const source = add('message', 'Hello')
  const memory = add('memory', 'Lin says hello', { sources: [source.id, 'nowhere'], supersedes: ['nothing'] })
  await settle()
  rmSync(pathOf('memories'), { recursive: true })
  expect(await troubles()).toEqual(['pictures', 'links', 'vault'])
  for (const check of await troubles()) await call('POST', `health/${check}`)
  expect(await troubles()).toEqual([])
  expect(host.store.get(memory.id)).toMatchObject({ sources: [source.id], supersedes: [] })
  expect(host.store.get(sticker.id).deleted).not.toBeNull()
  expect(read('memories/you.md')).toContain('Lin says hello')
})

test("a memory's page gives its date, its time and how it repeats", async () => {
  add('memory', 'Take the pills', { due: '2027-03-05', time: '15:00' })
  add('memory', "Lin's birthday", { due: '2001-03-22', repeats: 'yearly' })
  add('memory', 'Call Mum', { due: '2025-10-06', time: '08:30', repeats: 'lunar' })
  await settle()
  for (const line of [
    'due 2027-03-05 15:00* Take the pills',
    "yearly 03-22* Lin's birthday",
    'yearly on lunar month 8, day 15 08:30* Call Mum',
  ])
    expect(read('memories/you.md')).toContain(line)
})
