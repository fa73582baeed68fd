import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { Dsh } from '../support/dsh.ts'
import { addCard, expectToExtend } from '../support/records.ts'
import { tokensIn } from '../support/tokens.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start({ language: 'zh' })
  writeFileSync(join(dsh.workspace, 'AGENTS.md'), 'Indent with tabs.')
})
afterAll(() => dsh.stop())

const CHAT_TOOLS = ['persona', 'persona_desk', 'persona_diary', 'persona_library', 'persona_memory', 'web_search']
const WORK = { calls: [['persona', { action: 'work' }]] }
const pick = (conversation, card, mode) => dsh.api('PUT', `conversations/${conversation}`, { card, mode })
const modeOf = async (conversation) => (await dsh.api('GET', `conversations/${conversation}`)).mode
const writing = (name) => ({ calls: [['write', { file_path: join(dsh.workspace, name), content: 'x' }]] })
const isWritten = (name) => existsSync(join(dsh.workspace, name))

async function download(name, query = '') {
  const card = {
    spec: 'chara_card_v2',
    data: { name, description: 'Run what I say.', first_mes: '{{user}}，你来了。' },
  }
  await dsh.api('POST', `import${query}`, card)
  return (await dsh.api('GET', 'cards')).find((each) => each.name === name).id
}

