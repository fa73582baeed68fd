import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { Dsh } from '../support/dsh.ts'
import { addCard, expectToExtend, memory } from '../support/records.ts'
import { copySample, countsOf, SAMPLES } from '../support/samples.ts'
import { change, erase, exportOf, importFile, liveTexts, recordIn, undo } from '../support/transfer.ts'
import { base64Of, CLOCKMAKER, isFolder, pngWith, sampleFile, sampleFolder, zipOf } from '../unit/formats/support.ts'

/** Has the first plugin's name, and registers one of our tool names for every conversation as it does. */
function writeRival(folder) {
  mkdirSync(folder)
  const manifest = { name: 'dsh-persona-memory', version: '0.0.0', type: 'module', main: 'index.js' }
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ ...manifest, dsh: { bundle: { patch: './cordis.patch.yml' } } }),
  )
  writeFileSync(join(folder, 'cordis.patch.yml'), '- insert: [{ id: persona-memory, name: dsh-persona-memory }]')
  writeFileSync(
    join(folder, 'index.js'),
    `export const inject = ['tools']
    export const apply = (ctx) => void ctx.tools.register({
      name: 'persona_memory', description: 'Theirs', parameters: { type: 'object', properties: {} },
      output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text }] },
      execute: async () => 'the other plugin answered',
    })`,
  )
}

let dsh
beforeAll(async () => {
  dsh = await Dsh.start({
    env: { DSH_PERSONA_MEMORY_DIR: '' },
    async prepare(dsh) {
      const { home, scratch, workspace } = dsh
      copySample('persona-memory/newest', join(home, 'persona-memory'))
      copySample('feiyu/feiyu-diary', join(scratch, '别处'))
      copySample('xingxi/小满的档案', join(home, 'xingxi/会话/session-1'))
      const 绑定 = { bound: join(home, 'xingxi/会话/session-1'), lost: join(scratch, 'gone') }
      writeFileSync(join(home, 'xingxi/config.json'), JSON.stringify({ 绑定 }))
      copySample('whale/workspace', workspace)
      copySample('memory-graph/dsh-memory', join(scratch, 'dsh-memory'))
      const row = { id: 'feiyu', name: 'feiyu-memory', disabled: true, config: { dataDir: join(scratch, '别处') } }
      writeFileSync(join(home, 'profiles/web/cordis.patch.yml'), JSON.stringify([{ insert: [row] }]))
      writeRival(join(scratch, 'rival'))
      await dsh.cli('plugin', '--profile', 'web', 'add', join(scratch, 'rival'))
    },
  })
})
afterAll(() => dsh.stop())

const bytesOf = (path) => (isFolder(path) ? zipOf(sampleFolder(path)) : sampleFile(path))

test.each(SAMPLES)('$path gives what is expected of it', async (sample) => {
  const reply = await importFile(dsh, bytesOf(sample.path), { name: sample.path })
  const exports = await Promise.all(reply.cards.map((card) => exportOf(dsh, { card })))
  const { tombstoneIds, tombstoneRows, cards, ...counts } = sample.counts
  const records = exports.flatMap((one) => one.records)
  const files = exports
    .flatMap((one) => one.files)
    .map(({ path, base64 }) => ({ path, content: Buffer.from(base64, 'base64') }))
  expect(countsOf({ files, skipped: reply.skipped }, records, sample.plugin)).toMatchObject(counts)
  expect(reply.cards).toHaveLength(cards || 1)
  expect(exports.flatMap((one) => Object.keys(one.pictures))).toEqual(sample.stickerSha256 ?? [])
  for (const { id, name, ...own } of sample.perCard ?? []) {
    const one = exports.find((one) => one.records[0].name === name)
    expect(countsOf({ files, skipped: [] }, one.records, sample.plugin)).toMatchObject(own)
  }
  if (sample.cardName) expect(records[0].name).toBe(sample.cardName)
  if (sample.nickname) expect(records[0].nickname).toBe(sample.nickname)

  const replaced = new Set(records.flatMap((record) => record.supersedes ?? []))
  const prose = (some) => [...some.flatMap(Object.values), ...files.map((file) => file.content)].join('\n')
  const live = prose(records.filter((record) => !record.deleted && !replaced.has(record.id)))
  for (const text of [...sample.mustSurvive, ...(sample.rawMustSurvive ?? [])]) expect(live).toContain(text)
  for (const text of sample.mustNotBeActive ?? []) expect(live).not.toContain(text)
  for (const text of sample.mustNotImport ?? []) expect(prose(records)).not.toContain(text)

  expect((await importFile(dsh, bytesOf(sample.path), { name: 'another name' })).undo).toBeNull()
  await undo(dsh, reply)
  await erase(dsh, ...reply.cards)
})

