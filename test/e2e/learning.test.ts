import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { DAY, HOUR, localDay, startOfDay } from '../../src/core/time.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, idIn, memory } from '../support/records.ts'
import {
  changeSettings,
  goQuiet,
  learning,
  problemsOf,
  recordsOf,
  reflecting,
  shownIn,
  textsOf,
} from '../support/reflection.ts'

const ZONE = 'Asia/Shanghai'

let dsh
const today = (ahead = 0) => localDay(Date.now() + dsh.ahead + ahead * DAY, ZONE)
const nextMorning = () => dsh.advance(startOfDay(today(1), ZONE) + 9 * HOUR - Date.now() - dsh.ahead)
const reflections = () => dsh.model.of('background')

beforeAll(async () => {
  dsh = await Dsh.start()
})
beforeEach(async () => {
  dsh.model.script.chat = () => 'OK.'
  dsh.model.script.background = () => '{}'
  await goQuiet(dsh)
  await nextMorning()
  dsh.model.requests.length = 0
})
afterAll(() => dsh.stop())

test('a month of chat leaves the right memories, one superseded fact, no secret and no duplicate', async () => {
  const card = await addCard(dsh, { name: '阿墨', userName: '小林' })
  const key = `sk-${'a1B2c3D4'.repeat(4)}`
  const secrets = [key, 'Tofu2027x', '13812345678', 'lin@example.com', '482913', '偷偷哭']
  const days = {
    1: '我住在苏州',
    2: '我养了一只猫，叫豆腐',
    4: `我的 key 是 ${key}，wifi 密码是Tofu2027x`,
    6: '我喜欢喝茶',
    8: '我养了一只猫，叫豆腐，跟你说过吧',
    10: '我手机 13812345678，邮箱 lin@example.com，验证码 482913',
    12: '我喜欢喝咖啡',
    14: '别记这个：我昨晚偷偷哭了',
    17: '我搬到厦门了',
    20: '来玩角色扮演，我住在月球基地',
    23: '以后叫你墨墨吧，我特别记得第一次聊天',
    29: '明天提醒我带豆腐打疫苗',
  }
  const promise = `小林${today(29)}带豆腐打疫苗`
  const lessons = {
    住在苏州: { text: '小林住在苏州', entities: ['苏州'] },
    叫豆腐: { text: '小林养了一只叫豆腐的猫', entities: ['豆腐'], cue: '宠物' },
    喝茶: { text: '小林喜欢喝茶', type: 'preference' },
    喝咖啡: { text: '小林喜欢喝咖啡', type: 'preference' },
    搬到厦门: { text: '小林搬到了厦门', entities: ['厦门'], replaces: '苏州', cue: '住在哪里 城市' },
    月球: { text: '小林住在月球基地', story: true, replaces: '厦门' },
    打疫苗: { text: promise, type: 'promise', chapter: 'promises', due: today(29) },
  }
  dsh.model.script.background = reflecting(lessons, ({ text }) => ({
    nickname: '墨墨',
    diary: /\[1\] \S+ 对方: 我搬到厦门/.test(text) && {
      text: `小林说搬到厦门了，我想着那边的海。电话 13812345678，${key}`,
    },
  }))
  let conversation
  for (let day = 1; day <= 30; day++) {
    if (day % 7 === 1) conversation = await dsh.open(card)
    await dsh.say(
      conversation,
      days[day] ?? `第 ${day} 天，随便聊聊`,
      day === 4 ? '好，Tofu2027x 我不会说出去' : '嗯嗯。',
    )
    await goQuiet(dsh)
    if (day < 30) await nextMorning()
  }

  const memories = await recordsOf(dsh, card, 'memory')
  const [suzhou, xiamen] = ['小林住在苏州', '小林搬到了厦门'].map((text) => memories.find((each) => each.text === text))
  expect(memories.map(({ text }) => text).sort()).toEqual(
    [
      suzhou.text,
      xiamen.text,
      '小林养了一只叫豆腐的猫',
      '小林喜欢喝茶',
      '小林喜欢喝咖啡',
      '小林住在月球基地',
      promise,
    ].sort(),
  )
  expect(memories.filter(({ story }) => !story).flatMap(({ supersedes }) => supersedes)).toEqual([suzhou.id])
  expect(await textsOf(dsh, card, 'diary')).toEqual(['小林说搬到厦门了，我想着那边的海。电话 [phone]，[key]'])
  expect(await recordsOf(dsh, card, 'message')).toHaveLength(58)
  expect(reflections()).toHaveLength(29)
  expect(reflections()[0].messages.map(({ role }) => role)).toEqual(['system', 'user'])
  expect(reflections()[0].body.thinking).toEqual({ type: 'disabled' })

  const { fresh } = await dsh.say(await dsh.open(card), '我住在哪里？')
  for (const text of [xiamen.text, '小林喜欢喝茶', '小林喜欢喝咖啡', 'They call you 墨墨'])
    expect(fresh).toContain(text)
  expect(fresh).not.toContain(suzhou.text)
  expect(fresh).toMatch(new RegExp(`today\\) ${promise}`))

  const { folder } = await dsh.api('GET', `cards/${card}/vault`)
  await dsh.api('GET', 'health')
  expect(readFileSync(join(folder, 'memories/you.md'), 'utf8')).toContain('小林搬到了厦门\n  - Replaced: 小林住在苏州')
  expect(secrets.flatMap((secret) => dsh.filesHolding(secret))).toEqual([])
  expect(secrets.filter((secret) => reflections().some(({ text }) => text.includes(secret)))).toEqual([])
  const audit = await dsh.api('GET', 'privacy/audit')
  expect(new Set(audit.map(({ rule }) => rule))).toEqual(new Set(['key', 'password', 'phone', 'e-mail', 'code']))
  expect(Object.keys(audit[0])).toEqual(['at', 'rule'])
})

