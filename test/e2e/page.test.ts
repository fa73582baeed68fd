import { hash } from 'node:crypto'
import { appendFileSync, cpSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { ROOT } from '../support/dsh-process.ts'
import { PageTab } from '../support/page.ts'
import { memory, PIXEL } from '../support/records.ts'

let dsh
let browser
let tab
let card
let plugin
beforeAll(async () => {
  dsh = await Dsh.start({
    plugin: null,
    // A copy, so that a test can turn it into a new version.
    async prepare(fresh) {
      plugin = join(fresh.scratch, 'plugin')
      for (const name of [...manifest.files, 'package.json'])
        cpSync(join(ROOT, name), join(plugin, name), { recursive: true })
      await fresh.cli('plugin', '--profile', 'web', 'add', plugin)
    },
  })
  await dsh.api('PUT', 'locale', { language: 'en', zone: 'Asia/Shanghai' })
  card = await dsh.starter()
  await dsh.add(
    { card, ...memory('Lin plays the cello') },
    { card, ...memory('Lin is afraid of geese') },
    { kind: 'sticker', card, name: 'wave', picture: hash('sha256', PIXEL) },
  )
  await dsh.api('POST', 'sync', { cursor: null, pictures: [PIXEL.toString('base64')] })
  browser = await launchChromium()
  tab = await PageTab.open(browser, dsh)
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller)
})
afterAll(() => Promise.all([browser.close(), dsh.stop()]))

test("it can be installed as an app, and leaves DSH's own page alone", async () => {
  const session = await tab.page.context().newCDPSession(tab.page)
  const { installabilityErrors } = await session.send('Page.getInstallabilityErrors')
  // A test's browser profile is always a private one.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([])
  const inDsh = await Tab.open(browser, dsh, { context: tab.page.context() })
  expect(await inDsh.page.evaluate(() => navigator.serviceWorker.controller)).toBeNull()
  await inDsh.page.close()
})

test('with DSH stopped it opens, searches, shows stickers and takes an edit, which reaches the model afterwards', async () => {
  await (await tab.go('stickers')).locator('img[src^="blob:"]').waitFor()
  await dsh.halt()
  await tab.load()
  const sticker = (await tab.go('stickers')).locator('img')
  await expect.poll(() => sticker.evaluate((image) => image.naturalWidth)).toBe(1)
  const area = await tab.go('memories')
  await tab.remember('Lin has started learning Portuguese')
  await tab.shows('1 edit saved in this browser')
  await area.getByRole('searchbox').fill('geese')
  await expect
    .poll(() => area.locator('[data-record]').allInnerTexts())
    .toEqual([expect.stringContaining('afraid of geese')])
  await tab.screenshot('page-offline')

  await dsh.boot()
  await expect.poll(() => tab.panel.innerText()).not.toContain("can't be reached")
  expect((await dsh.say(await dsh.open(card), 'How is my Portuguese?')).fresh).toContain(
    'Lin has started learning Portuguese',
  )
})

test.each(['light', 'dark'])('every view fits 360 px and passes axe (%s)', async (theme) => {
  const phone = await PageTab.open(browser, dsh, { theme, width: 360, height: 740 })
  await phone.panel.locator('nav [data-view]').first().waitFor({ state: 'attached' })
  for (const view of await phone.panel
    .locator('nav [data-view]')
    .evaluateAll((links) => links.map((link) => link.dataset.view))) {
    const area = await phone.go(view)
    const overflow = await area.evaluate(
      (element) => Math.max(element.scrollWidth, document.documentElement.scrollWidth) - 360,
    )
    expect([view, overflow, await phone.accessibilityFaults()]).toEqual([view, 0, []])
    await phone.screenshot(`page-${theme}-${view}`)
  }
  await phone.page.context().close()
})

test('a new version asks before it reloads', async () => {
  await tab.page.evaluate(() => Object.assign(window, { beforeReload: true }))
  appendFileSync(join(plugin, 'lib/web/service-worker.js'), '\n// a new version')
  await tab.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()))
  await tab.dialog.getByText('A new Keepsake is ready').waitFor()
  expect(await tab.page.evaluate(() => window.beforeReload)).toBe(true)
  await Promise.all([tab.page.waitForEvent('load'), tab.button('Reload', tab.dialog).click()])
  expect(await tab.page.evaluate(async () => (await navigator.serviceWorker.ready).waiting)).toBeNull()
})

test("preparing to uninstall offers an export, removes only this browser's copy, and names what remains", async () => {
  await tab.page.evaluate(() => caches.open('another plugin'))
  await tab.button('Prepare to uninstall', await tab.go('app')).click()
  const [download] = await Promise.all([
    tab.page.waitForEvent('download'),
    tab.button('Export everything first').click(),
  ])
  expect((await (await download.createReadStream()).toArray()).join('')).toContain('Lin plays the cello')
  await tab.button('Clean this browser').click()
  await tab.panel.getByText(dsh.dataDir).waitFor()
  await tab.screenshot('page-uninstall')
  const left = await tab.page.evaluate(async () => [
    await navigator.storageBuckets.keys(),
    await navigator.serviceWorker.getRegistrations(),
    await caches.keys(),
  ])
  expect(left).toEqual([[], [], ['another plugin']])
  expect(await dsh.search(card, 'cello')).toHaveLength(1)
})
