// Stories, forks and projects, as the model meets them.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { DAY, HOUR, iso, localDay } from '../../src/core/time.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, expectToExtend, idIn, memory } from '../support/records.ts'
import { changeSettings, goQuiet, recordsOf, reflecting, shownIn } from '../support/reflection.ts'
import { change, exportOf, importFile, undo } from '../support/transfer.ts'

let dsh

const LESSONS = {
  花生过敏: { text: '对方对花生过敏', importance: 5 },
  走进铁匠铺: { text: '老铁匠在村口打铁', story: true },
  推开地窖: { text: '老铁匠死在了地窖里', story: true, replaces: '村口打铁' },
  转学生: { text: '对方是高二三班的转学生', story: true },
  项目用pnpm: { text: '这个项目用pnpm', type: 'decision', replaces: '用bun' },
  项目用bun: { text: '这个项目用bun', type: 'decision', replaces: '用pnpm' },
  一律用中文: { text: '提交信息一律用中文', type: 'preference', everywhere: true },
}

/** The diary and the recap repeat the replies, so that each reply can be followed into both. */
function retold(request) {
  const { lines } = shownIn(request)
  const replies = lines.flatMap(({ isUser, text }) => (isUser ? [] : text)).join('')
  const before = /<recap>\n(.*)\n<\/recap>/.exec(request.messages.at(-1).content)?.[1] ?? ''
  return { diary: { text: `今天：${replies}` }, recap: { text: `${before}【${replies}】`, title: '放学以后' } }
}

beforeAll(async () => {
  dsh = await Dsh.start({ language: 'zh' })
  await changeSettings(dsh, { dailyCalls: 1000 })
  dsh.model.script.background = reflecting(LESSONS, retold)
})

afterAll(() => dsh?.stop())

const newCard = (...parts) => addCard(dsh, { name: '艾拉' }, ...parts)
const opening = async (card, text = '老铁匠在吗？', on = dsh) => (await on.say(await on.open(card), text)).text
const stateOf = (conversation) => dsh.api('GET', `conversations/${conversation}`)

/** What a new conversation is told, without its counting as play. */
async function peek(card, text = '老铁匠在吗？', { on = dsh, story } = {}) {
  const conversation = await on.open(card)
  await on.api('PUT', `conversations/${conversation}`, { card, incognito: true, story })
  return (await on.say(conversation, text)).text
}

/** A fork that inherits this many turns. */
async function forkOf(sessionId, turns) {
  const { events } = await dsh.rpc('session.history', { sessionId })
  const ends = events.map((entry) => entry.event ?? entry).filter(({ type }) => type === 'turn/end')
  return (await dsh.rpc('session.fork', { sessionId, atSeq: ends[turns - 1].seq })).sessionId
}

async function playTheMurder(card, { isReadBetween = true } = {}) {
  const conversation = await dsh.open(card)
  await dsh.say(conversation, '我花生过敏。我走进铁匠铺。', '炉火正旺。')
  if (isReadBetween) await goQuiet(dsh)
  await dsh.say(conversation, '我推开地窖的门，老铁匠在吗？', '老铁匠已经死了。')
  return conversation
}

const DEATH = /已经死了|死在了地窖/

