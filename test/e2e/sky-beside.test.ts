import { afterAll, beforeAll, expect, it } from 'vitest'
import { DAY, iso } from '../../src/core/time.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

let dsh
let browser
let card
let tab

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
  tab = await Tab.open(browser, dsh)
  await tab.openFull()
})
afterAll(() => Promise.all([browser.close(), dsh.stop()]))

const textOf = (locator) => () => locator.textContent()

it('says what is to come while there is nothing yet', async () => {
  await expect.poll(textOf(await tab.go('home'))).toMatch(/Day 1 together.*The first page is still blank/)
  await expect.poll(textOf(await tab.go('stars'))).toContain('The first star is yet to come')
  await expect.poll(textOf(await tab.go('book'))).toMatch(/(Still blank.*){8}/)
  await expect.poll(textOf(await tab.go('calendar'))).toContain('The calendar is still empty')
  await expect.poll(textOf(await tab.go('entities'))).toContain('Nobody has come up yet')
})

it('shows at home how long they have known each other, and the latest diary', async () => {
  await dsh.add(
    { kind: 'diary', card, at: iso(Date.now() - 41 * DAY), text: 'We met.' },
    { kind: 'diary', card, title: 'Rain', text: 'It rained on the **balcony**.' },
  )
  await expect
    .poll(textOf(await tab.go('home')))
    .toMatch(/Day 42 together.*2 diary entries.*RainIt rained on the balcony/)
  expect(await tab.accessibilityFaults()).toEqual([])
})

it('reads a long chapter of the book by keyboard, a screenful at a time', async () => {
  await dsh.add(
    Array.from({ length: 1500 }, (_, i) => ({
      kind: 'memory',
      card,
      chapter: 'voice',
      at: iso(Date.UTC(2020, 0, 1) + i * DAY),
      text: `Saying ${i}.`,
      entities: [`Name ${i % 70}`],
    })),
  )
  const book = await tab.go('book')
  await book.getByRole('button', { name: /How I talk.*1,500 memories/ }).press('Enter')
  await book.getByText('Saying 0.').waitFor()
  expect(await book.getByRole('listitem').count()).toBeLessThan(40)
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.page.keyboard.press('Tab')
  await tab.page.keyboard.press('Enter')
  await expect.poll(() => tab.dialog.getByRole('textbox').first().inputValue()).toBe('Saying 0.')
  await tab.page.keyboard.press('Escape')
  await book.getByRole('region').evaluate((list) => list.scrollTo(0, list.scrollHeight))
  await book.getByText('Saying 1499.').waitFor()
})

it('opens a day of the calendar, with its diary, memories and words', async () => {
  // Already 3 May in Shanghai.
  const at = '2019-05-02T17:00:00Z'
  await dsh.add(
    { kind: 'diary', card, day: '2019-05-03', text: 'A walk by the lake.' },
    { kind: 'memory', card, at, text: 'Likes herons' },
    { kind: 'message', card, at, text: 'Look, a <b>heron</b>!' },
    { kind: 'message', card, at: '2019-05-11T04:00:00Z', text: 'Another day' },
  )
  const calendar = await tab.go('calendar')
  await calendar.getByRole('combobox').selectOption('2019')
  await tab.button('May 11, 2019 · 1 message').press('ArrowUp')
  await tab.page.keyboard.press('ArrowLeft')
  await expect
    .poll(() => calendar.locator(':focus').getAttribute('aria-label'))
    .toBe('May 3, 2019 · 1 diary entry · 1 memory · 1 message')
  await tab.page.keyboard.press('Enter')
  await tab.dialog.getByText('A walk by the lake.').waitFor()
  await tab.button('Memory 1', tab.dialog).click()
  await tab.dialog.getByText('Likes herons').waitFor()
  await tab.button('Message 1', tab.dialog).click()
  await tab.dialog.getByText('Look, a <b>heron</b>!').waitFor()
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.page.keyboard.press('Escape')
})

it('gives an entity a timeline and related entities, across projects', async () => {
  const memory = (text, at, project, ...entities) => ({ kind: 'memory', card, text, at, project, entities })
  await dsh.add(
    memory('Met Lin in Kyoto', '2024-02-01T04:00:00Z', '/home/me/travel', 'Lin', 'Kyoto'),
    memory('Lin reviews the draft', '2025-02-01T04:00:00Z', 'C:\\books\\novel', 'Lin'),
  )
  const entities = await tab.go('entities')
  await entities.getByText('1–60 / 72').waitFor()
  await tab.button('Next page').click()
  await entities.getByTitle('Kyoto').waitFor()
  await entities.getByRole('searchbox').fill('LIN')
  await entities.getByTitle('Kyoto').waitFor({ state: 'detached' })
  await entities.getByTitle('Lin').click()
  await expect
    .poll(textOf(entities))
    .toMatch(/2 memories · first mentioned Feb 1, 2024.*travel ×1, novel ×1.*Lin reviews the draft.*Met Lin in Kyoto/)
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.button('Kyoto 1').click()
  await expect.poll(textOf(entities)).toMatch(/Kyoto1 memory.*Lin 1.*Met Lin in Kyoto/)
})
