import { rmSync } from 'node:fs'
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest'
import { earlierVersions } from '../../src/core/records/versions.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { PageTab } from '../support/page.ts'

let dsh
let browser
beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
})
afterEach(() => Promise.all(browser.contexts().map((context) => context.close())))
afterAll(() => Promise.all([browser.close(), dsh.stop()]))

const storedTexts = async () => (await dsh.records('memory')).map((memory) => memory.text)

async function openMemories(options) {
  const tab = await PageTab.open(browser, dsh, options)
  await tab.go('memories')
  return tab
}

/** Unloads the page as closing the tab would. Chromium can crash when a context closes just after a refused close. */
const leave = (tab) => tab.page.evaluate(() => void setTimeout(() => location.assign('about:blank')))

test('eight tabs all edit and all see every edit, also after the one that watches the host has closed', async () => {
  const first = await openMemories()
  const tabs = [first]
  while (tabs.length < 8) tabs.push(await openMemories({ context: first.page.context() }))
  await Promise.all(tabs.map((tab, index) => tab.remember(`From tab ${index}`)))
  await expect.poll(storedTexts).toHaveLength(8)
  for (const tab of tabs) await expect.poll(() => tab.panel.locator('[data-record]').count()).toBe(8)
  await tabs.shift().page.close()
  await dsh.add({ kind: 'memory', card: await dsh.starter(), text: 'From the host' })
  for (const tab of tabs) await tab.shows('From the host')
})

test('what two tabs type into one field at once is all kept, as the text or as an earlier version', async () => {
  const first = await PageTab.open(browser, dsh)
  const tabs = [first, await PageTab.open(browser, dsh, { context: first.page.context() })]
  for (const tab of tabs) await tab.go('card')
  const words = ['abcdefghijkl', '0123456789']
  await Promise.all(tabs.map((tab, index) => tab.field('Who you are').pressSequentially(words[index], { delay: 30 })))
  async function lostCharacters() {
    const [card] = await dsh.records('card')
    const earlier = earlierVersions(card).flatMap(({ field, text }) => (field === 'userAbout' ? text : []))
    return [...words.join('')].filter((character) => ![card.userAbout, ...earlier].join('').includes(character))
  }
  await expect.poll(lostCharacters).toEqual([])
})

test('text typed just before leaving a view is kept, and leaving the page asks first', async () => {
  const tab = await openMemories()
  await tab.field('Write something to remember').pressSequentially('Half a thought')
  await tab.go('card')
  await tab.field('What it calls you').pressSequentially('Captain')
  await tab.go('memories')
  await expect.poll(() => dsh.records('card')).toMatchObject([{ userName: 'Captain' }])
  expect(await tab.field('Write something to remember').inputValue()).toBe('Half a thought')
  const [question] = await Promise.all([tab.page.waitForEvent('dialog'), leave(tab)])
  expect(question.type()).toBe('beforeunload')
  await question.dismiss()
  expect(await tab.field('Write something to remember').inputValue()).toBe('Half a thought')
})

test('a page left right after typing has saved the text, or asks to stay until it has', async () => {
  const tab = await PageTab.open(browser, dsh)
  await tab.go('card')
  tab.page.on('dialog', (question) => question.dismiss())
  await tab.field('Your nickname for it').pressSequentially('Nini')
  await leave(tab)
  await PageTab.open(browser, dsh, { context: tab.page.context() })
  await expect.poll(() => dsh.records('card')).toMatchObject([{ nickname: 'Nini' }])
})

test("when our scripts don't load in DSH's page, it says so once, in plain words", async () => {
  const page = await browser.newPage({ locale: 'en-US' })
  await page.route('**/keepsake/assets/{toggle,sidebar,greeting}-*.js', (route) => route.abort())
  await page.goto(dsh.url)
  const ours = () => page.locator('.keepsake').allTextContents()
  await expect.poll(async () => (await ours()).join('')).toBe("Keepsake didn't load; restart DSH and reload")
})

test('a view that fails to load says so, and a reload brings it', async () => {
  const context = await browser.newContext({ locale: 'en-US', serviceWorkers: 'block' })
  await context.addInitScript(() => delete Navigator.prototype.serviceWorker)
  await context.route('**/assets/diary-*.js', (route) => route.abort())
  const tab = await PageTab.open(browser, dsh, { context })
  await (await tab.go('diary')).getByText("This view didn't load").waitFor()
  await context.unrouteAll()
  await Promise.all([tab.page.waitForEvent('load'), tab.button('Try again').click()])
  await (await tab.go('diary')).getByText('No diary').waitFor()
})