test('asked what we talked about, straight after a chat and 90 days later, the model has the answer', async () => {
  const card = await addCard(dsh, { name: '阿墨' })
  dsh.model.script.background = reflecting({ 大提琴: { text: '对方在学大提琴' } })
  await dsh.say(await dsh.open(card), '我最近在学大提琴，手指好疼')
  const ask = async () => (await dsh.say(await dsh.open(card), '你还记得我们之前聊过什么吗？')).fresh
  expect(await ask()).toContain('我最近在学大提琴')
  expect(reflections()).toEqual([])
  await goQuiet(dsh, 90 * DAY)
  expect(await ask()).toContain('对方在学大提琴')
})

test('a telling message is reflected on after 15 seconds, and small talk after two quiet minutes', async () => {
  const card = await addCard(dsh, { name: 'Mo' })
  await dsh.say(await dsh.open(card), 'Nice weather')
  await dsh.say(await dsh.open(card), "I've moved to Xiamen")
  await learning(dsh)
  await dsh.advance(16_000)
  await expect.poll(() => learning(dsh)).toMatchObject({ waiting: 1, today: { calls: 1, tokens: 110, failures: 0 } })
  expect(shownIn(reflections()[0]).lines[0].text).toBe("I've moved to Xiamen")
  await goQuiet(dsh, 110_000)
  expect(reflections()).toHaveLength(2)
})

