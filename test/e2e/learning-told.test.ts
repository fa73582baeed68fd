import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { lunarDateOf } from '../../src/core/lunar.ts'
import { DAY, HOUR, localDay, startOfDay } from '../../src/core/time.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, idIn, memory } from '../support/records.ts'
import { goQuiet, recordsOf, shownIn } from '../support/reflection.ts'

const ZONE = 'Asia/Shanghai'

let dsh
let card
let conversation

const today = (ahead = 0) => localDay(Date.now() + dsh.ahead + ahead * DAY, ZONE)
const goToNext = (hour) => dsh.advance(startOfDay(today(1), ZONE) + hour * HOUR - Date.now() - dsh.ahead)
const held = async (text) => (await recordsOf(dsh, card, 'memory')).find((each) => each.text === text)
const learned = () => dsh.api('GET', `conversations/${conversation}/learned`)
const toldAnew = async (asked) => (await dsh.say(await dsh.open(card), asked)).fresh

/** Lets the talk go quiet, answers reflection with these memories, and returns what it was shown. */
async function reflect(memories = () => []) {
  dsh.model.script.background = (request) => JSON.stringify({ memories: memories(shownIn(request).labelOf) })
  await goQuiet(dsh)
  dsh.model.script.background = () => '{}'
  return dsh.model.of('background').at(-1).messages.at(-1).content
}

beforeAll(async () => {
  dsh = await Dsh.start({ language: 'zh' })
})
beforeEach(async () => {
  await goQuiet(dsh)
  await goToNext(10)
  card = await addCard(dsh, { name: '阿墨' })
  conversation = await dsh.open(card)
})
afterAll(() => dsh.stop())

test('a short answer is learned with a question from before the pause, and taken back with its turn', async () => {
  await dsh.say(conversation, '想家了', '老家是绵阳的吗？')
  await reflect()
  await dsh.say(conversation, '嗯呢', '好地方。')
  const shown = await reflect(() => [{ text: '对方的老家是绵阳', quote: '嗯呢', sources: ['L2', 1] }])
  expect(shown).toMatch(/<earlier>[\s\S]*\[L2\] 10:00 我: 老家是绵阳的吗？\n<\/earlier>[\s\S]*\[1\] 10:0\d 对方: 嗯呢/)
  expect(await learned()).toMatchObject([{ text: '对方的老家是绵阳', isUndone: false }])
  await dsh.say(conversation, '刚才说的别记')
  await expect.poll(async () => (await held('对方的老家是绵阳')).deleted).not.toBeNull()
  expect(await learned()).toEqual([])
})

test('the lead-in holds nothing unkept, incognito or forgotten, and does hold a reply that spoke first', async () => {
  const id = idIn(
    await dsh.tool(conversation, 'persona_memory', { action: 'remember', text: '对方讨厌芹菜' }, '我讨厌芹菜'),
  )
  await dsh.tool(conversation, 'persona_memory', { action: 'forget', id }, '忘了芹菜吧')
  await dsh.say(conversation, '别记这个：我昨晚哭了')
  await dsh.api('PUT', `conversations/${conversation}`, { card, incognito: true })
  await dsh.say(conversation, '我偷吃了榴莲')
  await dsh.api('PUT', `conversations/${conversation}`, { card, incognito: false })
  await reflect()
  await dsh.add({ kind: 'message', card, thread: conversation, speaker: 'assistant', text: '面试过了吗？' })
  await dsh.say(conversation, '过了')
  const shown = await reflect()
  expect(shown).toContain('我: 面试过了吗？')
  expect(shown).not.toMatch(/芹菜|哭|榴莲/)
})

