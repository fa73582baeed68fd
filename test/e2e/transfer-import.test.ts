import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { clarity } from '../../src/core/memory/fading.ts'
import { stateOf } from '../../src/core/memory/state.ts'
import { DAY } from '../../src/core/time.ts'
import { sha256 } from '../../src/formats/bytes.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, memory, PIXEL } from '../support/records.ts'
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
import { GIF, zipOf } from '../unit/formats/support.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start()
})
afterAll(() => dsh.stop())

/** A hand-written archive of one card, whose memories are given as texts by the ends of their ids. */
const written = (card, texts, more = {}) =>
  archive(
    [
      { id: card, kind: 'card', name: card },
      ...Object.entries(texts).map(([key, text]) => ({ id: `${card}-${key}`, kind: 'memory', card, text })),
    ],
    more,
  )
const head = async () => (await dsh.api('POST', 'sync', { cursor: null })).cursor.head

describe('merging', () => {
  test('a hand-written archive keeps its ids, can be searched, and changes nothing the second time', async () => {
    const file = archive([
      { id: '墨', kind: 'card', name: '墨墨' },
      { id: 'D1:3', kind: 'memory', card: '墨', text: 'Lin plays the cello', at: '2015-01-01T00:00:00Z' },
      { id: 'said 1', kind: 'message', card: '墨', text: 'ok', speaker: 'user', thread: 't' },
      { id: 'said 2', kind: 'message', card: '墨', text: 'ok', speaker: 'user', thread: 't' },
      { id: 'page', kind: 'diary', card: '墨', text: 'Rain.' },
    ])
    const start = await head()
    const expected = { cards: ['墨'], added: { card: 1, memory: 1, message: 2, diary: 1 }, skipped: [] }
    expect(await importFile(dsh, file, { preview: 1 })).toMatchObject({ ...expected, undo: null })
    expect(await head()).toBe(start)
    expect(await importFile(dsh, file)).toMatchObject(expected)
    const [hit] = await dsh.search('墨', 'cello')
    expect(hit).toMatchObject({ id: 'D1:3', at: '2015-01-01T00:00:00.000Z' })
    expect(clarity(hit, Date.now())).toBeGreaterThan(0.99)

    const once = await head()
    await dsh.advance(86_400_000)
    const again = await importFile(dsh, file)
    expect([again.cards, again.added, again.changed, again.undo]).toEqual([['墨'], {}, {}, null])
    expect(again.duplicate).toEqual(expected.added)
    expect(await head()).toBe(once)
  })

  test("a source that has changed updates what the user left alone, and not the user's edits", async () => {
    await importFile(dsh, written('drift', { a: 'zebra', b: 'old b', c: 'old c' }))
    await change(dsh, 'drift-b', { text: 'my own b' })
    await change(dsh, 'drift-c', { deleted: new Date().toISOString() })
    const reply = await importFile(dsh, written('drift', { a: 'apple', b: 'new b', c: 'old c' }))
    expect(await liveTexts(dsh, 'drift')).toEqual(['apple', 'my own b'])
    expect(reply.changed).toEqual({ memory: 1 })
    expect(reply.skipped).toEqual([{ what: '1 of the records', why: expect.stringContaining('trash') }])
  })

  test('an export keeps its stamps, so an older one loses to later edits and a newer one wins', async () => {
    const card = await addCard(dsh, { name: 'Stamps' }, memory('first', { id: 'stamped' }))
    const older = await exportOf(dsh, { card })
    await change(dsh, 'stamped', { text: 'second' })
    await importFile(dsh, older)
    expect(await liveTexts(dsh, card)).toEqual(['second'])
    const stamps = { '*': [0, Date.now() + dsh.ahead + 1000] }
    await importFile(dsh, archive([{ ...older.records[1], text: 'third', stamps }]))
    expect(await recordIn(dsh, 'stamped')).toMatchObject({ text: 'third', stamps })
  })

  test("ids that are erased, another card's or another kind's get new ones, and links follow", async () => {
    const other = await addCard(dsh, { name: 'Other' }, memory('theirs', { id: 'taken' }), memory('x', { id: 'gone' }))
    const card = await addCard(dsh, { name: 'Mine' }, memory('a memory', { id: 'kind' }))
    await erase(dsh, 'gone')
    const file = archive([
      { id: 'taken', kind: 'memory', card, text: 'Lives in Suzhou' },
      { id: 'kind', kind: 'message', card, text: 'I moved' },
      { id: 'gone', kind: 'memory', card, text: 'Lives in Xiamen', supersedes: ['taken'], sources: ['kind'] },
    ])
    expect(await importFile(dsh, file)).toMatchObject({ cards: [card], added: { memory: 2, message: 1 } })
    const { records } = await exportOf(dsh, { card })
    const idOf = (text) => records.find((record) => record.text === text).id
    expect(records.find((record) => record.text === 'Lives in Xiamen')).toMatchObject({
      supersedes: [idOf('Lives in Suzhou')],
      sources: [idOf('I moved')],
    })
    expect(await liveTexts(dsh, other)).toEqual(['theirs'])
    expect(idOf('a memory')).toBe('kind')
    expect((await importFile(dsh, file)).added).toEqual({})
  })

  test('an erased card comes in under a new id, once', async () => {
    await importFile(dsh, written('twice', { a: 'kept' }))
    await erase(dsh, 'twice')
    const { cards } = await importFile(dsh, written('twice', { a: 'kept' }))
    expect(cards).not.toEqual(['twice'])
    expect(await liveTexts(dsh, cards[0])).toEqual(['kept'])
    expect(await importFile(dsh, written('twice', { a: 'kept' }))).toMatchObject({ cards, undo: null })
  })

  test('card= takes a one-card archive in without renaming the card or doubling what it knows', async () => {
    const card = await addCard(dsh, { name: 'Target' }, memory('Likes tea.'))
    const file = written('visitor', { a: 'likes TEA', b: 'Likes figs', c: 'Likes figs' })
    const reply = await importFile(dsh, file, { card })
    expect([reply.cards, reply.added, reply.duplicate.memory]).toEqual([[card], { memory: 2 }, 1])
    expect(await liveTexts(dsh, card)).toEqual(['Likes figs', 'Likes figs', 'Likes tea.'])
    expect((await recordIn(dsh, card)).name).toBe('Target')
    expect(await recordIn(dsh, 'visitor')).toBeUndefined()
  })

  test("one card's memories go into another and stay in the first", async () => {
    const from = await addCard(dsh, { name: 'From' }, memory('Keeps bees'))
    const card = await addCard(dsh, { name: 'To' })
    await importFile(dsh, await exportOf(dsh, { card: from, kind: 'memories' }), { card })
    expect([await liveTexts(dsh, from), await liveTexts(dsh, card)]).toEqual([['Keeps bees'], ['Keeps bees']])
  })

  test('what was forgotten here does not return under another id, and the reply says so', async () => {
    const card = await addCard(dsh, { name: 'Quiet' }, memory('Hates celery', { deleted: new Date().toISOString() }))
    const reply = await importFile(dsh, written('celery', { a: 'Hates celery' }), { card })
    expect([reply.added, reply.skipped]).toEqual([
      {},
      [{ what: '1 of the records', why: expect.stringContaining('trash') }],
    ])
  })

  test('a card in the trash becomes visible', async () => {
    const card = await addCard(dsh, { name: 'Binned' }, memory('still here'))
    const file = await exportOf(dsh, { card })
    await change(dsh, card, { deleted: new Date().toISOString() })
    expect((await importFile(dsh, file)).added).toEqual({ card: 1, memory: 1 })
    expect(await dsh.search(card, 'still here')).toHaveLength(1)
  })
})