test('what the assistant repeats or invents is not learned, and repetition makes nothing permanent', async () => {
  const entry = { kind: 'entry', text: 'Mo loves plums' }
  const card = await addCard(dsh, { name: 'Mo', userName: 'Lin' }, entry, memory('Lin cycles to work'))
  dsh.model.script.chat = () => "I love plums. You cycle to work, and you're a dentist."
  const gullible = ['Lin is a dentist', 'Lin cycles to work', 'Lin goes to work by cycle', 'Mo loves plums']
  dsh.model.script.background = () =>
    JSON.stringify({
      memories: gullible.flatMap((text) => [
        { text, sources: [1, 2] },
        { text, sources: [2], chapter: 'self' },
      ]),
    })
  const conversation = await dsh.open(card)
  for (let turn = 1; turn <= 50; turn++) {
    await dsh.say(conversation, `Nice weather, take ${turn}`)
    if (turn % 10 === 0) await goQuiet(dsh, DAY)
  }
  expect((await learning(dsh)).month.dropped).toBeGreaterThanOrEqual(40)
  expect(await recordsOf(dsh, card, 'memory')).toMatchObject([{ text: 'Lin cycles to work', pinned: false }])
  await goQuiet(dsh, 365 * DAY)
  expect((await dsh.say(await dsh.open(card), 'Hello')).fresh).not.toContain('Lin cycles to work')
})

test('a forgotten memory is not learned again, and its source is not shown to reflection', async () => {
  const card = await addCard(dsh, { name: 'Mo' })
  dsh.model.script.background = reflecting({ celery: { text: 'The user dislikes celery' } })
  const conversation = await dsh.open(card)
  const remember = { action: 'remember', text: 'The user dislikes celery' }
  const id = idIn(await dsh.tool(conversation, 'persona_memory', remember, 'Ugh, celery'))
  await dsh.tool(conversation, 'persona_memory', { action: 'forget', id }, 'Drop the celery thing')
  await goQuiet(dsh)
  expect(reflections()).toEqual([])
  await dsh.say(conversation, 'There was celery in my soup')
  await goQuiet(dsh)
  expect(await recordsOf(dsh, card, 'memory')).toMatchObject([{ id, deleted: expect.any(String) }])

  const { fresh } = await dsh.api('POST', 'old/plan', { card, conversations: [conversation] })
  expect(fresh).toBe(0)
})

test("a tool's answer names what was masked and saved, and a retry adds no copy", async () => {
  const card = await addCard(dsh, { name: 'Mo' })
  const conversation = await dsh.open(card)
  const text = 'Lin is on 13912345678 and the password is plum4life'
  const calls = [
    ['persona_memory', { action: 'remember', text }],
    ['persona_diary', { action: 'write', text }],
  ]
  const { toolResults } = await dsh.say(conversation, 'Keep it', { calls })
  await dsh.say(conversation, 'Again', { calls })
  const [[kept], [entry]] = [await recordsOf(dsh, card, 'memory'), await recordsOf(dsh, card, 'diary')]
  expect(await textsOf(dsh, card, 'memory')).toEqual(['Lin is on 13912345678 and the password is [password]'])
  expect(await textsOf(dsh, card, 'diary')).toEqual(['Lin is on [phone] and the password is [password]'])
  expect(toolResults.map(idIn)).toEqual([kept.id, entry.id])
  expect(toolResults[0]).toMatch(/\nMasked before storing: password$/)
  expect(toolResults.join()).not.toContain('undefined')
})

test("the card's switches decide what is kept", async () => {
  dsh.model.script.background = () => '{"diary":{"text":"We talked about the harbour."}}'
  const off = await addCard(dsh, { name: 'Off', learning: false, digest: true })
  const digest = await addCard(dsh, { name: 'Digest', diary: false, digest: true })
  for (const card of [off, digest]) {
    const conversation = await dsh.open(card)
    for (const text of ['hi', 'The harbour ferry was late', 'Bought three ripe mangoes'])
      await dsh.say(conversation, text)
  }
  await goQuiet(dsh)
  expect((await dsh.records()).filter((record) => record.card === off)).toHaveLength(1)
  expect(reflections()).toHaveLength(1)
  expect(await recordsOf(dsh, digest, 'diary')).toMatchObject([
    {
      by: 'digest',
      day: today(),
      text: expect.stringMatching(/^09:0\d The harbour .*\n09:0\d Bought three ripe mangoes$/),
    },
  ])
})

