// What is kept and what is not, as the user asked: opting out, forgetting, and the switches.

import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { iso } from '../../src/core/time.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, idIn, memory } from '../support/records.ts'
import { changeSettings, learning } from '../support/reflection.ts'
import { change, liveTexts } from '../support/transfer.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start()
})
afterAll(() => dsh.stop())

async function begin(fields = {}, ...records) {
  const card = await addCard(dsh, { name: 'Mo', ...fields }, records)
  const id = await dsh.open(card)
  const route = `conversations/${id}`
  return {
    ...{ card, id, route },
    say: (text, ...replies) => dsh.say(id, text, ...replies),
    call: (args, text, tool = 'persona_memory') => dsh.tool(id, tool, args, text),
    said: () => liveTexts(dsh, card, 'message'),
    unkept: async () => (await dsh.api('GET', route)).unkept,
    /** All that a new conversation is told, and that the tools find in it. */
    async recalled(query) {
      const calls = [
        ['persona_memory', { action: 'recall', query }],
        ['persona_diary', { action: 'list' }],
        ['persona_desk', { action: 'list', all: true }],
      ]
      const other = await dsh.open(card)
      await dsh.api('PUT', `conversations/${other}`, { card, incognito: true })
      const { messages } = await dsh.say(other, 'Hello', { calls })
      return messages.map(({ content }) => content).join('\n')
    },
  }
}

describe('opting out', () => {
  test('words that only look like a request are kept, and a request is not, until the user keeps it after all', async () => {
    const { say, said, unkept, route } = await begin()
    await say('我终于不用记单词了，考研过了！')
    await say("please don't remember my diagnosis: lupus", 'I am sorry.')
    await expect.poll(unkept).toMatchObject([{ number: 2, why: 'off-the-record', isLatest: true }])
    expect(await said()).toEqual(['OK.', '我终于不用记单词了，考研过了！'])
    expect(await dsh.api('POST', `${route}/keep`, { turn: (await unkept())[0].id })).toMatchObject({ unkept: [] })
    expect(await said()).toEqual(expect.arrayContaining(["please don't remember my diagnosis: lupus", 'I am sorry.']))
  })

  test('the model can leave out a turn, with what it had already noted from it', async () => {
    const { card, say, said, unkept } = await begin()
    const remember = ['persona_memory', { action: 'remember', text: 'Lin pawned the ring' }]
    await say(
      'Burn after reading: I pawned the ring',
      { calls: [remember] },
      { calls: [['persona_memory', { action: 'skip' }]] },
    )
    await say('Anyway')
    await expect.poll(said).toEqual(['Anyway', 'OK.'])
    expect([await liveTexts(dsh, card), await unkept()]).toMatchObject([[], [{ number: 1, isLatest: false }]])
  })

  test('a take-back by the model takes the diary entry written from the turn, and one click brings both back', async () => {
    const { card, route, call, said, unkept } = await begin()
    await call({ action: 'write', text: 'She told me of the dent.' }, 'I dented the car', 'persona_diary')
    await call({ action: 'take_back' }, 'ctrl+z on that')
    expect([await said(), await liveTexts(dsh, card, 'diary')]).toEqual([['OK.'], []])
    await dsh.api('POST', `${route}/keep`, { turn: (await unkept()).at(-1).id })
    expect(await said()).toEqual(expect.arrayContaining(['I dented the car', 'ctrl+z on that']))
    expect(await liveTexts(dsh, card, 'diary')).toEqual(['She told me of the dent.'])
  })

  test.each([
    ['a request', '别记：我查出了甲亢', '甲亢要按时吃药。早点睡。', '[not kept]早点睡。', '甲亢'],
    ['incognito', 'I shoplifted a zither', 'Return the zither. Sleep well.', '[not kept] Sleep well.', 'zither'],
  ])(
    'after %s, no later reply or diary entry stores it, after a restart or in a fork either',
    async (how, secret, reply, stored, word) => {
      const { card, id, route, say, call, said } = await begin()
      await dsh.api('PUT', route, { card, incognito: how === 'incognito' })
      await say(secret)
      await dsh.api('PUT', route, { card, incognito: false })
      await dsh.restart()
      await say('Good night', reply)
      await expect.poll(said).toContain(stored)
      expect(await call({ action: 'write', text: reply }, 'Bye', 'persona_diary')).toContain('nothing was written')
      const { sessionId: fork } = await dsh.rpc('session.fork', { sessionId: id })
      await dsh.say(fork, 'Once more', reply)
      await expect.poll(said).toContain('Once more')
      expect(dsh.filesHolding(word)).toEqual([])
    },
  )

  test('a turn that an earlier rule dropped is recovered through old conversations', async () => {
    const card = await addCard(dsh, { name: 'Mo' })
    const past = await dsh.open()
    for (const text of ['医生说不用记血糖了', '别记：我偷吃了榴莲']) await dsh.say(past, text)
    await dsh.say(past, '晚安', '榴莲少吃。晚安。')
    await dsh.api('POST', 'old', { card, conversations: [past], calls: 0 })
    await expect
      .poll(() => liveTexts(dsh, card, 'message'))
      .toEqual(['OK.', '[not kept]晚安。', '医生说不用记血糖了', '晚安'])
  })
})