describe('replacing', () => {
  test('outranks even a later edit from a browser that was offline, and trashes only within its scope', async () => {
    const card = await addCard(dsh, { name: 'R' }, memory('as exported', { id: 'r1' }), { kind: 'diary', text: 'page' })
    const file = await exportOf(dsh, { card, kind: 'memory' })
    const offline = { ...(await recordIn(dsh, 'r1')), text: 'offline', stamps: { '*': [0, Date.now() * 2] } }
    await change(dsh, 'r1', { text: 'edited' })
    await dsh.add({ card, ...memory('added later') })
    const reply = await importFile(dsh, file, { mode: 'replace' })
    expect([reply.changed, reply.trashed]).toEqual([{ memory: 1 }, { memory: 1 }])
    await dsh.api('POST', 'sync', { cursor: null, records: [offline] })
    expect(await liveTexts(dsh, card)).toEqual(['as exported'])
    expect(await liveTexts(dsh, card, 'diary')).toEqual(['page'])
    expect(await dsh.api('GET', 'backups')).toContainEqual(expect.objectContaining({ reason: 'replace' }))

    await undo(dsh, reply)
    expect(await liveTexts(dsh, card)).toEqual(['added later', 'edited'])
    await importFile(dsh, archive([{ id: 'r1', kind: 'memory', card, text: 'by hand' }]))
    expect(await liveTexts(dsh, card)).toEqual(['added later', 'edited'])
  })

  test('with an export of an empty diary empties the diary', async () => {
    const card = await addCard(dsh, { name: 'Empty' })
    const file = await exportOf(dsh, { card, kind: 'diaries' })
    await dsh.add({ kind: 'diary', card, text: 'page' })
    expect((await importFile(dsh, file, { mode: 'replace' })).trashed).toEqual({ diary: 1 })
  })
})

