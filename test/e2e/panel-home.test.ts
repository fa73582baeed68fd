import { afterAll, beforeAll, expect, test } from 'vitest'
import { lunarDateOf } from '../../src/core/lunar.ts'
import { addDays, localDay } from '../../src/core/time.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { PageTab } from '../support/page.ts'
import { addCard, memory } from '../support/records.ts'

let dsh
let browser
let card
beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
})
afterAll(() => Promise.all([browser.close(), dsh.stop()]))

const day = (ahead) => addDays(localDay(Date.now(), 'Asia/Shanghai'), ahead)
const stored = async (text) => (await dsh.records('memory')).find((held) => held.text === text)

test('a lunar birthday and a reminder are added and edited on Home, and the character hears of them', async () => {
  const tab = await Tab.open(browser, dsh, { language: 'zh' })
  await tab.openFull('home')
  const list = tab.panel.locator('[data-keepsake="coming-up"]')
  const field = (name) => tab.field(name, tab.dialog)

  await tab.button('添加日子', list).click()
  await tab.button('保存').click()
  await tab.page.getByRole('alert').getByText('请写下这是什么日子').waitFor()
  await field('什么事').fill('妈妈的生日')
  await tab.button('每年（农历）').click()
  await field('农历日子').selectOption({ label: '三十' })
  await field('农历月份').selectOption({ label: '闰四月' })
  await field('农历月份').selectOption({ label: '八月' })
  await field('农历日子').selectOption({ label: '十五' })
  await tab.screenshot('home-add-date-zh')
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.button('保存').click()
  await list.getByText('每年农历八月十五').waitFor()
  await expect.poll(() => stored('妈妈的生日')).toMatchObject({ repeats: 'lunar' })
  expect(lunarDateOf((await stored('妈妈的生日')).due)).toMatchObject({ month: 8, day: 15, isLeapMonth: false })

  await tab.button('添加日子', list).click()
  await tab.page.keyboard.type('去复诊')
  await field('日期').fill(day(40))
  await tab.button('保存').click()
  await list.getByRole('button', { name: /去复诊.*还有 40 天/ }).click()
  await field('日期').fill(day(2))
  await field('提醒时间（可不填）').fill('15:00')
  await tab.button('保存').click()
  await expect.poll(() => stored('去复诊')).toMatchObject({ due: day(2), time: '15:00' })
  expect((await dsh.say(await dsh.open(card), '在吗')).fresh).toMatch(/15:00, 还有 2 天\) 去复诊 →/)

  await list.getByRole('button', { name: /去复诊/ }).click()
  await tab.button('忘掉', tab.dialog).click()
  await list.getByText('去复诊').waitFor({ state: 'detached' })
})

test('Home lists the soonest dates first, without those of a story or the past, and fits a phone', async () => {
  await dsh.add(
    [
      memory('Take the pills', { due: day(0), time: '23:59' }),
      memory('Second interview at the publishing house, with the editor who liked the heron story', { due: day(1) }),
      memory('The dragon wakes', { due: day(1), story: true }),
      memory('Dentist', { due: day(-1) }),
      ...[400, 401, 402].map((ahead) => memory(`Passport ${ahead}`, { due: day(ahead) })),
    ].map((draft) => ({ card, ...draft })),
  )
  for (const [language, width, theme] of [
    ['en', 1280, 'light'],
    ['zh', 1280, 'dark'],
    ['zh', 375, 'light'],
    ['en', 375, 'dark'],
  ]) {
    await dsh.api('PUT', 'locale', { language, zone: 'Asia/Shanghai' })
    const tab = await PageTab.open(browser, dsh, { language, width, theme, height: 1000 })
    const list = tab.panel.locator('[data-keepsake="coming-up"]')
    await list.getByText('Take the pills').waitFor()
    await tab.screenshot(`home-dates-${language}-${width}`)
    await list.getByRole('button', { expanded: false }).click()
    expect(await list.innerText()).toMatch(/Take the pills.*23:59.*Second interview.*Passport 402/s)
    expect(await list.innerText()).not.toMatch(/dragon|Dentist/)
    expect(await list.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0)
    expect(await tab.accessibilityFaults()).toEqual([])
    await list.getByText('妈妈的生日').click()
    await tab.screenshot(`home-edit-date-${language}-${width}`)
    await tab.page.context().close()
  }
})

test("Home's button opens a new chat with its card, from the panel and from the page of its own", async () => {
  const yun = await addCard(dsh, { name: 'Yun' })
  const tab = await Tab.open(browser, dsh)
  await tab.newConversation()
  await tab.send('An ordinary conversation')
  await tab.page.evaluate((id) => localStorage.setItem('keepsake.card', id), yun)
  await tab.load()

  const ways = {
    panel: () => tab.openFull('home'),
    page: () => tab.page.goto(`${dsh.url}/keepsake/`),
  }
  for (const [way, open] of Object.entries(ways)) {
    await open()
    await tab.button('Start a chat').click()
    await tab.panel.waitFor({ state: 'detached' })
    await tab.page.getByRole('tab').first().waitFor({ state: 'hidden' })
    await expect.poll(() => tab.toggle.innerText()).toMatch(/Yun\s+On/)
    const { messages, system } = await tab.send(`Hello from the ${way}`)
    expect(system).toContain('you are Yun')
    expect(messages.filter(({ role }) => role === 'assistant')).toEqual([])
  }
  expect(tab.page.url()).not.toContain('#')
  expect((await dsh.api('GET', 'status')).conversationsOn).toBe(3)
})

test("a memory's page says that it doesn't fade, until its importance is lowered", async () => {
  const tab = await Tab.open(browser, dsh)
  await dsh.add({ card, ...memory('我对花生过敏', { due: day(9), repeats: 'yearly' }) })
  await tab.openFull('memories')
  await tab.row('我对花生过敏').getByText('我对花生过敏').click()
  await tab.dialog.getByText("This doesn't fade").waitFor()
  await tab.screenshot('memory-lasting')
  await tab.field('Importance', tab.dialog).selectOption({ label: 'Minor' })
  await tab.dialog.getByText(/Left alone, it fades around/).waitFor()
})