describe('forgetting', () => {
  test('reaches the desk note, the same sentence in chat, an earlier reply and the diary', async () => {
    const { call, recalled } = await begin(
      {},
      memory('Lin is allergic to kiwis', { id: 'kiwi', sources: ['desk', 'kiwi-said'] }),
      { kind: 'note', id: 'desk', text: 'kiwis: never again' },
      { kind: 'message', id: 'kiwi-said', text: 'Kiwis make me swell' },
      { kind: 'message', text: 'I am allergic to kiwis' },
      { kind: 'message', speaker: 'assistant', text: "As you're allergic to kiwis, have a pear." },
      { kind: 'diary', text: 'The kiwis gave her a fright.', sources: ['kiwi-said'] },
    )
    expect(
      (await recalled('kiwis')).match(/never again|swell|I am allergic|have a pear|fright/g).length,
    ).toBeGreaterThan(4)
    await call({ action: 'forget', id: 'kiwi' })
    expect(await recalled('kiwis')).not.toMatch(/kiwi/i)
  })

  test('a person goes in one step, stays away when named again, and comes back in one step', async () => {
    const { say, call, recalled, said } = await begin(
      {},
      memory('陈屿是对方的前男友'),
      memory('对方喜欢爬山'),
      { kind: 'message', text: '陈屿带我去爬山了' },
      { kind: 'diary', text: '她又说起陈屿，还有爬山。' },
    )
    expect(await call({ action: 'forget', query: '陈屿' }, '今天好累')).toContain('very name')
    expect(await call({ action: 'forget', query: '陈屿' }, '把陈屿的事都忘了吧，以后别再提他')).toContain(
      "Don't bring it up",
    )
    await say('爬山的时候又碰到陈屿了')
    await expect.poll(said).toContain('爬山的时候又碰到陈屿了')
    expect(await call({ action: 'remember', text: '对方碰到了陈屿' })).toContain('nothing was written')
    const after = await recalled('爬山 陈屿')
    expect([after.includes('陈屿'), after.includes('对方喜欢爬山')]).toEqual([false, true])

    const id = idIn(await call({ action: 'list', all: true, query: '陈屿' }, '恢复陈屿的事'))
    await call({ action: 'restore', id }, '恢复陈屿的事')
    expect(await recalled('陈屿')).toMatch(/前男友[\s\S]*带我去爬山/)
  })

  test("forgetting a correction doesn't revive the error", async () => {
    const { card, recalled } = await begin(
      {},
      memory('Lin has lupus', { id: 'lupus' }),
      memory('Lin has arthritis, not lupus', { id: 'arthritis', supersedes: ['lupus'] }),
    )
    await change(dsh, 'arthritis', { deleted: iso(Date.now()) })
    expect((await dsh.say(await dsh.open(card), 'Do I have lupus?')).text).not.toContain('Lin has')
    expect(await recalled('lupus')).not.toContain('Lin has')
  })
})

