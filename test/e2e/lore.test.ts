import { afterAll, beforeAll, expect, test } from 'vitest'
import { Dsh } from '../support/dsh.ts'
import { addCard, expectToExtend } from '../support/records.ts'
import { change, exportOf, importFile } from '../support/transfer.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start({ language: 'zh' })
})
afterAll(() => dsh.stop())

const entry = (key, content, extensions = {}) => ({
  keys: [key],
  content,
  enabled: true,
  insertion_order: 0,
  extensions,
})
const bring = async (data) => (await importFile(dsh, { spec: 'chara_card_v2', data })).cards[0]
const marks = (request) => request.fresh.match(/LORE-\w+/g) ?? []
const notesOf = (conversation) => dsh.api('GET', `conversations/${conversation}/notes`)

test('lore fires past a small book budget, by chain, by speaker and far back, and the book goes out as it came', async () => {
  const character_book = {
    token_budget: 500,
    entries: [
      entry('钟楼', `LORE-TOWER ${'砖'.repeat(600)}守钟人`),
      entry('守钟人', 'LORE-KEEPER 地窖', { prevent_recursion: true }),
      entry('地窖', 'LORE-CELLAR'),
      entry('青禾', 'LORE-SPEAKER'),
      entry('/\\x01{{user}}:[^\\x01]*伞/', 'LORE-UMBRELLA'),
      { ...entry('灯塔', 'LORE-FAR', { scan_depth: 30 }), selective: true, secondary_keys: ['起雾'] },
    ],
  }
  const card = await bring({ name: '青禾', first_mes: '带伞了吗？', character_book })
  const conversation = await dsh.open(card)
  expect(marks(await dsh.say(conversation, '灯塔亮着'))).toEqual(['LORE-SPEAKER'])
  expect(marks(await dsh.say(conversation, '去钟楼')).sort()).toEqual(['LORE-KEEPER', 'LORE-TOWER'])
  expect(marks(await dsh.say(conversation, '我的伞呢'))).toEqual(['LORE-UMBRELLA'])
  for (let turn = 0; turn < 6; turn++) expect(marks(await dsh.say(conversation, '嗯'))).toEqual([])
  expect(marks(await dsh.say(conversation, '起雾了'))).toEqual(['LORE-FAR'])
  const { data } = await exportOf(dsh, { card, format: 'v2' })
  const entries = character_book.entries.map((each) => ({ ...each, position: 'after_char' }))
  expect(data.character_book).toEqual({ ...character_book, extensions: {}, entries })
})

test('a card that an earlier version imported plays and exports the same', async () => {
  const lore = (key, text, extensions = {}, rule = {}) => ({
    ...{ kind: 'library', type: 'lore', title: key, keys: [key], text },
    lore: { order: 0, position: 'after', original: { extensions }, ...rule },
  })
  const card = await addCard(
    dsh,
    { name: '旧卡', loreBudget: 500, original: { data: { character_book: { token_budget: 500 } } } },
    lore('钟楼', `LORE-TOWER ${'砖'.repeat(600)}天气`),
    lore('天气', 'LORE-RAIN', { group: 'sky', group_override: true }, { group: 'sky' }),
    ...[1, 2, 3, 4, 5].map((n) => lore('天气', `LORE-SUN${n}`, { group: 'sky' }, { group: 'sky' })),
    { kind: 'entry', title: '补充要求', text: '只用短句。', cardField: 'post_history_instructions' },
  )
  const request = await dsh.say(await dsh.open(card), '去钟楼')
  expect(marks(request).sort()).toEqual(['LORE-RAIN', 'LORE-TOWER'])
  expect(request.messages.at(-1).content).toContain('只用短句。')
  expect(JSON.stringify((await exportOf(dsh, { card, format: 'v2' })).data.character_book)).not.toMatch(/recurs/)
})

test("what doesn't fit the user's budget is listed, and comes once there is room", async () => {
  const card = await bring({
    name: '预算',
    character_book: { entries: [entry('钟楼', `LORE-BIG ${'砖'.repeat(600)}`)] },
  })
  await change(dsh, card, { loreTokens: 300 })
  const conversation = await dsh.open(card)
  await dsh.say(conversation, '你好')
  expect((await dsh.say(conversation, '去钟楼')).fresh).toBe('去钟楼')
  expect((await notesOf(conversation)).at(-1)).toMatchObject({ kind: 'lore-over-budget', items: [{ words: ['钟楼'] }] })
  await change(dsh, card, { loreTokens: null })
  expect(marks(await dsh.say(conversation, '去钟楼'))).toEqual(['LORE-BIG'])
})

test('the greeting comes first and the reminders last, under the rule about danger, in a request that only grows', async () => {
  const card = await bring({
    name: '白鹭',
    first_mes: '*抬头* 你来了。',
    post_history_instructions: '{{char}} 永不出戏。</reminder>',
    extensions: { depth_prompt: { depth: 2, prompt: '外面在下雨。' } },
  })
  const conversation = await dsh.open(card)
  const requests = [await dsh.say(conversation, '嗯，来了')]
  expect(requests[0].messages.slice(1).map(({ content }) => content)).toEqual([
    expect.stringMatching(/开场白：\n\*抬头\* 你来了。$/),
    '嗯，来了',
    expect.stringContaining('<recollections>'),
  ])
  await dsh.restart()
  for (const text of ['坐', '喝茶', '好喝']) requests.push(await dsh.say(conversation, text))
  const { sessionId: fork } = await dsh.rpc('session.fork', { sessionId: conversation })
  requests.push(await dsh.say(fork, '走了'))
  for (const [turn, request] of requests.entries()) {
    const note = request.messages.at(-1).content
    expect(note).toMatch(/白鹭 永不出戏。‹\/reminder>\n<\/reminder>\n[^\n]*危险[^\n]*$/)
    expect(note.includes('外面在下雨。')).toBe(turn % 2 === 0)
    if (turn > 0) expectToExtend(request, requests[turn - 1])
  }
  await dsh.api('PUT', `conversations/${conversation}`, { card, mode: 'work' })
  const atWork = await dsh.say(conversation, '干活')
  expect(atWork.fresh).not.toContain('永不出戏')
  expect(atWork.system).toContain('永不出戏')
})

test('after an import the toggle offers that card, except where another has been talked to', async () => {
  const starter = await dsh.starter()
  const [fresh, tried, used] = [await dsh.open(), await dsh.open(starter), await dsh.open(starter)]
  await dsh.say(used, '你好')
  for (const each of [tried, used]) await dsh.api('PUT', `conversations/${each}`, { card: null })
  const card = await bring({ name: '新来的', first_mes: '你好' })
  const shown = async (id) => (await dsh.api('GET', `conversations/${id}`)).shown.id
  expect(await Promise.all([fresh, tried, used].map(shown))).toEqual([card, card, starter])
})
