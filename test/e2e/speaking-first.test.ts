import { setTimeout } from 'node:timers/promises'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { Tab } from '../support/browser.ts'
import { dayIn, goTo } from '../support/calendar.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { bootDsh } from '../support/dsh-process.ts'
import { addCard, expectToExtend, memory } from '../support/records.ts'
import { textsOf } from '../support/reflection.ts'

let dsh
beforeAll(async () => {
  dsh = await Dsh.start({ language: 'zh' })
  await dsh.add({ kind: 'settings', reflect: false })
})
afterAll(() => dsh.stop())

/** Longer than a DSH waits for another to go first. */
const ALL_LOOKS = 8000
const firstWords = (name) =>
  dsh.model
    .of('chat')
    .filter(({ system, fresh }) => system.includes(`「${name}」`) && fresh.includes('由你先发一条消息'))
const reminder = (text, time) => memory(text, { type: 'promise', due: dayIn(dsh), time })

async function chatAtNoon(name, more = { speaksFirst: true }) {
  await goTo(dsh, dayIn(dsh, 1), '12:00')
  const card = await addCard(dsh, { name, ...more })
  const conversation = await dsh.open(card)
  return { card, conversation, first: await dsh.say(conversation, '中午好') }
}

test('a reminder comes once, at its time, in the latest chat, after a restart and beside a second DSH', async () => {
  const { card, conversation, first } = await chatAtNoon('药药')
  const [incognito, work, archived] = [await dsh.open(card), await dsh.open(card), await dsh.open(card)]
  await dsh.api('PUT', `conversations/${incognito}`, { card, incognito: true })
  await dsh.api('PUT', `conversations/${work}`, { card, mode: 'work' })
  for (const later of [incognito, work, archived]) await dsh.say(later, '别处')
  await dsh.rpc('workspace.archiveSession', { sessionId: archived })
  await dsh.add({ card, ...reminder('三点提醒对方吃药', '15:00') })
  await dsh.restart()
  const second = await bootDsh({ env: dsh.env, cwd: dsh.workspace, port: 0 })
  onTestFinished(() => second.stop())

  dsh.model.queue.push({ calls: [['persona', { action: 'work' }]] }, '三点啦，吃药。')
  await goTo(dsh, dayIn(dsh), '15:00')
  await expect.poll(() => textsOf(dsh, card, 'message')).toContain('三点啦，吃药。')
  const [request] = firstWords('药药')
  expectToExtend(request, first)
  expect(request.messages).toHaveLength(first.messages.length + 2)
  expect(request.fresh).toMatch(/15:00.*三点提醒对方吃药/s)
  expect(dsh.model.of('chat').at(-1).toolNames).not.toContain('bash')

  await dsh.add({ card, ...reminder('四点提醒对方喝水', '16:00') })
  await goTo(dsh, dayIn(dsh), '16:00')
  await expect.poll(() => firstWords('药药')).toHaveLength(2)
  expect(firstWords('药药')[1].text).toContain('三点啦，吃药。')
  await setTimeout(ALL_LOOKS)
  await second.stop()
  await dsh.restart()
  await setTimeout(ALL_LOOKS)
  expect(firstWords('药药')).toHaveLength(2)

  const answered = await dsh.say(conversation, '忘掉我刚才说的')
  expect(answered.text).toContain('三点啦，吃药。')
  expect(answered.fresh).not.toContain('吃药')
  const isTakenBack = async () =>
    (await dsh.records('message')).find((said) => said.card === card && said.text === '中午好').deleted
  await expect.poll(isTakenBack).toBeTruthy()
})

test('coming back brings one message, and no second until it is answered; a card that was not accepted says nothing', async () => {
  const [silent, { card, conversation }] = [await chatAtNoon('默默', {}), await chatAtNoon('盼盼')]
  const interview = memory('对方要去面试', { type: 'promise', due: dayIn(dsh, 1) })
  await dsh.add(
    { card, ...interview },
    { card: silent.card, ...interview },
    { card: silent.card, ...reminder('喝水', '16:00') },
  )
  async function comeBack(days, clock) {
    await goTo(dsh, dayIn(dsh, days), clock)
    await dsh.api('POST', 'arrival')
  }
  await comeBack(0, '16:00')
  await expect.poll(() => firstWords('盼盼')).toHaveLength(1)
  await comeBack(1, '09:00')
  await setTimeout(ALL_LOOKS)
  expect(firstWords('盼盼')).toHaveLength(1)

  await dsh.say(conversation, '出门了')
  await comeBack(1, '10:00')
  await expect.poll(() => firstWords('盼盼')).toHaveLength(2)
  expect(firstWords('盼盼')[1].fresh).toMatch(/对方要去面试.*问问怎么样/)
  expect(firstWords('默默')).toEqual([])
})

test('a reminder from a fork starts no empty turn in its parent, and work promises none', async () => {
  const { card, conversation } = await chatAtNoon('叉叉')
  const asked = { action: 'remember', text: '三点提醒对方吃药', day: dayIn(dsh), time: '15:00' }
  const { sessionId: fork } = await dsh.rpc('session.fork', { sessionId: conversation })
  expect(await dsh.tool(fork, 'persona_memory', asked, '三点提醒我吃药')).not.toContain('请照实说')
  await dsh.api('PUT', `conversations/${fork}`, { card, mode: 'work' })
  expect(await dsh.tool(fork, 'persona_memory', asked, '三点提醒我吃药')).toContain('不能在这里先开口')
  await goTo(dsh, dayIn(dsh), '15:00')
  await setTimeout(ALL_LOOKS)
  expect(firstWords('叉叉')).toEqual([])
})

test('the chat offers it, and two tabs show the message with one notification', async () => {
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  await goTo(dsh, dayIn(dsh, 1), '12:00')
  const card = await addCard(dsh, { name: '阿檐' })
  await dsh.add({ kind: 'settings', defaultCard: card })
  const context = await browser.newContext({ locale: 'zh-CN', timezoneId: 'Asia/Shanghai' })
  const notified = []
  await context.grantPermissions(['notifications'])
  await context.exposeFunction('notified', (...parts) => notified.push(parts))
  await context.addInitScript(() => {
    window.Notification = new Proxy(Notification, {
      construct(target, [title, options]) {
        window.notified(title, options.body)
        return new target(title, options)
      },
    })
  })
  const tab = await Tab.open(browser, dsh, { language: 'zh', context })
  await tab.newConversation()
  await tab.button('不用了').click()
  const asked = { action: 'remember', text: '三点提醒对方吃药', type: 'promise', day: dayIn(dsh), time: '15:00' }
  const { toolResults } = await tab.send('三点提醒我吃药', { calls: [['persona_memory', asked]] }, '好，三点叫你。')
  expect(toolResults[0]).toContain('还没允许你先开口')
  const offer = tab.page.locator('[data-keepsake="first-word"]')
  await offer.waitFor()
  await tab.screenshot('first-word-offer')
  await tab.button('好', offer).click()
  await offer.waitFor({ state: 'detached' })
  await Tab.open(browser, dsh, { language: 'zh', context })

  dsh.model.queue.push('三点啦，药吃了没？')
  await goTo(dsh, dayIn(dsh), '15:00')
  await tab.page.getByText('三点啦，药吃了没？').waitFor()
  await expect.poll(() => notified).toEqual([['阿檐', '三点啦，药吃了没？']])
  await tab.screenshot('first-word')
  await setTimeout(1500)
  expect(notified).toHaveLength(1)
})