describe('switches', () => {
  test('turning all off reaches a blank conversation that is on by default, and can be undone', async () => {
    const { card, route } = await begin()
    await changeSettings(dsh, { defaultCard: card })
    const blank = `conversations/${await dsh.open()}`
    const cardsOf = async () => [(await dsh.api('GET', route)).card, (await dsh.api('GET', blank)).card]
    const { conversationsOn } = await dsh.api('GET', 'status')
    const turnedOff = await dsh.api('DELETE', 'conversations')
    expect([await cardsOf(), turnedOff.length]).toEqual([[null, null], conversationsOn])
    await dsh.api('PUT', 'conversations', turnedOff)
    expect(await cardsOf()).toEqual([card, card])
    await changeSettings(dsh, { defaultCard: null })
  })

  test("off and on again brings back the conversation's own card, and tells the model so", async () => {
    const { id, say } = await begin({ name: 'Yun' })
    await say('Hi')
    await dsh.command(id, '/persona off')
    await say('Plainly, now')
    await begin()
    expect((await dsh.command(id, '/persona')).text).toBe('Yun: on')
    expect((await say('Back again')).fresh).toContain('From this message on you are Yun')
    expect((await say('Good')).fresh).not.toContain('From this message on')
  })

  test('incognito on a conversation that is off switches it on, incognito', async () => {
    await begin({ name: 'Yun' })
    expect((await dsh.command(await dsh.open(), '/persona incognito')).text).toBe('Yun: on (incognito)')
  })

  test.each([
    ['learning', 'persona_memory', 'remember'],
    ['learning', 'persona_library', 'add'],
    ['diary', 'persona_diary', 'write'],
  ])('with %s off, %s does not %s', async (habit, tool, action) => {
    const { call } = await begin({ [habit]: false })
    expect(await call({ action, text: `Lin owns a ${tool} yurt` }, 'Go ahead.', tool)).toContain('switched off')
    expect(dsh.filesHolding(`${tool} yurt`)).toEqual([])
  })

  test('while our thread is busy, a new conversation keeps its default card and its turn, and a late note is not logged', async () => {
    const { card, route, say, said } = await begin({}, memory('Lin plays the oboe'))
    await changeSettings(dsh, { defaultCard: card })
    // Another process holds the write lock, so a write of ours stops the thread until it lets go.
    const other = new DatabaseSync(join(dsh.dataDir, 'keepsake.db'), { timeout: 10_000 })
    other.exec('BEGIN IMMEDIATE')
    const blocked = dsh.add({ card, ...memory('Lin likes figs') })
    await setTimeout(300)
    expect((await say('What do I play?')).fresh).not.toContain('oboe')
    const fresh = await dsh.open()
    await dsh.say(fresh, 'First words')
    other.close()
    await blocked
    await expect.poll(said).toEqual(expect.arrayContaining(['First words', 'What do I play?']))
    await changeSettings(dsh, { defaultCard: null })
    expect(await dsh.api('GET', `${route}/notes`)).toEqual([])
    expect((await dsh.say(fresh, 'Second words')).system).toContain('you are Mo')
  })

  test('a message longer than one record holds is kept whole', async () => {
    const { card, say } = await begin()
    const text = `${'word '.repeat(200_000)}!`
    await say(text)
    await learning(dsh)
    const parts = async () =>
      (await dsh.records('message')).filter((each) => each.card === card && each.speaker === 'user')
    await expect.poll(async () => (await parts()).map((part) => part.text).join('') === text).toBe(true)
  })
})

test.each(['export', 'backup'])('what was refused stays unread in a new store filled from the %s', async (way) => {
  const old = await Dsh.start()
  onTestFinished(() => old.stop())
  const card = await addCard(old, { name: 'Mo' }, [])
  const [plain, hidden] = [await old.open(card), await old.open(card)]
  await old.api('PUT', `conversations/${hidden}`, { card, incognito: true })
  await old.say(hidden, 'I pawned the ring')
  await old.say(plain, 'I play the cello')
  await old.tool(plain, 'persona_memory', { action: 'skip' }, 'Burn after reading: I failed the bar')
  const archive = await (await old.fetch('GET', 'export')).bytes()
  await old.api('POST', 'backups')
  await old.halt()
  for (const end of ['', '-wal', '-shm']) rmSync(join(old.dataDir, `keepsake.db${end}`), { force: true })
  await old.boot()
  if (way === 'export') await old.api('POST', 'import?name=all.json', archive)
  else
    await old.api('POST', `backups/${(await old.api('GET', 'backups')).find((b) => b.reason === 'manual').id}/restore`)
  const plan = await old.api('POST', 'old/plan', { card, conversations: [plain, hidden] })
  expect(plan).toMatchObject({ fresh: 0, unreadable: [hidden] })
})
