import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { newId } from '../../src/core/ids.ts'
import { oldestFirst } from '../../src/core/records/schema.ts'
import { Tab } from '../support/browser.ts'
import {
  cardPng,
  chatFile,
  chatFolder,
  deepSeekChat,
  deepSeekZip,
  jsonLines,
  linkedCard,
  tavernBackup,
  tavernRow,
} from '../support/chats.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { recordsOf, reflecting } from '../support/reflection.ts'
import { change, erase, importFile, liveTexts, undo } from '../support/transfer.ts'
import { zipOf } from '../unit/formats/support.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start({ language: 'zh' })
})
afterAll(() => dsh.stop())

const newCard = async () => (await dsh.add({ kind: 'card', name: newId() }))[0].id
const messagesOf = async (card) => (await recordsOf(dsh, card, 'message')).sort(oldestFirst)
const bring = (card, ...chats) => importFile(dsh, deepSeekZip(chats), { card })

test('a new user gets from a DeepSeek export to a character that remembers it', async ({ onTestFinished }) => {
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const tab = await Tab.open(browser, dsh, { language: 'zh' })
  const homework = Array.from({ length: 320 }, (_, n) =>
    deepSeekChat(`w${n}`, [`第 ${n} 题怎么做`, '先移项。'], { title: `数学作业 ${n}`, day: '2025-11-03' }),
  )
  const buffer = deepSeekZip(homework, chatFolder('deepseek'))
  dsh.model.script.background = reflecting({ 年糕: { text: '对方养了一只三岁的猫，叫年糕', importance: 4 } })

  await tab.openFull()
  const view = await tab.go('transfer')
  await tab.screenshot('chats-way-in')
  const [chooser] = await Promise.all([
    tab.page.waitForEvent('filechooser'),
    tab.choose(tab.button('导入', view), '选择文件'),
  ])
  await chooser.setFiles({ name: 'deepseek_data-2026-12-30.zip', mimeType: 'application/zip', buffer })
  await tab.dialog.getByText('已选 322 个').waitFor()
  await tab.dialog
    .getByRole('listitem')
    .filter({ hasText: '猫不爱喝水' })
    .getByText('2026/3/8–2026/3/9 · 4 条')
    .waitFor()
  await tab.screenshot('chats-preview')
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.dialog.getByRole('searchbox').fill('作业')
  await tab.dialog.getByLabel('全选找到的 320 个').uncheck()
  await tab.dialog.getByRole('searchbox').fill('')
  await tab.dialog.getByText('已选 2 个').waitFor()
  await tab.button('导入', tab.dialog).click()

  await tab.dialog.getByText('已导入 2 段聊天、6 条消息').waitFor()
  const start = tab.button('开始（3 次调用）', tab.dialog)
  await start.waitFor()
  await tab.screenshot('chats-imported')
  expect(JSON.stringify(await dsh.search(await dsh.starter(), '泉州'))).toContain('看外婆')
  expect(dsh.model.of('background')).toEqual([])
  await start.click()
  await tab.dialog.getByText('读完了').waitFor()
  await tab.screenshot('chats-read')
  expect(dsh.model.of('background')).toHaveLength(3)
  await tab.button('完成', tab.dialog).click()

  await tab.escape()
  await tab.newConversation()
  await tab.toggle.click()
  const request = JSON.stringify((await tab.send('还记得我六月要去哪吗', '泉州呀。')).messages)
  expect(request).toContain('对方养了一只三岁的猫，叫年糕')
  expect(request).toContain('我六月要去泉州看外婆')
  await tab.screenshot('chats-remembered')
  for (const text of ['LEFTOUT', '先移项']) expect(dsh.filesHolding(text)).toEqual([])
})