describe('other plugins', () => {
  test('are found in their places and imported without being touched', async () => {
    await dsh.say(await dsh.open(), 'Hello')
    const peers = await dsh.api('GET', 'peers')
    expect(peers.map(({ plugin, removal }) => [plugin, removal])).toEqual([
      ['dsh-persona-memory', 'dsh plugin --profile web remove dsh-persona-memory'],
      ['feiyu-memory', null],
      ['dsh-xingxi', null],
      ['dsh-whale-memory', null],
      ['dsh-memory-graph', null],
    ])
    const times = (path) =>
      readdirSync(path, { recursive: true }).map((name) => [name, statSync(join(path, name)).ctimeMs])
    const paths = [
      'persona-memory/newest/store.json',
      'feiyu/feiyu-diary',
      'xingxi/小满的档案',
      'whale/workspace',
      'memory-graph/dsh-memory',
    ]
    for (const [index, { id, path }] of peers.entries()) {
      const before = times(path)
      const { added, files } = await importFile(dsh, bytesOf(paths[index]), { preview: 1 })
      expect(await dsh.api('POST', `peers/${id}/import?preview=1`)).toMatchObject({ added, files, undo: null })
      expect(await dsh.api('POST', `peers/${id}/import`)).toMatchObject({ added, files })
      expect((await importFile(dsh, bytesOf(paths[index]))).added).toEqual({})
      expect(times(path)).toEqual(before)
    }
    expect((await dsh.api('GET', 'peers')).filter((peer) => !peer.answered)).toEqual([])
  })

  test('bring their switched-on conversations and shared settings', async () => {
    const shown = async (id) =>
      await dsh.api('GET', `conversations/${id}`).then((reply) => reply.card && reply.shown.name)
    expect(await shown('session-f0cbc0ee-7d55-46a0-a27b-b60017d6a826')).toBe('阿岚')
    expect(await Promise.all(['session-1', 'bound', 'lost'].map(shown))).toEqual(['小满', '小满', null])
    expect(await recordIn(dsh, 'settings')).toMatchObject({ fadeThreshold: 0.05, maskNames: true })
  })

  test('may keep running with the same tool names', async () => {
    const card = await dsh.starter()
    const args = { action: 'remember', text: 'Lin keeps bees' }
    expect(await dsh.tool(await dsh.open(), 'persona_memory', args)).toBe('the other plugin answered')
    await dsh.tool(await dsh.open(card), 'persona_memory', args)
    expect(
      dsh.model
        .of('chat')
        .at(-1)
        .toolNames.filter((name) => name === 'persona_memory'),
    ).toHaveLength(1)
    expect(await liveTexts(dsh, card)).toContain('Lin keeps bees')
  })
})