test('after a move the old city is among 200 known memories, and an undo brings it back', async () => {
  const others = Array.from({ length: 199 }, (_, i) => memory(`对方收藏的第 ${i} 张唱片很好听`, { importance: 5 }))
  await dsh.add([memory('对方住在苏州'), ...others].map((each) => ({ card, ...each })))
  await dsh.say(conversation, '搬到杭州了！')
  const shown = await reflect((labelOf) => [{ text: '对方搬到了杭州', quote: '搬到杭州了', replaces: labelOf('苏州') }])
  expect(shown.match(/^\[K/gm)).toHaveLength(200)
  const [line] = await learned()
  expect(line).toMatchObject({ text: '对方搬到了杭州', replaced: ['对方住在苏州'] })
  const list = (query) => dsh.tool(conversation, 'persona_memory', { action: 'list', query })
  expect(await list('苏州')).toBe('没有找到。')
  await dsh.api('PUT', `learned/${line.id}`, { isUndone: true })
  expect([await list('苏州'), await list('杭州')]).toEqual([expect.stringContaining('对方住在苏州'), '没有找到。'])
  expect(await learned()).toEqual([])
})

test('what the user undoes is not learned again from the same words, and is from new ones', async () => {
  const id = idIn(
    await dsh.tool(conversation, 'persona_memory', { action: 'remember', text: '对方在学大提琴' }, '在学大提琴'),
  )
  await dsh.api('PUT', `learned/${id}`, { isUndone: true })
  const again = () => [{ text: '对方最近在学大提琴', quote: '大提琴' }]
  await reflect(again)
  expect(await held('对方最近在学大提琴')).toBeUndefined()
  await dsh.say(conversation, '大提琴课好难')
  await reflect(again)
  expect(await held('对方最近在学大提琴')).toMatchObject({ deleted: null })
})

test.each(['对方搬到了杭州', '对方现在住在杭州'])(
  'an unsure memory is unused until a later talk says %s',
  async (text) => {
    await dsh.add({ card, ...memory('对方住在苏州') })
    await dsh.say(conversation, '东西都寄过去了')
    await reflect((labelOf) => [
      { text: '对方搬到了杭州', quote: '我搬去杭州', sources: [1], replaces: labelOf('苏州') },
    ])
    expect(await held('对方搬到了杭州')).toMatchObject({ unsure: true })
    expect(await learned()).toEqual([])
    const before = await toldAnew('我住在哪里？搬到哪了？')
    expect(before).toContain('对方住在苏州')
    expect(before).not.toMatch(/杭州|已过时/)
    await reflect()

    await dsh.say(conversation, '到杭州啦')
    const shown = await reflect((labelOf) => [
      { text, quote: '到杭州啦', replaces: [labelOf('杭州'), labelOf('苏州')] },
    ])
    expect(shown).toContain('(待确认) 对方搬到了杭州')
    expect(await learned()).toMatchObject([{ text, replaced: ['对方住在苏州'] }])
    const standing = (await recordsOf(dsh, card, 'memory')).filter(({ deleted, unsure }) => !deleted && !unsure)
    expect(standing.map(({ text }) => text).sort()).toEqual([text, '对方住在苏州'].sort())
    expect((await recordsOf(dsh, card, 'memory')).filter(({ deleted, unsure }) => unsure && !deleted)).toEqual([])
  },
)

test('at 00:40 tomorrow is the coming day, and reminders and lunar birthdays get their dates', async () => {
  await goToNext(2 / 3)
  await dsh.say(conversation, '明天三点提醒我吃药，对了我妈农历八月十五生日')
  const shown = await reflect(() => [
    { text: '提醒对方吃药', quote: '三点提醒我吃药', due: today().replaceAll('-', '/'), time: '3:00 PM' },
    { text: '对方的妈妈农历八月十五生日', quote: '我妈农历八月十五生日', lunar: '8-15', repeats: 'Yearly' },
  ])
  expect(shown).toContain(`“明天”指天亮后的 ${today()}`)
  expect(await held('提醒对方吃药')).toMatchObject({ due: today(), time: '15:00' })
  const { due, repeats } = await held('对方的妈妈农历八月十五生日')
  expect([lunarDateOf(due), repeats, due >= today()]).toMatchObject([{ month: 8, day: 15 }, 'lunar', true])
})

test('a tool takes what has one meaning, and names what has two', async () => {
  const call = (args) => dsh.tool(conversation, 'persona_memory', args)
  const sloppy = {
    tags: '猫, 宠物',
    entities: '["豆腐"]',
    importance: '5',
    type: 'Preference',
    chapter: null,
    replaces: '',
  }
  const dated = { cue: '兽医 打针', story: 'false', day: '2027/3/5', time: '9:30', repeats: 'yearly' }
  const id = idIn(await call({ action: 'Remember', text: '豆腐每年打疫苗', ...sloppy, ...dated }))
  expect(await held('豆腐每年打疫苗')).toMatchObject({
    ...{ tags: ['猫', '宠物'], entities: ['豆腐'], importance: 5, type: 'preference', chapter: 'you' },
    ...{ cue: '兽医 打针', story: false, due: '2027-03-05', time: '09:30', repeats: 'yearly' },
  })
  await call({ action: 'update', id, text: '', time: '18:00', repeats: 'lunar', story: true })
  expect(await held('豆腐每年打疫苗')).toMatchObject({
    due: '2027-03-05',
    time: '18:00',
    repeats: 'lunar',
    story: true,
  })
  await call({ action: 'remember', text: '提醒对方喝水', time: '09:00' })
  expect(await held('提醒对方喝水')).toMatchObject({ due: today(1) })
  for (const [field, value] of Object.entries({ day: '3/5/2027', time: '三点', importance: 'high', lunar: '13-1' }))
    expect(await call({ action: 'remember', text: '别的事', [field]: value })).toMatch(new RegExp(`^Error: ${field} `))
  expect(await call({ action: 'remember', text: '别的事', repeats: 'yearly' })).toContain('缺少 day')
})

describe('in the browser', () => {
  let browser
  let tab
  const ours = (name) => tab.page.locator(`[data-keepsake="${name}"]`)
  const says = (name, text) => expect.poll(() => ours(name).textContent()).toContain(text)

  beforeAll(async () => {
    browser = await launchChromium()
    tab = await Tab.open(browser, dsh, { language: 'zh' })
  })
  afterAll(() => browser.close())

  test('one line shows what was remembered, with undo, and the panel asks about what is unsure', async () => {
    await tab.newConversation()
    await tab.toggle.click()
    await tab.button('不用了').click()
    await tab.send(
      '记住我住苏州',
      { calls: [['persona_memory', { action: 'remember', text: '对方住在<b>苏州' }]] },
      '好。',
    )
    await says('learned', '记住了：对方住在<b>苏州')
    await tab.screenshot('learned-one')
    await tab.button('撤销', ours('learned')).click()
    await says('learned', '已撤销')
    await tab.button('还是记下', ours('learned')).click()
    await says('learned', '记住了：')
    for (const text of ['嗯', '哈哈']) await tab.send(text)
    await ours('learned').waitFor({ state: 'detached' })

    await tab.send('搬到杭州了，对花生过敏')
    await reflect((labelOf) => [
      { text: '对方搬到了杭州', quote: '搬到杭州了', replaces: labelOf('苏州') },
      { text: '对方对花生过敏', quote: '对花生过敏' },
      { text: '对方不吃辣', quote: '我不吃辣', sources: [1] },
      { text: '对方养了猫', quote: '我有猫', sources: [1] },
    ])
    await says('learned', '记住了 2 件事')
    await tab.screenshot('learned-several')
    await tab.button('查看或撤销', ours('learned')).click()
    await says('learned', '对方搬到了杭州（原来是：对方住在<b>苏州）')
    await tab.screenshot('learned-open')

    const area = await tab.openFull().then(() => tab.go('memories'))
    const question = (text) => ours('unsure').getByRole('listitem').filter({ hasText: text })
    await question('不吃辣').waitFor()
    expect(await tab.row('不吃辣', area).count()).toBe(0)
    expect(await tab.accessibilityFaults()).toEqual([])
    await tab.screenshot('unsure')
    await tab.button('对', question('不吃辣')).click()
    await tab.row('不吃辣', area).waitFor()
    await tab.button('不对', question('养了猫')).click()
    await ours('unsure').waitFor({ state: 'detached' })
    const cat = async () => (await dsh.records('memory')).find(({ text }) => text === '对方养了猫')
    await expect.poll(cat).toMatchObject({ unsure: true, withdrawn: expect.any(String) })
  })
})