test('a preview changes nothing, and the import joins the card with real dates', async () => {
  const card = await newCard()
  const file = chatFile('chatgpt/conversations.json')
  const preview = await importFile(dsh, file, { card, preview: 1 })
  expect(preview).toMatchObject({ format: 'chatgpt', cards: [card], added: { message: 4 }, undo: null })
  expect(preview.chats).toMatchObject([
    { title: 'Sourdough in winter', from: '2026-01-01T10:00:00.250Z', added: 4, size: 100 },
  ])
  expect(await messagesOf(card)).toEqual([])

  await importFile(dsh, file, { card })
  const [question, answer, ...rest] = await messagesOf(card)
  expect(question).toMatchObject({ speaker: 'user', at: '2026-01-01T10:00:00.250Z', thread: answer.thread })
  expect(answer).toMatchObject({ speaker: 'assistant', sources: [question.id] })
  expect(rest.map(({ text }) => text)).toEqual(['On the fridge, then?', 'Yes.'])
  expect(await importFile(dsh, file, { preview: 1 })).toMatchObject({
    holder: card,
    targets: [{ name: 'ChatGPT', isNew: true }],
  })
  expect(readdirSync(join(dsh.dataDir, 'staging'))).toEqual([])
})

test('a later export adds only what is new, and nothing that was forgotten, erased or taken back', async () => {
  const card = await newCard()
  const texts = ['我住在梧桐巷', '好地方', '我怕打雷', '别怕', '我欠了表哥钱', '多少？']
  await bring(card, deepSeekChat('c', texts))
  const [address, , fear] = await messagesOf(card)
  await erase(dsh, address.id)
  await change(dsh, fear.id, { deleted: new Date().toISOString() })

  const later = deepSeekChat('c', [...texts, '忘掉我刚才说的', '好的', '明天去爬山', '带上水'])
  const reply = await bring(card, later)
  expect(reply).toMatchObject({ added: { message: 2 }, duplicate: { message: 2 }, trashed: { message: 1 } })
  expect(reply.skipped.map(({ what }) => what)).toEqual(['4 条消息', '2 条消息'])
  expect(await liveTexts(dsh, card, 'message')).toEqual(['别怕', '多少？', '好地方', '带上水', '明天去爬山'].sort())
  expect(dsh.filesHolding('梧桐巷')).toEqual([])
  const again = await importFile(dsh, deepSeekZip([later]), { card, mode: 'replace' })
  expect([again.added, again.trashed, again.undo]).toEqual([{}, {}, null])
})

test('messages are masked as live ones are', async () => {
  const card = await newCard()
  const key = `sk-${'a1B2'.repeat(8)}`
  const texts = [`key 是 ${key}，电话 13912345678`, '你的密码是多少？', 'Kd93jf02x', '收到，Kd93jf02x']
  await bring(card, deepSeekChat('c', texts))
  const live = await dsh.open(await newCard())
  await dsh.say(live, texts[0], texts[1])
  await dsh.say(live, texts[2], texts[3])
  const said = async () =>
    (await dsh.records('message'))
      .filter(({ thread }) => thread === live)
      .sort(oldestFirst)
      .map(({ text }) => text)
  await expect.poll(said).toEqual((await messagesOf(card)).map(({ text }) => text))
  for (const secret of [key, '13912345678', 'Kd93jf02x']) expect(dsh.filesHolding(secret)).toEqual([])
})

test('a long import shows progress, lets a turn have its memories, and is undone whole', async () => {
  const [card, other] = [await newCard(), await newCard()]
  await dsh.add({ kind: 'memory', card: other, text: '对方对花生过敏' })
  const conversation = await dsh.open(other)
  const chats = Array.from({ length: 30 }, (_, n) =>
    deepSeekChat(
      `c${n}`,
      Array.from({ length: 150 }, (_, i) => `第 ${n} 天的第 ${i} 句。${'今天天气不错，出去走了走。'.repeat(20)}`),
    ),
  )
  const progress = () => dsh.api('GET', 'imports/progress?job=long')
  const importing = importFile(dsh, deepSeekZip(chats), { card, job: 'long' })
  await expect
    .poll(progress, { interval: 10 })
    .toMatchObject({ stage: 'saving', fraction: expect.toSatisfy((part) => part > 0 && part < 1) })
  expect(JSON.stringify((await dsh.say(conversation, '晚上吃什么', '吃面')).messages)).toContain('对方对花生过敏')
  const reply = await importing
  expect((await dsh.api('GET', 'imports'))[0]).toMatchObject({ id: reply.undo, size: 4500 })

  await undo(dsh, reply)
  expect(await liveTexts(dsh, card, 'message')).toEqual([])
  expect((await bring(card, chats[0])).added).toEqual({ message: 150 })
  expect(await liveTexts(dsh, card, 'message')).toHaveLength(150)
})