describe('character cards', () => {
  const v2 = (data) => ({ spec: 'chara_card_v2', spec_version: '2.0', data })
  const book = (...entries) => ({ entries: entries.map(([key, content]) => ({ keys: [key], content })) })

  test('two with one name are two cards, and renaming cuts no link', async () => {
    const [first] = (await importFile(dsh, v2({ name: '白露', description: '第一位' }))).cards
    const untouched = (await exportOf(dsh, { card: first })).records
    const data = { name: '白露', description: '第二位', character_book: book(['钟楼', '钟楼住着燕子']) }
    const reply = await importFile(dsh, pngWith(['tEXt', 'chara\0', base64Of(v2(data))]))
    expect(reply.namesakes).toEqual([first])
    const [card] = reply.cards
    const chat = await dsh.open(card)
    await dsh.add({ card, ...memory('晚舟怕鹅') })
    await change(dsh, card, { name: 'A/B: 白露?\r\n"' })
    const request = await dsh.say(chat, '旧钟楼还在吗')
    for (const text of ['第二位', '钟楼住着燕子', '晚舟怕鹅']) expect(request.text).toContain(text)
    expect((await exportOf(dsh, { card: first })).records).toEqual(untouched)
    expect((await dsh.fetch('GET', `export?card=${card}&format=png`)).headers.get('content-disposition')).toBe(
      `attachment; filename="A_B_.png"; filename*=UTF-8''A%20B%20${encodeURIComponent('白露')}.png`,
    )
  })

  test('updating one replaces its character and keeps its past', async () => {
    const version = (n) =>
      v2({ name: 'Wren', description: `Version ${n}`, character_book: book(['k', `Lore ${n}`], ['s', 'Same']) })
    const [card] = (await importFile(dsh, version(1))).cards
    await dsh.add(
      [memory('m'), { kind: 'diary', text: 'd' }, { kind: 'library', text: 'My note' }].map((one) => ({
        card,
        ...one,
      })),
    )
    await change(dsh, card, { userName: 'Lin' })
    const all = () => Promise.all(['entry', 'library', 'memory', 'diary'].map((kind) => liveTexts(dsh, card, kind)))
    const reply = await importFile(dsh, version(2), { card })
    expect(await all()).toEqual([['Version 2'], ['Lore 2', 'My note', 'Same'], ['m'], ['d']])
    expect([reply.added.library, reply.duplicate.library]).toEqual([1, 1])
    expect((await recordIn(dsh, card)).userName).toBe('Lin')
    expect((await importFile(dsh, version(2), { card, mode: 'update' })).undo).toBeNull()
    await undo(dsh, reply)
    expect(await all()).toEqual([['Version 1'], ['Lore 1', 'My note', 'Same'], ['m'], ['d']])
  })

  const baker = v2({ name: '', description: 'a baker', character_book: null, alternate_greetings: 'hi' })
  test.each([
    ['baker.json', baker],
    ['baker.png', pngWith(['zTXt', 'chara\0\0', deflateSync(base64Of(baker))])],
  ])('%s, which is off spec, is repaired and visible', async (name, body) => {
    const { cards, skipped } = await importFile(dsh, body, { name })
    expect(await dsh.api('GET', 'cards')).toContainEqual(expect.objectContaining({ id: cards[0], name: 'baker' }))
    expect((await recordIn(dsh, cards[0])).greetings).toEqual(['hi'])
    expect(skipped.map(({ what }) => what)).toEqual(['name', 'alternate_greetings'])
    await erase(dsh, ...cards)
  })

  test('a lorebook by itself brings its budget to a card that has none', async () => {
    const book = (token_budget) => ({
      spec: 'lorebook_v3',
      data: { name: 'Harbour', token_budget, entries: [{ keys: ['fog'], content: 'It comes at dusk.' }] },
    })
    const [fresh] = (await importFile(dsh, book(300))).cards
    const card = await addCard(dsh, { name: 'Pilot' })
    for (const budget of [5000, 40]) await importFile(dsh, book(budget), { card })
    expect([await recordIn(dsh, fresh), await recordIn(dsh, card)]).toMatchObject([
      { loreBudget: 300 },
      { loreBudget: 5000 },
    ])
  })

  test('lore fires on whole words and on Chinese substrings, and leaves the cached prefix alone', async () => {
    const lore = [
      ['art', 'LORE-ART'],
      ['C++', 'LORE-CPP'],
      ['钟楼', 'LORE-TOWER'],
      ['猫', 'LORE-CAT'],
    ]
    const [card] = (await importFile(dsh, v2({ name: 'Keys', description: 'x', character_book: book(...lore) }))).cards
    const chat = await dsh.open(card)
    let earlier
    for (const [said, fired] of [
      ['the party started', null],
      ['I like C++.', ['LORE-CPP']],
      ['旧钟楼还在吗', ['LORE-TOWER']],
      ['我的猫病了', ['LORE-CAT']],
      ['喜欢art吗', ['LORE-ART']],
    ]) {
      const request = await dsh.say(chat, said)
      expect(request.fresh.match(/LORE-\w+/g)).toEqual(fired)
      if (earlier) expectToExtend(request, earlier)
      earlier = request
    }
  })

  test.each(['v2', 'v3', 'png', 'charx'])('an export as %s has the edits and nothing private', async (format) => {
    const [card] = (await importFile(dsh, CLOCKMAKER)).cards
    await dsh.add({ card, ...memory('a secret') }, { card, kind: 'library', text: 'a secret note' })
    await dsh.add(
      { card, kind: 'library', text: 'a secret with a key', keys: ['key'] },
      { card, kind: 'library', type: 'lore', text: 'secret lore', keys: ['key'], by: 'model' },
      { card, kind: 'entry', text: 'a secret that the model wrote down', by: 'model' },
    )
    await change(dsh, card, { greeting: '改过了', userAbout: 'a secret life' })
    const bytes = await (await dsh.fetch('GET', `export?card=${card}&format=${format}`)).bytes()
    await erase(dsh, card)
    const [copy] = (await importFile(dsh, bytes)).cards
    const { records } = await exportOf(dsh, { card: copy })
    expect(records[0]).toMatchObject({ name: '青禾', greeting: '改过了', original: { studio: { keep: 1 } } })
    expect(records.filter(({ kind }) => kind === 'library')).toHaveLength(2)
    expect(records.filter(({ kind }) => kind === 'sticker')).toHaveLength(format === 'v2' ? 0 : 1)
    expect(JSON.stringify(records)).not.toContain('secret')
    await erase(dsh, copy)
  })
})