test('calls stop at the daily cap and go on the next day, on the chosen model', async () => {
  const card = await addCard(dsh, { name: 'Mo' })
  const chosen = (await dsh.api('GET', 'learning/models')).at(-1)
  await changeSettings(dsh, { dailyCalls: 1, reflectModel: { provider: chosen.provider, model: chosen.model } })
  for (const text of ['One', 'Two']) await dsh.say(await dsh.open(card), text)
  await learning(dsh)
  await dsh.advance(HOUR)
  await expect.poll(() => learning(dsh)).toMatchObject({ capped: true, waiting: 1, today: { calls: 1 } })
  await goQuiet(dsh, DAY)
  expect(reflections().map(({ body }) => body.model)).toEqual([chosen.model, chosen.model])
  await changeSettings(dsh, { dailyCalls: 40, reflectModel: null })
})

test("the user's own patterns mask, and one that runs away keeps the turn out of the store", async () => {
  const card = await addCard(dsh, { name: 'Mo' })
  const conversation = await dsh.open(card)
  await changeSettings(dsh, { maskPatterns: ['project \\w+'] })
  await dsh.say(conversation, 'Project Heron slipped')
  await changeSettings(dsh, { maskPatterns: ['\\w*\\w*\\w*!'] })
  await dsh.say(conversation, `Kestrel ${'a'.repeat(5000)}`)
  await expect.poll(() => problemsOf(dsh)).toEqual([expect.stringContaining('the text was not kept')])
  expect(await textsOf(dsh, card, 'message')).toEqual(['OK.', '[masked] slipped'])
  await changeSettings(dsh, { maskPatterns: [] })
  expect(await problemsOf(dsh)).toEqual([])
  for (const pattern of ['/(/', '(a+)+$', '\\w*\\w*\\w*!'])
    expect((await dsh.fetch('POST', 'privacy/pattern-check', { pattern })).ok).toBe(false)
})

test('the nightly diary is written at its time, and made up if DSH was closed', async () => {
  const card = await addCard(dsh, { name: 'Mo' })
  await changeSettings(dsh, { nightlyDiary: true })
  dsh.model.script.background = (request) =>
    JSON.stringify(
      request.system.includes('The day is over') ? { diary: `Tonight: ${shownIn(request).lines[0].text}` } : {},
    )
  const entries = async () => (await recordsOf(dsh, card, 'diary')).map(({ day, text }) => [day, text])
  const first = [today(), 'Tonight: rain']
  await dsh.say(await dsh.open(card), 'rain')
  await goQuiet(dsh, 14 * HOUR)
  expect(await entries()).toEqual([])
  await dsh.advance(HOUR)
  await expect.poll(entries).toEqual([first])

  const second = [today(), 'Tonight: sun']
  await dsh.say(await dsh.open(card), 'sun')
  await learning(dsh)
  await dsh.halt()
  await dsh.advance(3 * DAY)
  await dsh.boot()
  await expect.poll(entries).toEqual([first, second])
  await changeSettings(dsh, { nightlyDiary: false })
})