describe('undo', () => {
  test('reverts only what still bears the import, and importing again brings it back', async () => {
    await importFile(dsh, written('u', { a: 'a1', b: 'b1' }))
    const second = written('u', { a: 'a2', b: 'b2', c: 'c2' })
    const reply = await importFile(dsh, second)
    await change(dsh, 'u-b', { text: 'b mine' })
    await undo(dsh, reply)
    expect(await liveTexts(dsh, 'u')).toEqual(['a1', 'b mine'])
    await expect(undo(dsh, reply)).rejects.toThrow(/404/)
    expect((await importFile(dsh, second)).added).toEqual({ memory: 1 })
    expect(await liveTexts(dsh, 'u')).toEqual(['a2', 'b mine', 'c2'])
  })

  test('of a stamped archive can be done and undone any number of times', async () => {
    const card = await addCard(dsh, { name: 'Again' }, memory('before', { id: 'again-1' }))
    const stamps = { '*': [0, Date.now() + dsh.ahead + 5] }
    const file = archive(['again-1', 'again-2'].map((id) => ({ id, kind: 'memory', card, text: id, stamps })))
    for (let round = 0; round < 3; round++) {
      const reply = await importFile(dsh, file)
      expect(await liveTexts(dsh, card)).toEqual(['again-1', 'again-2'])
      await undo(dsh, reply)
      expect(await liveTexts(dsh, card)).toEqual(['before'])
    }
  })

  test('hides a new card, and what it trashed is no duplicate of the same text from elsewhere', async () => {
    await undo(dsh, await importFile(dsh, written('fresh', { a: 'x' })))
    expect(await dsh.api('GET', 'cards')).not.toContainEqual(expect.objectContaining({ id: 'fresh' }))
    const card = await addCard(dsh, { name: 'Kept' })
    await undo(dsh, await importFile(dsh, written('one', { a: 'same words' }), { card }))
    await importFile(dsh, written('two', { a: 'same words' }), { card })
    expect(await liveTexts(dsh, card)).toEqual(['same words'])
  })

  test('takes back two imports of one field in turn, and forgets nothing', async () => {
    await importFile(dsh, written('turn', { a: 'first' }))
    const second = await importFile(dsh, written('turn', { a: 'second', b: 'new' }), { mode: 'replace' })
    await undo(dsh, await importFile(dsh, written('turn', { a: 'third', b: 'new' }), { mode: 'replace' }))
    await undo(dsh, second)
    expect([await liveTexts(dsh, 'turn'), stateOf(await recordIn(dsh, 'turn-b'))]).toEqual([['first'], 'withdrawn'])
  })

  test('of a replace leaves the edit that it gave back above the same export', async () => {
    const card = await addCard(dsh, { name: 'Mine' }, memory('exported', { id: 'mine' }))
    const file = await exportOf(dsh, { card })
    await change(dsh, 'mine', { text: 'edited' })
    await undo(dsh, await importFile(dsh, file, { mode: 'replace' }))
    await importFile(dsh, file)
    expect(await liveTexts(dsh, card)).toEqual(['edited'])
  })

  test('gives back the picture that was replaced', async () => {
    const withPicture = (bytes) =>
      archive([{ id: 'face', kind: 'card', name: 'Face', picture: sha256(bytes) }], {
        pictures: { [sha256(bytes)]: bytes.toString('base64') },
      })
    await importFile(dsh, withPicture(PIXEL))
    await undo(dsh, await importFile(dsh, withPicture(GIF)))
    expect((await exportOf(dsh, { card: 'face' })).pictures).toEqual(withPicture(PIXEL).pictures)
  })
})