describe('a fork', () => {
  test('knows nothing of the turn that it left, and others follow the branch last spoken in', async () => {
    const card = await newCard()
    const parent = await playTheMurder(card)
    await goQuiet(dsh)
    expect(await peek(card)).toMatch(/死在了地窖[\s\S]*已经死了/)

    const fork = await forkOf(parent, 1)
    const calls = [
      ['persona_memory', { action: 'recall', query: '老铁匠' }],
      ['persona_memory', { action: 'list', all: true }],
      ['persona_diary', { action: 'list' }],
    ]
    const asked = await dsh.say(fork, '我推开门，老铁匠在吗？', { calls }, '他在喝酒。')
    expect(asked.text).not.toMatch(DEATH)
    expect(asked.toolResults[0]).toContain('(剧情里) 老铁匠在村口打铁')
    expect(asked.toolResults[2]).toContain('炉火正旺')

    await goQuiet(dsh)
    const reflection = dsh.model.of('background').at(-1).text
    expect(reflection).not.toMatch(DEATH)
    expect(reflection).toMatch(/<earlier>[\s\S]*炉火正旺/)
    const later = await peek(card)
    expect(later).not.toMatch(DEATH)
    expect(later).toContain('【炉火正旺。】【他在喝酒。】')
    expect(later).toContain('老铁匠在村口打铁')

    const other = await Dsh.start({ language: 'zh' })
    onTestFinished(() => other.stop())
    await importFile(other, await exportOf(dsh, { card }))
    const moved = await peek(card, undefined, { on: other })
    expect(moved).toContain('他在喝酒')
    expect(moved).not.toMatch(DEATH)

    expect((await dsh.say(parent, '他在喝酒吗？', '墓碑很冷。')).fresh).not.toContain('他在喝酒。')
    const back = await peek(card)
    expect(back).toMatch(DEATH)
    expect(back).not.toContain('他在喝酒。')
  })

  test('keeps what both share when reflection comes after it, and a fork of it sees neither ending', async () => {
    const card = await newCard()
    const parent = await playTheMurder(card, { isReadBetween: false })
    const fork = await forkOf(parent, 1)
    await dsh.say(fork, '我敲敲门。', '他在喝酒。')
    await goQuiet(dsh)
    const told = await peek(card)
    expect(told).not.toMatch(DEATH)
    expect(told).toContain('今天：炉火正旺。')
    expect((await recordsOf(dsh, card, 'memory')).map(({ text }) => text)).toContain('老铁匠死在了地窖里')

    await dsh.restart()
    const third = await dsh.tool(await forkOf(fork, 1), 'persona_memory', { action: 'recall', query: '老铁匠 喝酒' })
    expect(third).toContain('村口打铁')
    expect(third).not.toMatch(/死|喝酒/)
  })

  test('that redoes a turn gets what the agenda raised in it, and only once', async () => {
    const due = localDay(Date.now() + dsh.ahead + 10 * DAY, 'Asia/Shanghai')
    const card = await newCard(memory('对方的生日', { due, repeats: 'yearly' }))
    const parent = await dsh.open(card)
    await dsh.say(parent, '嗨')
    await dsh.advance(10 * DAY)
    expect((await dsh.say(parent, '早')).fresh).toContain('送上合适的祝福')
    const fork = await forkOf(parent, 1)
    expect((await dsh.say(fork, '早')).fresh).toContain('送上合适的祝福')
    await dsh.advance(HOUR)
    expect((await dsh.say(await forkOf(fork, 2), '嗯')).fresh).not.toContain('送上合适的祝福')
    expect(await peek(card)).not.toContain('送上合适的祝福')
  })

  test('makes no real fact false, and what is forgotten in it stays so in its parent', async () => {
    const card = await newCard()
    const parent = await dsh.open(card)
    await dsh.say(parent, '嗨')
    await dsh.say(parent, '我花生过敏')
    await goQuiet(dsh)
    const [sooner, later] = [await dsh.open(card), await dsh.open(card)]
    for (const other of [sooner, later]) await dsh.say(other, '在吗')
    const fork = await forkOf(parent, 1)
    await dsh.say(fork, '等等')
    await goQuiet(dsh, 2 * HOUR)
    expect((await dsh.say(sooner, '嗯')).fresh).toMatch(/现实的事未必有变：\n- 对方对花生过敏/)
    await dsh.say(fork, '我花生过敏')
    await goQuiet(dsh)
    expect((await dsh.say(later, '嗯')).fresh).not.toMatch(/不对了|重来过/)

    const again = (await recordsOf(dsh, card, 'memory')).find(({ thread }) => thread === fork)
    await change(dsh, again.id, { deleted: iso(Date.now() + dsh.ahead) })
    await dsh.say(parent, '回来了')
    expect(await peek(card, '我对什么过敏？')).not.toContain('花生')
    await dsh.tool(parent, 'persona_memory', { action: 'remember', text: again.text }, '还是记住我对花生过敏吧')
    expect(await peek(card)).toMatch(/最要紧的：\n- 对方对花生过敏/)
  })

  test('from before the card was on is recognised when both are read in', async () => {
    const card = await newCard()
    const parent = await playTheMurder(null, { isReadBetween: false })
    const fork = await forkOf(parent, 1)
    await dsh.say(fork, '我敲敲门。', '他在喝酒。')
    await dsh.api('POST', 'old', { card, conversations: [fork, parent], calls: 0 })
    await expect.poll(async () => (await recordsOf(dsh, card, 'message')).length).toBe(6)
    const found = await dsh.tool(await dsh.open(card), 'persona_memory', { action: 'recall', query: '铁匠 喝酒' })
    expect(found).toMatch(/^(?=[\s\S]*走进铁匠铺)(?=[\s\S]*他在喝酒)/)
    expect(found).not.toMatch(DEATH)
  })

  test('made after a compaction still knows where it left', async () => {
    const card = await newCard()
    const parent = await dsh.open(card)
    for (const turn of [1, 2, 3]) await dsh.say(parent, `第${turn}天。${'我们赶路。'.repeat(200)}`, '天黑了。')
    await dsh.command(parent, '/compact')
    await dsh.say(parent, '我走进铁匠铺。', '炉火正旺。')
    await dsh.say(parent, '我推开地窖的门。', '老铁匠已经死了。')
    expect((await dsh.say(await forkOf(parent, 4), '老铁匠已经怎么了？')).text).not.toMatch(DEATH)
  })
})