test("SillyTavern's backup brings cards, lore and chats in one go, and finds a card that came before", async () => {
  const [card] = (await importFile(dsh, cardPng(linkedCard()))).cards
  const reply = await importFile(dsh, zipOf(tavernBackup()))
  expect(reply.targets.map(({ name, isNew }) => `${name} ${isNew}`).sort()).toEqual([
    '海港 true',
    '渡口 true',
    '老周 true',
    '青禾 false',
  ])
  expect(await messagesOf(card)).toHaveLength(8)
  expect((await recordsOf(dsh, card, 'story')).map(({ name }) => name).sort()).toEqual(['校园', '雨夜'])
  expect(await liveTexts(dsh, card, 'library')).toContain('钟楼去年重修过。')
  expect((await liveTexts(dsh, card, 'entry')).filter((text) => text.includes('修钟'))).toHaveLength(1)
  expect((await importFile(dsh, zipOf(tavernBackup()))).added).toEqual({})
  expect(dsh.filesHolding('LEFTOUT')).toEqual([])
  await undo(dsh, reply)
  expect(await liveTexts(dsh, card, 'message')).toEqual([])
  expect((await dsh.api('GET', 'cards')).map(({ name }) => name)).not.toContain('老周')
})

test('role-play logs become stories that keep their pasts apart, and a branch is a fork', async () => {
  const card = await newCard()
  const log = (name, ...rows) =>
    importFile(dsh, jsonLines(...rows.map((row) => tavernRow(...row))), { card, name: `${name}.jsonl` })
  const opening = [
    ['青禾', 40, '你来了。'],
    ['阿远', 41, '我推开地窖的门，老铁匠在吗？'],
  ]
  await log('校园', ['阿远', 10, '老铁匠是我们班主任的外号吧'], ['青禾', 11, '老铁匠今天查作业。'])
  const first = await log('地窖', ...opening, ['青禾', 42, '老铁匠已经死了。'], ['阿远', 43, '我把老铁匠埋了。'])
  expect(first.added).toEqual({ message: 4, story: 1 })
  const branch = [...opening, ['青禾', 50, '老铁匠正在地窖里打盹。'], ['阿远', 51, '我叫醒了老铁匠。']]
  expect((await log('Branch #1', ...branch)).added).toEqual({ message: 2 })
  expect((await log('Branch #1', ...branch, ['青禾', 52, '他揉了揉眼睛。'])).added).toEqual({ message: 1 })

  const stories = await recordsOf(dsh, card, 'story')
  const cellar = stories.find(({ name }) => name === '地窖')
  const said = (await messagesOf(card)).filter(({ line }) => line === cellar.id)
  const [, question, death] = said
  expect(stories).toHaveLength(2)
  expect(said.map(({ thread }) => thread === death.thread)).toEqual([true, true, true, true, false, false, false])
  expect(said.at(-1)).toMatchObject({ thread: said[4].thread, fork: { thread: question.thread, at: question.at } })

  const ask = async () => (await dsh.say(await dsh.open(card), '还记得老铁匠怎么样了吗')).text
  const inCellar = await ask()
  expect(inCellar).toContain('我叫醒了老铁匠')
  expect(inCellar).not.toMatch(/查作业|已经死了/)
  await change(dsh, stories.find(({ name }) => name === '校园').id, { playedAt: new Date().toISOString() })
  const atSchool = await ask()
  expect(atSchool).toContain('查作业')
  expect(atSchool).not.toMatch(/推开|打盹|叫醒|已经死了/)

  await change(dsh, cellar.id, { deleted: new Date().toISOString() })
  expect((await log('地窖', ...branch, ['阿远', 59, '天亮了。'])).added).toEqual({})
})