test("when the browser's quota is used up, the panel says so and keeps the text", async () => {
  // Chromium remembers the room that it was granted, so the quota is set before the replica first opens.
  const context = await browser.newContext()
  const session = await context.newCDPSession(await context.newPage())
  // The page's cache would use up the quota before the replica had any.
  await context.addInitScript(() => delete Navigator.prototype.serviceWorker)
  await session.send('Storage.overrideQuotaForOrigin', { origin: dsh.url, quotaSize: 200_000 })
  const tab = await openMemories({ context })
  const text = `No room ${Array.from({ length: 20_000 }, () => crypto.randomUUID()).join('')}`
  await tab.remember(text)
  await tab.page.getByRole('alert').getByText("The browser's storage is full").waitFor()
  expect((await tab.page.getByLabel('Write something to remember').inputValue()) === text).toBe(true)
  await session.send('Storage.overrideQuotaForOrigin', { origin: dsh.url })
  await tab.remember('Room again')
  await expect.poll(storedTexts).toContain('Room again')
})

test('without IndexedDB the panel says so, and the toggle and the chat go on', async () => {
  const context = await browser.newContext({ locale: 'en-US' })
  await context.route('**/keepsake/assets/worker-*.js', async (route) => {
    const response = await route.fetch()
    await route.fulfill({
      response,
      body: `Object.defineProperty(self, 'indexedDB', { value: undefined });${await response.text()}`,
    })
  })
  const tab = await Tab.open(browser, dsh, { context })
  await tab.toggle.click()
  await expect.poll(() => tab.toggle.innerText()).toContain('On')
  await tab.page.keyboard.press('Escape')
  expect((await tab.send('Hello')).system).toContain('you are Nian')
  await tab.openFull()
  await tab.panel.getByText('gives Keepsake no storage').waitFor()
})

test('a tab from before an upgrade lets go of the replica, asks for a reload, and its waiting edit is still there', async () => {
  const tab = await openMemories()
  await dsh.halt()
  await tab.remember('Made just before the upgrade')
  await tab.shows('1 edit saved')
  const waiting = await tab.page.evaluate(async () => {
    const settled = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)))
    const db = await settled(
      (await navigator.storageBuckets.open((await navigator.storageBuckets.keys())[0])).indexedDB.open('keepsake', 99),
    )
    return settled(db.transaction('dirty').objectStore('dirty').count())
  })
  expect(waiting).toBe(1)
  await tab.shows('This tab is out of date')
  await dsh.boot()
})

test('when the data folder is deleted, nothing happens until the user chooses; then this browser refills it', async () => {
  const tab = await openMemories()
  await tab.remember('Only the browser will have this')
  await expect.poll(storedTexts).toContain('Only the browser will have this')
  const before = await storedTexts()
  await dsh.halt()
  rmSync(dsh.dataDir, { recursive: true })
  await dsh.boot()
  const mergeIn = tab.page.getByRole('button', { name: /Merge it in|合并进去/ })
  await mergeIn.waitFor()
  expect(await storedTexts()).toEqual([])
  await mergeIn.click()
  await expect.poll(async () => (await storedTexts()).sort()).toEqual(before.sort())
})

test("discarding this browser's copy leaves the data folder's, and syncing goes on", async () => {
  const tab = await openMemories()
  await tab.shows('Only the browser will have this')
  await dsh.halt()
  rmSync(dsh.dataDir, { recursive: true })
  await dsh.boot()
  await dsh.api('PUT', 'locale', { language: 'en', zone: 'Asia/Shanghai' })
  await dsh.add({ kind: 'memory', card: await dsh.starter(), text: 'In the new folder' })
  await tab.button('Discard it').click()
  await tab.button('Discard', tab.dialog).click()
  await tab.shows('In the new folder')
  await tab.remember('Afterwards')
  await expect.poll(storedTexts).toEqual(['In the new folder', 'Afterwards'])
  expect(await tab.panel.locator('[data-record]').count()).toBe(2)
})