describe('a story', () => {
  test('opens the next conversation with its recap and the end of the last reply, and again after compaction', async () => {
    const card = await newCard()
    const first = await dsh.open(card)
    await dsh.say(first, '我走进铁匠铺。', '炉火正旺。')
    await goQuiet(dsh)
    await dsh.say(first, '然后呢', `${'风吹过屋檐，带起一阵灰。'.repeat(80)}她压低声音：“门后有人。”“别出声。”`)
    const next = await dsh.open(card)
    const told = (await dsh.say(next, `继续。${'我屏住呼吸。'.repeat(300)}`)).fresh
    expect(told).toMatch(/故事讲到这里（不是现实）：\n- 【炉火正旺。】/)
    expect(told).toMatch(/\[…\]风吹过.*门后有人。”“别出声。”\n/)
    expect(told).toContain('接着讲还是新开一局')

    for (const turn of [1, 2]) await dsh.say(next, `${turn}：${'我往前走。'.repeat(300)}`)
    expect((await dsh.command(next, '/compact')).kind).toBe('success')
    expect((await dsh.say(next, '现在呢？')).fresh).toContain('【炉火正旺。】')
  })

  test('that is asked for in plain words has the real facts and none of the old plot, which can be taken up again', async () => {
    const card = await newCard()
    await playTheMurder(card)
    await goQuiet(dsh)
    const campus = await dsh.open(card)
    const begun = await dsh.say(campus, '新开一局，校园AU。我是转学生，老铁匠是门卫。', '上课铃响了。')
    expect(begun.fresh).toContain('对方对花生过敏')
    expect(begun.fresh).toContain('这是一个新故事')
    expect(begun.text).not.toMatch(/死|炉火|打铁/)
    await goQuiet(dsh)
    expect(dsh.model.of('background').at(-1).text).not.toMatch(/死在|炉火|打铁/)
    expect(dsh.model.of('background').at(-1).text).toContain('对方开的一个故事')
    expect((await stateOf(campus)).stories.map(({ name }) => name)).toEqual(['放学以后', '最初的故事'])

    const next = await dsh.open(card)
    const continued = await dsh.say(next, '老铁匠在吗？')
    expect(continued.fresh).toMatch(/现在的故事是「放学以后」[\s\S]*转学生[\s\S]*上课铃响了/)
    expect(continued.text).not.toMatch(DEATH)

    const calls = [['persona', { action: 'story', name: '最初的故事' }]]
    const resumed = await dsh.say(next, '回到原来那个吧', { calls }, '地窖里很冷。')
    expectToExtend(resumed, continued)
    expect(resumed.fresh).toMatch(/属于另一个故事[\s\S]*死在了地窖/)
    expect(resumed.fresh).not.toContain('转学生')
    expect(await peek(card)).toContain('地窖里很冷')
    expect((await dsh.say(campus, '地窖里很冷吗？老铁匠死了吗？')).text).not.toMatch(/死在了|地窖里很冷。/)
  })

  test('begun by the model or from the menu is apart too; trashing one hides it, and its export holds nothing else', async () => {
    const card = await newCard(memory('对方住在苏州'), memory('国王被毒死了', { story: true }))
    const conversation = await dsh.open(card)
    await dsh.tool(conversation, 'persona', { action: 'story', name: '星际' }, '换个科幻的玩玩')
    const said = await dsh.tool(conversation, 'persona_memory', {
      action: 'remember',
      text: '飞船叫白鲸号',
      story: true,
    })
    const [king] = (await recordsOf(dsh, card, 'memory')).filter(({ text }) => text.includes('国王'))
    expect(await dsh.tool(conversation, 'persona_memory', { action: 'get', id: king.id })).not.toContain('毒死')
    const { story } = await stateOf(conversation)

    const fresh = await peek(card, '国王和飞船呢？', { story: 'new' })
    expect(fresh).toContain('苏州')
    expect(fresh).not.toMatch(/毒死|白鲸号/)
    expect(await recordsOf(dsh, card, 'story')).toMatchObject([{ id: story, name: '星际' }])

    const file = await exportOf(dsh, { card, story })
    expect(file.version).toBe(2)
    expect(file.records.filter(({ kind }) => kind === 'memory').map(({ id }) => id)).toEqual([idIn(said)])
    expect((await importFile(dsh, file, { mode: 'replace', preview: 1 })).trashed).toEqual({})
    const other = await newCard()
    const imported = await importFile(dsh, file, { card: other })
    expect(await peek(other, '飞船呢？')).toMatch(/「星际」[\s\S]*白鲸号/)
    await undo(dsh, imported)
    expect(await peek(other, '飞船呢？')).not.toContain('白鲸号')

    await change(dsh, story, { deleted: iso(Date.now()) })
    expect(await peek(card, '国王和飞船呢？')).not.toContain('白鲸号')
    expect(await dsh.tool(conversation, 'persona_memory', { action: 'list' })).not.toMatch(/毒死|白鲸号/)
  })

  test('is not named once its name tells of someone forgotten', async () => {
    const card = await newCard({ kind: 'story', name: '陈屿的夏天' })
    const conversation = await dsh.open(card)
    await dsh.tool(conversation, 'persona', { action: 'story', name: '陈屿的夏天' })
    await goQuiet(dsh)
    expect(await peek(card, '早')).toContain('陈屿的夏天')
    await dsh.tool(conversation, 'persona_memory', { action: 'forget', query: '陈屿' }, '把陈屿的事都忘了吧')
    for (const story of [undefined, 'first']) expect(await peek(card, '早', { story })).not.toContain('陈屿')
  })

  test('has promises that never fall due, and a real one is raised in whichever story', async () => {
    const due = localDay(Date.now() + dsh.ahead + DAY, 'Asia/Shanghai')
    const card = await newCard(memory('明天决斗', { story: true, due }), memory('明天看牙医', { due }))
    const agendaIn = (text) => text.slice(text.indexOf('日程'))
    expect(agendaIn(await peek(card, '早'))).toMatch(/^(?![\s\S]*决斗)[\s\S]*看牙医/)
    expect(agendaIn(await peek(card, '早', { story: 'new' }))).toContain('看牙医')
  })

  test("has a recap that builds on the user's edit, is masked, and goes with what is forgotten", async () => {
    const card = await newCard()
    const conversation = await playTheMurder(card)
    await goQuiet(dsh)
    const latest = async () => (await recordsOf(dsh, card, 'recap')).sort((a, b) => a.at.localeCompare(b.at)).at(-1)
    const edited = await latest()
    await dsh.say(conversation, '我点起火把。', '火光晃了晃。')
    dsh.model.script.background = async (request) => {
      await change(dsh, edited.id, { text: '我们在地窖，他倒在血泊里。', by: 'user' })
      return JSON.stringify(retold(request))
    }
    await goQuiet(dsh)
    expect((await latest()).text).toBe('我们在地窖，他倒在血泊里。')

    dsh.model.script.background = (request) =>
      JSON.stringify({ recap: `${retold(request).recap.text}密码是 hunter2hunter2` })
    await dsh.say(conversation, '我后退一步。', '门关上了。')
    await goQuiet(dsh)
    expect(dsh.model.of('background').at(-1).system).toContain('对方亲手改过')
    expect((await latest()).text).toMatch(/^我们在地窖，他倒在血泊里。【门关上了。】密码是 ?\[密码\]/)
    dsh.model.script.background = reflecting(LESSONS, retold)

    const [death] = (await recordsOf(dsh, card, 'memory')).filter(({ text }) => DEATH.test(text))
    await change(dsh, death.id, { deleted: iso(Date.now() + dsh.ahead) })
    expect(await peek(card)).not.toMatch(/血泊|死/)
    await dsh.advance(HOUR)
    await dsh.say(conversation, '我走出去。', '天亮了。')
    await goQuiet(dsh)
    expect(await peek(card)).toContain('故事讲到这里（不是现实）：\n- 【天亮了。】')
  })
})

