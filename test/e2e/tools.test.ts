import { hash } from 'node:crypto'
import { symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { countTokens } from 'gpt-tokenizer'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { DAY, HOUR, iso, localDay } from '../../src/core/time.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, idIn, memory, PIXEL } from '../support/records.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start()
  await dsh.add({ kind: 'settings', reflect: false })
})
afterAll(() => dsh.stop())

/** A card in a conversation, and a way to call one tool there. */
async function seat(tool, fields = {}, ...parts) {
  const card = await addCard(dsh, { name: 'Mo', ...fields }, ...parts)
  const conversation = await dsh.open(card)
  const stored = async (kind) => (await dsh.records(kind)).filter((record) => record.card === card)
  return { card, conversation, stored, call: (args, text) => dsh.tool(conversation, tool, args, text) }
}

test.each(['zh', 'en'])('all six schemas cost at most 1,500 tokens (%s)', async (language) => {
  await dsh.api('PUT', 'locale', { language, zone: 'Asia/Shanghai' })
  const card = await addCard(dsh, { name: 'Mo' }, { kind: 'sticker', name: 'wave' })
  const { body } = await dsh.say(await dsh.open(card), 'Hello')
  const ours = body.tools.filter((tool) => tool.function.name.startsWith('persona'))
  expect(ours).toHaveLength(6)
  expect(countTokens(JSON.stringify(ours))).toBeLessThanOrEqual(1500)
})

