// What the model is told of the user and of the day, as one conversation goes on.
import { countTokens } from 'gpt-tokenizer'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { edit } from '../../src/core/records/edit.ts'
import { addDays, DAY, HOUR, iso, localDay, MINUTE, startOfDay } from '../../src/core/time.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, expectToExtend, idIn, memory } from '../support/records.ts'
import { tokensIn } from '../support/tokens.ts'

const ZONE = 'Asia/Shanghai'
let dsh
const now = () => Date.now() + dsh.ahead
const day = (ahead = 0) => addDays(localDay(now(), ZONE), ahead)
const moveTo = (days, hour) => dsh.advance(startOfDay(day(days), ZONE) + hour * HOUR - now())

beforeAll(async () => {
  dsh = await Dsh.start()
})
beforeEach(() => moveTo(1, 9))
afterAll(() => dsh.stop())

const fresh = async (chat, text = 'Hi') => (await dsh.say(chat, text)).fresh

async function change(id, patch) {
  const held = (await dsh.records('memory')).find((record) => record.id === id)
  await dsh.api('POST', 'sync', { cursor: null, records: [edit(held, patch, now())] })
}

test('an allergy outlasts eight more facts and ten years, and can still be corrected', async () => {
  const card = await addCard(dsh, { name: 'Mo' })
  const chat = await dsh.open(card)
  const facts = ['我对花生过敏', ...Array.from({ length: 8 }, (_, i) => `第 ${i} 个抽屉里放着旧信`)]
  for (const text of facts) await dsh.tool(chat, 'persona_memory', { action: 'remember', text }, `记住${text}`)
  const first = await fresh(await dsh.open(card))
  for (const text of facts) expect(first).toContain(`- ${text}`)

  await dsh.advance(3650 * DAY)
  const later = await dsh.open(card)
  expect(await fresh(later)).toContain('What matters most:\n- 我对花生过敏\nHow the last')
  const found = await dsh.tool(later, 'persona_memory', { action: 'recall', query: '花生过敏' })
  const replaces = idIn(found.split('\n').find((line) => /\d 我对花生过敏/.test(line)))
  await dsh.tool(later, 'persona_memory', { action: 'remember', text: '我对腰果过敏', replaces }, '其实是腰果过敏')
  expect(await fresh(await dsh.open(card))).toContain('What matters most:\n- 我对腰果过敏\nHow the last')
})

test('the greeting aside, all that a step adds is one message', async () => {
  const lore = { kind: 'library', type: 'lore', keys: ['tower'], text: 'It rings in rain.' }
  const card = await addCard(dsh, { name: 'Mo', greeting: 'Kettle is on.' }, lore, memory('Lin keeps bees'))
  const { messages } = await dsh.say(await dsh.open(card), 'Is the tower there?')
  const ours = messages.slice(1).filter(({ content }) => /Kettle|keeps bees|rings in rain/.test(content))
  expect(ours).toMatchObject([
    { content: expect.stringMatching(/Kettle is on\.$/) },
    { content: expect.stringMatching(/keeps bees[\s\S]*rings in rain/) },
  ])
})

test('after a pause or on a new day it is told the time, and earlier requests stay a prefix', async () => {
  const card = await addCard(dsh, { name: 'Mo' })
  const chat = await dsh.open(card)
  const first = await dsh.say(chat, 'Hi')
  for (let turn = 0; turn < 2; turn++) {
    await dsh.advance(40 * MINUTE)
    expect(await fresh(chat)).toBe('Hi')
  }
  await dsh.advance(3 * HOUR)
  await dsh.restart()
  const paused = await dsh.say(chat, 'Hi')
  expectToExtend(paused, first)
  expect(paused.fresh).toMatch(new RegExp(`It is ${day()} \\w+day 13:20\\. You last talked 3 hours ago\\.`))

  await moveTo(0, 23.9)
  await fresh(chat)
  await moveTo(1, 0.7)
  expect(await fresh(chat)).toContain(`"tomorrow" means the coming day, ${day()}.`)
  await moveTo(21, 8)
  await fresh(await dsh.open(card))
  await dsh.advance(2 * HOUR)
  expect(await fresh(chat)).toContain('left off 21 days ago; you talked in another 2 hours ago')
})