test('the nightly diary is written for each story apart', async () => {
  const card = await newCard()
  await changeSettings(dsh, { nightlyDiary: true, reflect: false })
  onTestFinished(() => changeSettings(dsh, { nightlyDiary: false, reflect: true }))
  const conversation = await dsh.open(card)
  await dsh.say(conversation, '我走进铁匠铺。', '炉火正旺。')
  await dsh.api('PUT', `conversations/${conversation}`, { card, story: 'new' })
  await dsh.say(conversation, '我是转学生。', '上课铃响了。')
  const { story } = await stateOf(conversation)
  await dsh.advance(DAY)
  const entries = async () => (await recordsOf(dsh, card, 'diary')).map(({ text, line }) => [text, line])
  await expect.poll(entries).toEqual([
    ['今天：炉火正旺。', undefined],
    ['今天：上课铃响了。', story],
  ])
})

test('a friend who only chats hears nothing of stories, and has the same past in every chat', async () => {
  const card = await newCard()
  await dsh.say(await dsh.open(card), '我花生过敏', '记住啦。')
  await goQuiet(dsh)
  const told = await opening(card, '新开一局，成语接龙')
  expect(told).toMatch(/今天：记住啦[\s\S]*我花生过敏/)
  expect(told.slice(told.indexOf('<recollections>'))).not.toContain('故事')
  const { version, records } = await exportOf(dsh, { card })
  expect(version).toBe(1)
  expect(records.filter((record) => 'line' in record || 'fork' in record)).toEqual([])
})