describe('own files', () => {
  const withPersona = (card, text) => written(card, {}, { files: [fileFor(card, 'persona.md', text)] })

  test('a merge keeps both, a replace keeps the old one aside, and undo puts it back', async () => {
    await importFile(dsh, withPersona('files', 'mine'))
    const merged = await importFile(dsh, withPersona('files', 'theirs'))
    const aside = (text) => `files/persona (${sha256(Buffer.from(text)).slice(0, 6)}).md`
    expect(merged.skipped).toEqual([{ what: 'persona.md', why: expect.stringContaining(aside('theirs')) }])
    expect((await importFile(dsh, withPersona('files', 'theirs'))).files).toBe(0)
    expect(await filesOf(dsh, 'files')).toEqual({ 'persona.md': 'mine', [aside('theirs')]: 'theirs' })
    await undo(dsh, merged)

    const replaced = await importFile(dsh, withPersona('files', 'theirs'), { mode: 'replace' })
    expect(await filesOf(dsh, 'files')).toEqual({ 'persona.md': 'theirs', [aside('mine')]: 'mine' })
    await undo(dsh, replaced)
    expect(await filesOf(dsh, 'files')).toEqual({ 'persona.md': 'mine' })
  })

  test('the empty ones that the vault lays out are neither exported nor in the way', async () => {
    await importFile(dsh, written('blank', {}))
    const { folder } = await dsh.api('GET', 'cards/blank/files')
    await expect.poll(() => existsSync(join(folder, '../persona.md'))).toBe(true)
    expect(await filesOf(dsh, 'blank')).toEqual({})
    await importFile(dsh, withPersona('blank', 'theirs'))
    expect(await filesOf(dsh, 'blank')).toEqual({ 'persona.md': 'theirs' })
  })

  test('one that cannot be written takes the whole import back', async () => {
    await importFile(dsh, written('blocked', {}))
    mkdirSync(join((await dsh.api('GET', 'cards/blocked/files')).folder, 'a folder'))
    const files = [fileFor('blocked', 'files/first.txt', 'first file'), fileFor('blocked', 'files/a folder', 'x')]
    await expect(importFile(dsh, written('blocked', { a: 'x' }, { files }))).rejects.toThrow(/nothing was imported/)
    expect(await liveTexts(dsh, 'blocked')).toEqual([])
    expect(await filesOf(dsh, 'blocked')).toEqual({})
  })
})

describe('a staged zip', () => {
  const staging = () => readdirSync(join(dsh.dataDir, 'staging'), { recursive: true })
  const picture = Buffer.concat([PIXEL, Buffer.from('zipped')])
  const [pictures, files] = [{ [sha256(picture)]: picture.toString('base64') }, [fileFor('zip', 'files/图/a.txt', 'a')]]
  let zip
  beforeAll(async () => {
    await importFile(
      dsh,
      archive([{ id: 'zip', kind: 'card', name: 'Zip', picture: sha256(picture) }], { pictures, files }),
    )
    zip = await (await dsh.fetch('GET', 'export?card=zip&format=zip')).bytes()
    await erase(dsh, 'zip')
  })

  test.each([
    ['it is dropped', (staged) => dsh.api('DELETE', `imports/staged/${staged}`)],
    ['it is left alone', () => dsh.advance(DAY)],
    ['DSH is killed', () => dsh.halt('SIGKILL').then(() => dsh.boot())],
  ])('is private, and gone once %s', async (_, end) => {
    const { staged } = await importFile(dsh, zip, { stage: 1 })
    expect(staging().map((name) => statSync(join(dsh.dataDir, 'staging', name)).mode & 0o077)).toEqual([0, 0, 0])
    await end(staged)
    await expect.poll(staging).toEqual([])
    await expect(dsh.api('POST', `imports/staged/${staged}`)).rejects.toThrow(/404.*expired/)
  })

  test('is previewed for each choice and committed once', async () => {
    const card = await addCard(dsh, { name: 'Other' })
    const start = await head()
    const first = await importFile(dsh, zip, { stage: 1 })
    const send = (query) => dsh.api('POST', `imports/staged/${first.staged}?${query}`)
    expect((await send(`preview=1&card=${card}`)).cards).toEqual([card])
    expect([await send('preview=1'), await head()]).toEqual([first, start])
    const { cards } = await send('')
    expect((await exportOf(dsh, { card: cards[0] })).pictures).toEqual(pictures)
    expect([await filesOf(dsh, cards[0]), staging()]).toEqual([{ 'files/图/a.txt': 'a' }, []])
    await expect(send('')).rejects.toThrow(/404/)
  })
})

test("the panel's export is a zip once there are many pictures", async () => {
  const card = await addCard(dsh, { name: 'Many' })
  const typeOf = async (query) => (await dsh.fetch('GET', `export?card=${card}&${query}`)).headers.get('content-type')
  expect(await typeOf('format=auto')).toBe('application/json')
  await dsh.add(Array.from({ length: 50 }, (_, n) => ({ kind: 'sticker', card, name: `${n}` })))
  expect([await typeOf('format=auto'), await typeOf('')]).toEqual(['application/zip', 'application/json'])
})