describe('persona_memory', () => {
  test('what is remembered in one conversation is recalled in the next, once', async () => {
    const { card, call, stored } = await seat('persona_memory')
    const first = await call({ action: 'remember', text: '我的猫叫豆腐。' }, '记住这件事：我的猫叫豆腐')
    const again = await call({ action: 'remember', text: '我的猫叫豆腐' })
    expect(again).toContain('no copy')
    expect(idIn(again)).toBe(idIn(first))
    expect(await stored('memory')).toHaveLength(1)
    expect((await dsh.say(await dsh.open(card), '我家猫叫什么来着？')).fresh.split('- 我的猫叫豆腐')).toHaveLength(2)
  })

  test('a search shows text and ids; forgetting takes the memory and the words it came from, and can be undone', async () => {
    const { card, call } = await seat('persona_memory', {}, memory('Lin likes carrots'))
    await dsh.say(
      await dsh.open(card),
      'I dislike celery, remember that',
      { calls: [['persona_memory', { action: 'remember', text: 'Lin dislikes celery' }]] },
      'No celery, noted.',
    )
    const found = await call({ action: 'recall', query: 'celery' }, 'Look it up')
    const [, id] = /\[(\w+)\] \S+ Lin dislikes celery/.exec(found)
    await call({ action: 'forget', id }, 'forget the celery thing')

    expect(await dsh.search(card, 'celery')).toEqual([])
    expect((await dsh.search(card, 'carrots')).map((hit) => hit.text)).toEqual(['Lin likes carrots'])
    expect((await dsh.say(await dsh.open(card), 'Which vegetables do I dislike?')).text).not.toContain('celery')
    expect(await call({ action: 'get', id })).toContain('deleted or forgotten')
    await call({ action: 'restore', id }, 'Bring the celery thing back')
    expect((await dsh.search(card, 'celery')).map((hit) => hit.id)).toContain(id)
  })

  test('no action shows a forgotten text, and it is found and restored only when the user asks for that', async () => {
    const { call } = await seat('persona_memory', {}, [
      { kind: 'message', id: 'told', text: 'I fear geese' },
      memory('Lin fears geese', { id: 'fear', sources: ['told'], deleted: iso(Date.now()) }),
      memory('Lin likes tea'),
    ])
    for (const action of ['review', 'pin', 'update', 'forget', 'related', 'get'])
      expect(await call({ action, id: 'fear' })).not.toContain('geese')
    expect(await call({ action: 'forget', id: 'told' })).not.toContain('geese')
    expect(await call({ action: 'list', all: true })).not.toContain('geese')
    expect(await call({ action: 'list', all: true, query: 'Geese' }, 'I saw geese today')).toBe('Nothing found.')
    expect(await call({ action: 'restore', id: 'fear' }, 'I saw geese today')).toContain('has not asked')
    expect(await call({ action: 'remember', text: 'Lin fears geese' })).toContain('has not asked')
    const ask = 'Restore the goose thing'
    expect((await call({ action: 'list', all: true, query: 'Geese' }, ask)).match(/^- .*/gm)).toEqual([
      expect.stringMatching(/^- \[fear\] \S+ \(forgotten\) …$/),
    ])
    expect(await call({ action: 'restore', id: 'fear' }, ask)).toContain('Lin fears geese')
  })

  test('forgetting also takes the earlier message that "remember that" pointed at, and a later repetition', async () => {
    const { card, conversation, call } = await seat('persona_memory')
    await dsh.say(conversation, '我讨厌芹菜')
    await dsh.say(conversation, '今天下雨了')
    const id = idIn(await call({ action: 'remember', text: '晚舟讨厌芹菜' }, '记住刚才那件事'))
    await call({ action: 'remember', text: '晚舟讨厌芹菜' }, '芹菜的事你记住了吗')
    await call({ action: 'forget', id }, '把这条忘掉')
    expect(await dsh.search(card, '芹菜')).toEqual([])
    expect((await dsh.search(card, '下雨')).map((hit) => hit.text)).toContain('今天下雨了')
  })

  test('"forget what I just said" takes the turn before and what was learned from it, and no more', async () => {
    const { card, conversation, call } = await seat('persona_memory')
    await dsh.say(conversation, '今天下雨了')
    await dsh.say(conversation, '别记：我刚才摔了一跤')
    await call({ action: 'remember', text: '晚舟打算辞职' }, '我打算辞职')
    for (const text of ['刚才说的别记', 'Please forget what I just said']) await dsh.say(conversation, text)
    expect(await dsh.search(card, '辞职')).toEqual([])
    const other = await addCard(dsh, { name: 'Reader' })
    const plan = await dsh.api('POST', 'old/plan', { card: other, conversations: [conversation] })
    expect(plan.fresh).toBe(2)
    expect((await dsh.search(card, '下雨')).map((hit) => hit.text)).toContain('今天下雨了')
  })

  test('forgetting silences a reply that brought the memory up unasked, and no other', async () => {
    const { card, conversation, call } = await seat('persona_memory', {}, memory('晚舟的猫叫豆腐', { id: 'tofu' }))
    await dsh.say(conversation, '你好', '你好呀。你的猫豆腐今天乖吗？')
    await dsh.say(conversation, '嗯', '窗外有彩虹。')
    await call({ action: 'forget', id: 'tofu' })
    expect(await dsh.search(card, '豆腐')).toEqual([])
    expect((await dsh.search(card, '彩虹')).map((hit) => hit.text)).toContain('窗外有彩虹。')
  })

  test('no tool keeps anything of a turn that says 别记, but forgetting works in one', async () => {
    const { conversation, call } = await seat('persona_memory', {}, memory('Lin hums', { id: 'hums' }))
    for (const [tool, args] of [
      ['persona_memory', { action: 'remember' }],
      ['persona_memory', { action: 'update', id: 'hums' }],
      ['persona_diary', { action: 'write' }],
      ['persona_library', { action: 'add' }],
      ['persona_desk', { action: 'add' }],
    ]) {
      const result = await dsh.tool(conversation, tool, { ...args, text: '晚舟打碎了花瓶' }, '别记：我打碎了花瓶')
      expect(result).toContain('nothing was written')
    }
    expect(dsh.filesHolding('花瓶')).toEqual([])
    expect(await call({ action: 'forget', id: 'hums' }, '忘掉这个')).toContain('Forgotten')
  })

  test('add, list, add, edit, restart, forget and chat all work', async () => {
    const { conversation, call, stored } = await seat('persona_memory')
    const first = idIn(await call({ action: 'remember', text: 'One' }))
    expect(await call({ action: 'list' })).toContain('One')
    const second = idIn(await call({ action: 'remember', text: 'Two', tags: ['number'] }))
    await call({ action: 'update', id: second, text: 'Two, edited', importance: 5 })
    await call({ action: 'pin', id: second })
    await call({ action: 'review', id: second })
    await dsh.restart()
    await call({ action: 'forget', id: first })
    await dsh.say(conversation, 'Still there?')
    const left = (await stored('memory')).filter((each) => !each.deleted)
    expect(left).toMatchObject([{ text: 'Two, edited', tags: ['number'], importance: 5, pinned: true, reviews: [{}] }])
    expect(await call({ action: 'stats' })).toContain('1 current: 1 pinned, 0 faded; 1 more forgotten')
  })

  test('a wrong argument is named and changes nothing', async () => {
    const [foreign] = await dsh.add({ card: await addCard(dsh, { name: 'Other' }), ...memory('Not yours') })
    const { call, stored } = await seat('persona_memory')
    for (const [args, named] of [
      [{ action: 'remember' }, 'text is required'],
      [{ action: 'remember', text: '  ' }, 'text is required'],
      [{ action: 'remember', text: 5 }, 'text: '],
      [{ action: 'remember', text: 'x', importance: 9 }, 'importance: '],
      [{ action: 'remember', text: 'x', day: '2027-02-30' }, 'day: '],
      [{ action: 'remember', text: 'x', colour: 'red' }, 'colour is not a known field'],
      [{ action: 'remember', text: 'x', tags: ['y'.repeat(3000)] }, 'tags.0 is over the limit of 2000'],
      [{ action: 'dance' }, 'action: '],
      [{}, 'action is required'],
      [{ action: 'forget', id: foreign.id }, `id: "${foreign.id}" was not found`],
    ]) {
      expect(await call(args)).toContain(`Error: ${named}`)
    }
    expect(await stored('memory')).toEqual([])
  })

  test("a password from the user's message is masked when a call repeats it without its label", async () => {
    const { call } = await seat('persona_memory')
    expect(
      await call({ action: 'remember', text: 'Lin logs in with Tr0ub4dor99' }, 'My password is Tr0ub4dor99'),
    ).toContain('Masked before storing')
    await dsh.api('GET', 'status')
    expect(dsh.filesHolding('Tr0ub4dor99')).toEqual([])
  })

  test('an incognito conversation recalls, and writes nothing', async () => {
    const { card, conversation, call } = await seat(
      'persona_memory',
      {},
      memory('Lin plays the cello', { at: iso(Date.now() - 9 * DAY) }),
    )
    await dsh.api('PUT', `conversations/${conversation}`, { card, incognito: true })
    const before = await dsh.records()
    expect(await call({ action: 'recall', query: 'cello' }, 'My secret cello')).toContain('Lin plays the cello')
    expect(await call({ action: 'remember', text: 'A secret' })).toContain('incognito')
    expect(await dsh.records()).toEqual(before)
    expect(dsh.filesHolding('secret')).toEqual([])
  })

  test('the model can dig', async () => {
    const at = '2026-05-01T20:00:00.000Z'
    const { call } = await seat('persona_memory', {}, [
      { kind: 'message', id: 'said', at, text: 'We moved to Xiamen today!' },
      { kind: 'diary', day: '2026-05-02', text: 'Boxes everywhere.' },
      memory('Lin lives in Suzhou', { id: 'old', at: '2025-01-01T00:00:00.000Z', entities: ['Lin'] }),
      memory('Lin lives in Xiamen', { id: 'new', at, entities: ['Lin'], supersedes: ['old'], sources: ['said'] }),
      memory('We will see the sea at Xiamen', { chapter: 'promises' }),
    ])
    expect(await call({ action: 'index' })).toMatch(
      /Diary: 1 \(2026-05-02 – 2026-05-02\)[\s\S]*promises Our promises: 1[\s\S]*Lin 1/,
    )
    expect(await call({ action: 'day', day: '2026-05-02' })).toMatch(
      /Boxes everywhere[\s\S]*they said\) We moved to Xiamen today!/,
    )
    expect(await call({ action: 'get', id: 'new' })).toMatch(
      /It replaced:\n.*no longer true.*Suzhou\nSources:\n.*We moved/,
    )
    expect(await call({ action: 'get', id: 'old' })).toMatch(/Replaced by:\n.*Xiamen/)
    expect(await call({ action: 'timeline', query: 'lin' })).toMatch(/Suzhou\n.*Xiamen/)
    expect(await call({ action: 'related', id: 'new' })).toContain('see the sea')
    expect(await call({ action: 'chapter', chapter: 'promises' })).not.toContain('Lin lives')
    expect(await call({ action: 'chapter' })).toMatch(/## Who you are\n.*Xiamen\n## Our promises/)
  })

  test('results are paged within the size asked for, and say what was left out', async () => {
    const long = memory(`${'长'.repeat(900)}尾`, { id: 'long' })
    const { call } = await seat(
      'persona_memory',
      {},
      long,
      Array.from({ length: 30 }, (_, i) => memory(`Jar ${i} holds plum jam`)),
    )
    const seen = []
    for (let offset = 0; offset !== undefined; ) {
      const page = await call({ action: 'list', chars: 500, offset })
      expect(page.length).toBeLessThan(620)
      seen.push(...page.match(/^- \[\w+\]/gm))
      const next = /more left out; continue with offset=(\d+)/.exec(page)
      offset = next ? Number(next[1]) : undefined
    }
    expect(new Set(seen).size).toBe(31)
    expect(await call({ action: 'list', limit: 2 })).toContain('29 more left out; continue with offset=2')
    expect(await call({ action: 'recall', query: 'plum jam' })).toContain('18 more left out; continue with offset=12')
    expect(await call({ action: 'get', id: 'long', chars: 500 })).toMatch(/more characters; continue with offset=500/)
    expect(await call({ action: 'get', id: 'long', chars: 500, offset: 500 })).toContain('长尾')
  })

  test('work notes open with the current project, and search it first', async () => {
    const { conversation, call } = await seat('persona_memory', { voice: false, recall: false }, [
      memory('The database here is SQLite', { project: dsh.workspace }),
      memory('The database there is Postgres', { project: '/elsewhere' }),
    ])
    const request = await dsh.say(conversation, 'Which database is it?')
    expect(request.fresh).toContain('SQLite')
    expect(request.text).not.toMatch(/Postgres|Stay in character/)
    expect(await call({ action: 'recall', query: 'database' })).not.toContain('Postgres')
    expect(await call({ action: 'recall', query: 'database', all: true })).toContain('Postgres')
  })
})