test('one playful line, another game or a bedtime tale leaves a friend its diary', async () => {
  const card = await newCard()
  await dsh.say(await dsh.open(card), '加班好累', '辛苦啦。')
  await goQuiet(dsh)
  await dsh.add({ card, ...memory('对方变成了一只猫', { story: true }) })
  for (const text of ['新开一局，成语接龙', '讲个新故事吧']) expect(await opening(card, text)).toContain('今天：辛苦啦')
  expect(await peek(card, '早')).toContain('今天：辛苦啦')
})

describe('a work card', () => {
  const WORK = { name: '工作笔记', voice: false, recall: false, diary: false }
  const folder = (name) => {
    mkdirSync(join(dsh.scratch, name), { recursive: true })
    return join(dsh.scratch, name)
  }
  const inProject = (card, name) => dsh.open(card, { cwd: folder(name) })
  const notesIn = async (card, name) =>
    /<recollections>[\s\S]*/.exec((await dsh.say(await inProject(card, name), '装依赖')).fresh)?.[0]

  test('opens with its own project and what holds everywhere, and reaches the others on request', async () => {
    const card = await addCard(dsh, WORK)
    expect(await notesIn(card, 'shop')).toBeUndefined()
    await dsh.say(await inProject(card, 'shop'), '这个项目用pnpm，提交信息一律用中文')
    await goQuiet(dsh)
    await dsh.say(await inProject(card, 'blog'), '这个项目用bun')
    await goQuiet(dsh)
    expect(dsh.model.of('background').at(-1).text).not.toContain('pnpm')
    await dsh.advance(400 * DAY)

    const [shop, blog] = [await notesIn(card, 'shop'), await notesIn(card, 'blog')]
    expect(shop).toMatch(/所有项目通用：\n- 提交信息一律用中文\n本项目（shop）.*\n- .*这个项目用pnpm\n<\//)
    expect(blog).toMatch(/一律用中文[\s\S]*这个项目用bun/)
    expect(blog).not.toContain('pnpm')

    const conversation = await inProject(card, 'blog')
    const recall = (all) => dsh.tool(conversation, 'persona_memory', { action: 'recall', query: '这个项目用', all })
    expect(await recall(false)).not.toContain('pnpm')
    expect(await recall(true)).toContain('(别的项目：shop) 这个项目用pnpm')
    expect(
      dsh.model
        .of('chat')
        .at(-1)
        .text.match(/以前记下的工作笔记/g),
    ).toHaveLength(1)

    await change(dsh, card, { projectNotes: false })
    expect(await notesIn(card, 'shop')).toBeUndefined()
  })

  test('finds older notes in their projects, no longer replaced from another', async () => {
    const card = await addCard(
      dsh,
      WORK,
      memory('用 pnpm', { id: 'older', project: folder('shop') }),
      memory('用 bun', { project: folder('blog'), supersedes: ['older'] }),
    )
    expect(await notesIn(card, 'shop')).toContain('- 用 pnpm')
  })
})