test('a file sets neither folders nor the repository, and weakens privacy only when asked to', async () => {
  const wishes = { vaultDir: join(dsh.scratch, 'elsewhere'), repository: 'a/b', maskPersonal: false, recallCount: 3 }
  const file = archive([{ kind: 'settings', ...wishes, stamps: { '*': [5, 1] } }])
  const reply = await importFile(dsh, file)
  expect(reply.skipped.map(({ what }) => what.split(':')[0])).toEqual([
    "The Markdown vault's folder",
    'Repository',
    'Masking of personal details',
  ])
  expect(reply.settings).toContainEqual({ key: 'maskPersonal', from: true, to: false, weakens: true })
  const chosen = () => recordIn(dsh, 'settings').then((record) => Object.keys(wishes).map((key) => record[key]))
  expect(await chosen()).toEqual([undefined, undefined, undefined, 3])
  const weakened = await importFile(dsh, file, { weaken: 1, mode: 'replace' })
  expect(await chosen()).toEqual([undefined, undefined, false, 3])
  await undo(dsh, weakened)
  expect(await chosen()).toEqual([undefined, undefined, true, 3])
})

test('settings can be left out, and come into a chosen card only when asked for', async () => {
  await importFile(dsh, written('host', { a: 'here' }))
  const file = archive([...written('guest', { b: 'there' }).records, { kind: 'settings', dailyCalls: 7, nudge: true }])
  const before = await recordIn(dsh, 'settings')
  for (const query of [{ settings: 0 }, { settings: 0, mode: 'replace' }, { card: 'host' }]) {
    const reply = await importFile(dsh, file, query)
    expect(reply.settings).toEqual([{ key: 'dailyCalls', from: 40, to: 7, weakens: false }])
    expect(reply.skipped).toEqual([{ what: 'Most calls a day', why: expect.stringContaining('every card') }])
    expect(await recordIn(dsh, 'settings')).toEqual(before)
  }
  await importFile(dsh, file, { card: 'host', settings: 1 })
  expect((await recordIn(dsh, 'settings')).dailyCalls).toBe(7)
})

const good = written('bad', { a: 'fine' })
const withRecord = (record) =>
  archive([...good.records, { kind: 'memory', card: 'bad', id: 'b', text: 'x', ...record }])
const svg = Buffer.from('<svg/>')

test.each([
  ['an empty body', '', {}, 400, /empty/],
  ['a file cut short', JSON.stringify(good).slice(0, -20), {}, 400, /cut short/],
  ['foreign JSON', { hello: 1 }, {}, 400, /not a format/],
  ['a newer version', { ...good, version: 3 }, {}, 400, /newer version/],
  ['one bad record', withRecord({ at: 'Tuesday' }), {}, 400, /Record 3 \(b\).*at/],
  ['a text over the limit', withRecord({ text: 'x'.repeat(1_000_001) }), {}, 413, /limit/],
  ['a picture with no card', PIXEL, {}, 400, /no character card/],
  ['an SVG for a picture', { ...good, pictures: { [sha256(svg)]: svg.toString('base64') } }, {}, 400, /not a PNG/],
  ['a picture under the wrong hash', { ...good, pictures: { abc: PIXEL.toString('base64') } }, {}, 400, /damaged/],
  ['a file outside the card', { ...good, files: [fileFor('bad', 'files/../../x', '')] }, {}, 400, /outside/],
  ['a zip with a path outside it', zipOf(new Map([['../a.json', svg]])), {}, 400, /outside/],
  ['an unknown card', good, { card: 'nobody' }, 404, /nobody/],
  ['an unknown mode', good, { mode: 'erase' }, 400, /mode/],
])('%s is refused by its cause and changes nothing', async (_, body, query, status, cause) => {
  const state = async () => [
    await head(),
    (await dsh.api('GET', 'backups')).filter(({ reason }) => reason !== 'daily'),
    await dsh.api('GET', 'imports'),
    readdirSync(join(dsh.dataDir, 'staging')),
  ]
  const before = await state()
  const response = await dsh.fetch(
    'POST',
    `import?${new URLSearchParams({ name: 'a', mode: 'replace', ...query })}`,
    body,
  )
  expect([response.status, (await response.json()).error.message]).toEqual([status, expect.stringMatching(cause)])
  expect(await state()).toEqual(before)
})