describe('persona', () => {
  test('another card is touched only once the user has named or confirmed it', async () => {
    const yun = await addCard(dsh, { name: '云杉' })
    const { conversation, call } = await seat('persona')
    expect(await call({ action: 'list' })).toContain(`[${yun}] 云杉`)
    expect(await call({ action: 'switch', card: '云杉' }, '换一张人物卡')).toContain('has not named')
    expect(await call({ action: 'delete', card: yun }, 'Tidy up')).toContain('has not named')
    await dsh.say(conversation, '换一张人物卡', '换成云杉好吗？')
    expect(await call({ action: 'switch', card: '云杉' }, '不要')).toContain('has not named')
    await dsh.say(conversation, '还是换吧', '换成云杉好吗？')
    expect(await call({ action: 'switch', card: '云杉' }, '好')).toContain('Switched')
    const next = dsh.model.of('chat').at(-1)
    expect(next.system).toContain('you are 云杉')
    expect(next.fresh).toContain('Drop its voice')
    await call({ action: 'off' })
    expect((await dsh.say(conversation, 'Hello')).toolNames).not.toContain('persona')
  })

  test('a name inside another word does not name a card', async () => {
    await addCard(dsh, { name: 'Ida' })
    const { call } = await seat('persona')
    expect(await call({ action: 'delete', card: 'Ida' }, 'Happy Friday')).toContain('has not named')
  })

  test("a card's text keeps its names while those of third parties are masked", async () => {
    const { call, stored } = await seat('persona')
    await dsh.add({ kind: 'settings', reflect: false, maskNames: true })
    expect(await call({ action: 'create', name: '王老师' })).toContain('] 王老师')
    await call({ action: 'entry', title: '同事', text: '常和李医生下棋，电话 13812345678' })
    expect(await stored('entry')).toMatchObject([{ text: expect.stringMatching(/^常和李医生下棋，电话 \[/) }])
    await dsh.add({ kind: 'settings', reflect: false, maskNames: false })
  })

  test('it edits entries and weights, and creates and deletes cards', async () => {
    const { conversation, call, stored } = await seat('persona', {}, { kind: 'weight', key: 'teasing', value: 10 })
    await call({ action: 'entry', title: 'Habit', text: 'Hums.' })
    await call({ action: 'entry', title: 'habit', text: 'Whistles.' })
    await call({ action: 'weight', title: 'Teasing', value: 95 })
    await call({ action: 'edit', name: 'Momo' })
    const { system } = await dsh.say(conversation, 'Hello')
    expect(system).toMatch(/you are Momo[\s\S]*## Habit\nWhistles\.[\s\S]*Roast without mercy/)
    await call({ action: 'entry', title: 'Habit', remove: true })
    expect(await call({ action: 'status' })).not.toContain('Habit')
    expect(await stored('entry')).toMatchObject([{ text: 'Whistles.', deleted: expect.any(String) }])

    const made = idIn(await call({ action: 'create', name: 'Pip', text: 'A sparrow.' }))
    expect((await dsh.api('GET', 'cards')).map((card) => card.id)).toContain(made)
    await call({ action: 'delete', card: 'Pip' }, 'Delete Pip')
    expect((await dsh.api('GET', 'cards')).map((card) => card.id)).not.toContain(made)
  })
})

test('persona_diary writes on the local day, lists, reads and deletes', async () => {
  const { card, call, stored } = await seat('persona_diary')
  const id = idIn(await call({ action: 'write', text: 'She laughed at the rain.', title: 'Rain' }))
  await call({ action: 'write', text: 'She laughed at the rain.' })
  const [entry, ...copies] = await stored('diary')
  expect(copies).toEqual([])
  expect(entry.day).toBe(localDay(Date.parse(entry.at), 'Asia/Shanghai'))
  for (const args of [{ action: 'list' }, { action: 'read', id }, { action: 'read', day: entry.day }])
    expect(await call(args)).toContain('She laughed')
  await call({ action: 'delete', id })
  expect(await dsh.search(card, 'rain')).toEqual([])
})

test('persona_diary reads a long day page by page', async () => {
  const { call } = await seat('persona_diary', {}, { kind: 'diary', day: '2026-05-02', text: `${'雨'.repeat(5000)}停` })
  expect(await call({ action: 'read', day: '2026-05-02' })).toMatch(/雨雨[\s\S]*continue with offset=4000/)
  expect(await call({ action: 'read', day: '2026-05-02', offset: 4000 })).toContain('雨停')
})

test('the diary and sticker switches decide what the model is invited to do', async () => {
  const greet = async (switches) =>
    dsh.say(await dsh.open(await addCard(dsh, { name: 'Mo', ...switches }, { kind: 'sticker', name: 'wave' })), 'Hello')
  const [on, off] = [await greet({}), await greet({ diary: false, stickers: false })]
  expect(on.system).toMatch(/winds down[\s\S]*sparingly/)
  expect(off.system).not.toMatch(/winds down|sparingly/)
  expect(off.toolNames).not.toContain('persona_sticker')
})

test('persona_library adds, searches, gets, updates, lists and deletes', async () => {
  const { call } = await seat('persona_library')
  const id = idIn(
    await call({
      action: 'add',
      title: 'Mould',
      text: 'Dry old books in the shade.',
      type: 'reference',
      url: 'https://example.com/mould',
    }),
  )
  expect(await call({ action: 'search', query: 'books', limit: 8 })).toContain('https://example.com/mould')
  await call({ action: 'update', id, text: 'Brush old books gently.' })
  expect(await call({ action: 'get', id })).toContain('Brush old books')
  expect(await call({ action: 'list', type: 'meme' })).toBe('Nothing found.')
  await call({ action: 'delete', id })
  expect(await call({ action: 'list' })).toBe('Nothing found.')
})

test('persona_sticker lists, searches and sends', async () => {
  const picture = hash('sha256', PIXEL)
  const { call } = await seat('persona_sticker', {}, { kind: 'sticker', name: '熄灯啦', tags: ['晚安'], picture })
  expect(await call({ action: 'list' })).toContain('熄灯啦')
  expect(await call({ action: 'search', query: '晚安' })).toContain('熄灯啦')
  expect(await call({ action: 'send', query: '晚安' })).toContain(`picture:${picture}`)
  expect(await call({ action: 'send', query: 'dragon' })).toContain('no such sticker')
})

describe('persona_desk', () => {
  test('a task is done, and an idea is used once', async () => {
    const { call } = await seat('persona_desk')
    const task = idIn(await call({ action: 'add', type: 'task', text: 'Water the mint' }))
    const idea = idIn(await call({ action: 'add', type: 'idea', text: 'Ask about the strawberry' }))
    expect(await call({ action: 'list', type: 'task' })).not.toContain('strawberry')
    for (const id of [task, idea]) await call({ action: 'done', id })
    expect(await call({ action: 'list' })).toBe('Nothing found.')
    expect(await call({ action: 'done', id: idea })).toContain('used already')
    expect(idIn(await call({ action: 'add', type: 'idea', text: 'Ask about the strawberry' }))).toBe(idea)
  })

  test('shared files are listed and read, and nothing outside their folder is', async () => {
    const { card, call } = await seat('persona_desk')
    await dsh.api('PUT', `cards/${card}/file?name=${encodeURIComponent('播种表.txt')}`, '\uFEFF草莓 11-15')
    await dsh.api('PUT', `cards/${card}/file?name=photo.dat`, PIXEL)
    for (const name of ['.env', '长'.repeat(150)])
      expect((await dsh.fetch('PUT', `cards/${card}/file?name=${encodeURIComponent(name)}`, 'x')).status).toBe(400)
    const { folder } = await dsh.api('GET', `cards/${card}/files`)
    const outside = join(dsh.scratch, 'outside.txt')
    writeFileSync(outside, 'not shared')
    symlinkSync(outside, join(folder, 'link.txt'))

    expect(await call({ action: 'files' })).toMatch(/^(?![\s\S]*link)[\s\S]*播种表\.txt/)
    expect(await call({ action: 'read', name: '播种表.txt' })).toContain('\n草莓 11-15')
    expect(await call({ action: 'read', name: 'photo.dat' })).toContain(`image tool: ${join(folder, 'photo.dat')}`)
    for (const name of ['../persona.md', outside, 'link.txt'])
      expect(await call({ action: 'read', name })).toContain('outside the shared folder')
  })

  test('a waiting inbox nudges once the diary is idle, at most once an hour, and can be silenced', async () => {
    const card = await addCard(
      dsh,
      { name: 'Desk' },
      { kind: 'note', text: 'Seeds from next door' },
      { kind: 'diary', text: 'Today.' },
    )
    const nudges = async () => (await dsh.say(await dsh.open(card), 'Hello')).fresh.includes('wait in the inbox')
    expect(await nudges()).toBe(false)
    await dsh.advance(13 * HOUR)
    expect([await nudges(), await nudges()]).toEqual([true, false])
    await dsh.advance(2 * HOUR)
    expect(await nudges()).toBe(true)
    await dsh.advance(2 * HOUR)
    await dsh.add({ kind: 'settings', nudge: false })
    expect(await nudges()).toBe(false)
  })
})