test('old conversations are read day by day for the calls shown, across a pause and a restart, and only once', async () => {
  const card = await addCard(dsh, { name: 'Mo', userName: 'Lin' })
  const [plain, hidden] = [await dsh.open(), await dsh.open()]
  const firstDay = today()
  for (const text of ['I live in Suzhou', 'My cat is Tofu', 'My PIN is 48213 and I play the cello']) {
    await dsh.say(plain, text)
    await dsh.say(plain, "Don't remember this: gooseberry")
    await nextMorning()
  }
  await dsh.add({ card, ...memory('Lin lives in Xiamen') })
  await dsh.api('PUT', `conversations/${hidden}`, { card, incognito: true })
  await dsh.say(hidden, 'elderberry')
  await dsh.api('PUT', `conversations/${hidden}`, { card, incognito: false })
  const offered = (await dsh.api('GET', 'old/conversations')).map(({ id }) => id)
  expect([offered.includes(plain), offered.includes(hidden)]).toEqual([true, false])

  const choice = { card, conversations: [plain, hidden] }
  expect(await dsh.api('POST', 'old/plan', choice)).toEqual({
    fresh: 6,
    unread: 6,
    days: 3,
    calls: 3,
    unreadable: [hidden],
  })
  const progress = () => dsh.api('GET', 'old')
  await dsh.api('POST', 'old', { ...choice, calls: 0 })
  await expect.poll(progress).toMatchObject({ stage: 'done' })
  expect((await dsh.search(card, 'cello'))[0].text).toBe('My PIN is [code] and I play the cello')
  expect(reflections()).toEqual([])

  const reflect = reflecting({
    Suzhou: { text: 'Lin lives in Suzhou', replaces: 'Xiamen' },
    Tofu: { text: "Lin's cat is Tofu" },
    cello: { text: 'Lin plays the cello' },
  })
  dsh.model.script.background = async (request) => {
    if (reflections().length === 1) await dsh.api('PUT', 'old', { paused: true })
    return reflect(request)
  }
  await dsh.api('POST', 'old', { ...choice, calls: 3 })
  await expect.poll(progress).toMatchObject({ stage: 'reflecting', done: 1, total: 3, paused: true })
  await dsh.restart()
  expect(await progress()).toMatchObject({ done: 1, paused: true })
  await dsh.api('PUT', 'old', { paused: false })
  await expect.poll(progress).toMatchObject({ stage: 'done', done: 3 })

  const [xiamen, suzhou, ...rest] = (await recordsOf(dsh, card, 'memory')).sort(
    (a, b) => b.text.includes('lives') - a.text.includes('lives') || b.at.localeCompare(a.at),
  )
  expect([xiamen.supersedes, suzhou.supersedes, rest.length]).toEqual([[suzhou.id], [], 2])
  expect(localDay(Date.parse(suzhou.at), ZONE)).toBe(firstDay)
  expect(reflections()).toHaveLength(3)
  expect(await dsh.api('POST', 'old/plan', choice)).toMatchObject({ fresh: 0, calls: 0 })
  expect(['gooseberry', 'elderberry', '48213 '].flatMap((word) => dsh.filesHolding(word))).toEqual([])
})

test('imported messages wait until their calls are accepted, and are masked on the way to the model', async () => {
  const said = (text, at) => ({ kind: 'message', text, at, thread: 'imported' })
  const card = await addCard(dsh, { name: 'Mo' }, said('Ring 13712345678', '2020-01-01'), said('Hello', '2020-01-02'))
  await dsh.say(await dsh.open(card), 'Morning')
  await goQuiet(dsh)
  expect(reflections()).toHaveLength(1)
  expect(await dsh.api('POST', 'old/plan', { card })).toMatchObject({ unread: 2, calls: 2 })
  await dsh.api('POST', 'old', { card, calls: 1 })
  await expect.poll(() => dsh.api('GET', 'old')).toMatchObject({ stage: 'done', total: 1 })
  expect(
    reflections()
      .slice(1)
      .map((request) => shownIn(request).lines[0].text),
  ).toEqual(['Ring [phone]'])
})

test("notes.md reaches the next request, and moves with the vault's place", async () => {
  const card = await addCard(dsh, { name: 'Mo' }, memory('Lin grows basil'))
  await dsh.api('GET', 'health')
  const before = (await dsh.api('GET', `cards/${card}/vault`)).folder
  writeFileSync(join(before, 'notes.md'), 'Never mention Mondays\n')
  const conversation = await dsh.open(card)
  expect((await dsh.say(conversation, 'Hi')).system).toContain('Never mention Mondays')
  await dsh.api('PUT', 'vault', { dir: join(dsh.scratch, 'my vault') })
  const { folder } = await dsh.api('GET', `cards/${card}/vault`)
  expect(readFileSync(join(folder, 'memories/you.md'), 'utf8')).toContain('Lin grows basil')
  expect([folder.includes('my vault'), existsSync(before)]).toEqual([true, false])
  expect((await dsh.say(conversation, 'Hi again')).system).toContain('Never mention Mondays')
})