test('it hears once of what changed elsewhere, and never what was forgotten', async () => {
  const told = { city: 'Lin lives in Suzhou', cat: 'The cat is called Tofu', debt: 'Lin owes Wen money' }
  const card = await addCard(
    dsh,
    { name: 'Mo' },
    Object.entries(told).map(([id, text]) => memory(text, { id })),
  )
  const chat = await dsh.open(card)
  await dsh.tool(chat, 'persona_memory', { action: 'remember', text: 'Lin plays the oboe' }, 'I play the oboe')
  await dsh.add({ card, ...memory('Lin moved to Hangzhou', { supersedes: ['city'], at: iso(now() - DAY) }) })
  await change('cat', { text: 'The cat is called Bench' })
  await change('debt', { deleted: iso(now()) })
  await dsh.advance(2 * HOUR)

  const note = await fresh(chat)
  expect(note).toMatch(
    /withdrawn 1 .*no longer hold:\n.*Suzhou\n.*now read:\n- The cat is called Bench\n.*\n- Lin moved/s,
  )
  expect(note).not.toMatch(/Wen|oboe/)
  await dsh.advance(2 * HOUR)
  expect(await fresh(chat)).toMatch(/2 hours ago\.\n<\/recollections>$/)
})

test('a faded promise is raised once at each stage, across conversations and restarts, and then reads as past', async () => {
  const due = day(150)
  const card = await addCard(dsh, { name: 'Mo' }, memory('Lin has an interview', { type: 'promise', due }))
  const chat = await dsh.open(card)
  const raised = async (where = chat) => /interview → (.*)/.exec(await fresh(where))?.[1]
  expect(await fresh(chat)).toContain(`(due ${due}, in 150 days) Lin has an interview`)

  await moveTo(148, 9)
  expect(await raised()).toContain('how ready')
  await moveTo(1, 9)
  expect(await raised()).toBeUndefined()
  await moveTo(1, 9)
  expect(await raised(await dsh.open(card))).toContain('wish them luck')
  await dsh.restart()
  expect([await raised(), await raised(await dsh.open(card))]).toEqual([undefined, undefined])
  await moveTo(21, 9)
  expect(await fresh(chat)).toMatch(/21 days ago\) Lin has an interview → ask how it went/)
  await moveTo(1, 9)
  expect(await raised()).toBeUndefined()
})

test('a reminder comes at its time in the middle of a talk, and incognito does not use it up', async () => {
  const card = await addCard(dsh, { name: 'Mo' }, memory('Take the pills', { due: day(), time: '09:30' }))
  const [chat, hidden] = [await dsh.open(card), await dsh.open(card)]
  await dsh.api('PUT', `conversations/${hidden}`, { card, incognito: true })
  for (const each of [hidden, chat]) expect(await fresh(each)).toContain('not yet time')
  await dsh.advance(31 * MINUTE)
  for (const each of [hidden, chat]) {
    expect(await fresh(each)).toContain('Take the pills → the time has come')
    expect(await fresh(each)).toBe('Hi')
  }
})

test('a birthday is raised again the next year', async () => {
  const due = day().endsWith('02-29') ? day(-1) : day()
  const card = await addCard(dsh, { name: 'Mo' }, memory("Lin's birthday", { due, repeats: 'yearly' }))
  const chat = await dsh.open(card)
  expect(await fresh(chat)).toContain("Lin's birthday →")
  const next = Number(due.slice(0, 4)) + 1 + due.slice(4)
  await dsh.advance(Date.parse(next) - Date.parse(day()))
  expect(await fresh(chat)).toMatch(new RegExp(`yearly, ${next} \\w+, today\\) Lin's birthday → mark the day`))
})

test.each(['', '&format=zip'])("a date's repeat and time survive export and import%s", async (format) => {
  const when = { due: '2025-10-06', time: '08:30', repeats: 'lunar' }
  const card = await addCard(dsh, { name: 'Mo' }, memory('Call Mum', when))
  const archive = await (await dsh.fetch('GET', `export?card=${card}${format}`)).bytes()
  const other = await Dsh.start()
  onTestFinished(() => other.stop())
  await other.api('POST', 'import', archive)
  expect(await other.records('memory')).toMatchObject([when])
})

test.each([
  ['zh', (i) => `第 ${i} 次散步时，晚舟在旧磨坊旁边看见一只苍鹭，站着看了很久`],
  ['en', (i) => `On walk ${i} Lin saw a heron by the old mill and stood still for a long while`],
])('with a full portrait, a chat costs no more than a plain turn (%s)', async (language, sentence) => {
  const card = await dsh.starter()
  await dsh.api('PUT', 'locale', { language, zone: ZONE })
  await dsh.add(Array.from({ length: 600 }, (_, i) => ({ card, ...memory(sentence(i)) })))
  const [plain, chat] = [await dsh.say(await dsh.open(), 'Hi'), await dsh.say(await dsh.open(card), 'Hi')]
  expect(countTokens(chat.fresh)).toBeGreaterThan(3500)
  expect(tokensIn(chat)).toBeLessThanOrEqual(tokensIn(plain))
})
