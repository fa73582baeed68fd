import { afterAll, beforeAll, expect, test } from 'vitest'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

let dsh
let browser
let tab

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  tab = await Tab.open(browser, dsh)
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

const hasFocus = (target) => target.evaluate((element) => element === document.activeElement)
const stored = (kind) => expect.poll(() => dsh.records(kind))

/** Presses Tab until the target has the focus, then `key`. */
async function reach(target, key = 'Enter') {
  for (let presses = 0; !(await hasFocus(target)); presses++) {
    expect(presses, `Tab never reached ${target}`).toBeLessThan(80)
    await tab.page.keyboard.press('Tab')
  }
  await tab.page.keyboard.press(key)
}

const link = (view) => tab.panel.locator(`nav [data-view="${view}"]`)

test('by keyboard alone, a memory is added, edited, forgotten and restored, and the focus returns', async () => {
  const { keyboard } = tab.page
  const entry = tab.page.locator('[data-keepsake="entry"]')
  await reach(entry)
  await reach(link('memories'))
  await reach(tab.field('Write something to remember'), 'End')
  await keyboard.type('Lin keeps bees\n')

  const opener = tab.row('bees').getByRole('button').first()
  await reach(opener)
  await reach(tab.field('Text', tab.dialog), 'End')
  await keyboard.type(' on the roof')
  await tab.escape()
  await stored('memory').toMatchObject([{ text: 'Lin keeps bees on the roof' }])
  expect(await hasFocus(opener)).toBe(true)

  const more = tab.button('More', tab.row('bees'))
  await reach(more)
  await tab.page.getByRole('menu').waitFor()
  await tab.escape()
  await expect.poll(() => hasFocus(more)).toBe(true)

  await reach(tab.button('Forget', tab.row('bees')))
  await stored('memory').toMatchObject([{ deleted: expect.any(String) }])
  await reach(tab.button('Undo'))
  await stored('memory').toMatchObject([{ deleted: null }])

  await reach(tab.button('Back to the chat'))
  await expect.poll(() => hasFocus(entry)).toBe(true)
})

test("by keyboard alone, a card's entries are moved and a setting is switched", async () => {
  await reach(tab.page.locator('[data-keepsake="entry"]'))
  await reach(link('card'))
  await reach(tab.button('More', tab.panel.locator('[data-kind="entry"] > li').last()))
  await expect.poll(() => hasFocus(tab.page.getByRole('menuitem', { name: 'Move up' }))).toBe(true)
  await tab.page.keyboard.press('Enter')
  await expect.poll(() => tab.field('Entry title').first().inputValue()).toBe('Way of speaking')
  await reach(link('settings'))
  await reach(tab.field('Tools for the character'), 'Space')
  await stored('settings').toMatchObject([{ tools: false }])
})