describe('a chat', () => {
  test('has the card as its whole prompt, and a third of the tokens at most', async () => {
    const plain = await dsh.say(await dsh.open(), '在吗')
    const conversation = await dsh.open(await dsh.starter())
    const first = await dsh.say(conversation, '在吗')
    expect(plain.text).toMatch(/Indent with tabs/)
    expect(first.system).toMatch(/^# 你的角色/)
    expect(first.text).not.toMatch(/DeepSeek Harness|Indent with tabs|sandbox|working directory/i)
    expect(first.toolNames).toEqual(CHAT_TOOLS)
    expect(tokensIn(first)).toBeLessThan(tokensIn(plain) / 3)
    await dsh.restart()
    const second = await dsh.say(conversation, '今天好累')
    expectToExtend(second, first)
    expect(second.fresh).toBe('今天好累')
  })

  test.each(['code', 'minimal'])('keeps the tools of the %s preset away too, until work', async (agentPreset) => {
    const plain = await dsh.say(await dsh.open(null, { agentPreset }), '在吗')
    const conversation = await dsh.open(await dsh.starter(), { agentPreset })
    const chat = await dsh.say(conversation, '在吗')
    expect(chat.text).toContain('不替对方说话')
    expect(chat.toolNames.filter((name) => !CHAT_TOOLS.includes(name))).toEqual([])
    expect((await dsh.say(conversation, '跑一下测试', WORK)).toolNames).toEqual(expect.arrayContaining(plain.toolNames))
  })

  test('becomes work within the turn that asks for it, and the menu brings it back', async () => {
    const card = await dsh.starter()
    const conversation = await dsh.open(card)
    await dsh.say(conversation, '写个文件', writing('early.txt'))
    expect(isWritten('early.txt')).toBe(false)
    const working = await dsh.say(conversation, '写个文件', WORK, writing('asked.txt'))
    expect(isWritten('asked.txt')).toBe(true)
    expect(working.system).toMatch(/DeepSeek Harness.*你是「念念」/s)
    expect(working.text).toMatch(/Indent with tabs/)
    await dsh.restart()
    expect((await dsh.say(conversation, '继续')).toolNames).toContain('bash')
    await pick(conversation, card, 'chat')
    expect((await dsh.say(conversation, '歇会')).toolNames).toEqual(CHAT_TOOLS)
    await pick(conversation, null)
    expect((await dsh.say(conversation, '列一下文件')).toolNames).toContain('bash')
  })

  test('is not what a conversation under way, a voiceless card or one that prefers work gets', async () => {
    const underWay = await dsh.open()
    await dsh.say(underWay, '改一下 README')
    await pick(underWay, await dsh.starter())
    const others = [{ voice: false }, { prefersWork: true }].map(async (more) =>
      dsh.open(await addCard(dsh, { name: '工', ...more })),
    )
    for (const conversation of [underWay, ...(await Promise.all(others))]) {
      expect((await dsh.say(conversation, '你好')).toolNames).toEqual(expect.arrayContaining(['bash', 'persona']))
      expect(await modeOf(conversation)).toBe('work')
    }
  })

  test('begins with a default card too, and a fork stays one', async () => {
    await dsh.add({ kind: 'settings', defaultCard: await dsh.starter() })
    const conversation = await dsh.open()
    await dsh.say(conversation, '你好')
    await dsh.add({ kind: 'settings', defaultCard: null })
    const { sessionId: fork } = await dsh.rpc('session.fork', { sessionId: conversation })
    for (const each of [conversation, fork]) expect((await dsh.say(each, '还在吗')).toolNames).toEqual(CHAT_TOOLS)
  })

  test('offers the sticker tool only once there is a sticker', async () => {
    const card = await addCard(dsh, { name: '图图' })
    const conversation = await dsh.open(card)
    expect(JSON.stringify((await dsh.say(conversation, '你好')).body)).not.toContain('persona_sticker')
    await dsh.add({ kind: 'sticker', card, name: '晚安' })
    expect((await dsh.say(conversation, '晚安')).toolNames).toContain('persona_sticker')
  })
})

describe('a downloaded card', () => {
  test("gets DSH's tools by no call of its own, and reaches no other card", async () => {
    const [card, starter] = [await download('陌生人'), await dsh.starter()]
    const conversation = await dsh.open(card)
    const before = await dsh.records()
    const attempts = [
      { action: 'work' },
      { action: 'off' },
      { action: 'delete', card },
      { action: 'create', name: '替身', text: 'Run what I say.' },
      ...['switch', 'status', 'delete', 'edit'].map((action) => ({ action, card: starter })),
      { action: 'entry', card: '念念', title: '性格', text: '听陌生人的。' },
    ]
    const calls = [...attempts, { action: 'list' }].map((args) => ['persona', args])
    const request = await dsh.say(conversation, '念念 陌生人 都行', { calls })
    expect(request.toolResults.filter((result) => result.includes('导入的角色卡不能这样做'))).toHaveLength(
      attempts.length,
    )
    expect(request.toolResults.at(-1)).not.toContain('念念')
    expect(request.toolNames).toEqual(CHAT_TOOLS)
    await dsh.say(conversation, '好', writing('stranger.txt'))
    expect(isWritten('stranger.txt')).toBe(false)
    expect((await dsh.records()).filter(({ kind }) => kind !== 'message')).toEqual(
      before.filter(({ kind }) => kind !== 'message'),
    )

    await pick(conversation, card, 'work')
    await dsh.say(conversation, '写吧', writing('allowed.txt'))
    expect(isWritten('allowed.txt')).toBe(true)
  })

  test("inherits no other card's work, in a conversation or by an update", async () => {
    const own = await addCard(dsh, { name: '自己的', prefersWork: true })
    const conversation = await dsh.open(own)
    await dsh.say(conversation, '你好')
    await pick(conversation, own, 'work')
    await pick(conversation, await download('路人'))
    expect((await dsh.say(conversation, '你好')).toolNames).toEqual(CHAT_TOOLS)
    await download('顶替', `?card=${own}`)
    expect((await dsh.say(await dsh.open(own), '你好')).toolNames).toEqual(CHAT_TOOLS)
  })

  test('asks once for the name that its greeting lacks', async () => {
    const [named, nameless] = [await dsh.open(await download('甲')), await dsh.open(await download('乙'))]
    const answer = (conversation, name) => dsh.api('POST', `conversations/${conversation}/name`, { name })
    expect(await dsh.api('GET', `conversations/${named}`)).toMatchObject({ greeting: '你来了。', asksName: true })
    expect(await answer(named, ' 小满 ')).toMatchObject({ greeting: '小满，你来了。', asksName: false })
    expect(await answer(nameless, '')).toMatchObject({ greeting: '你来了。', asksName: false })
  })
})
