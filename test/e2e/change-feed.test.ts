import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

let dsh
let browser
let first
let second
let card

/** The routes that the browser asks for while `work` runs, and for a while after. */
async function requestsDuring(work) {
  const asked = []
  const note = (request) => asked.push(...(/keepsake\/api\/([^/?]+)/.exec(request.url())?.slice(1) ?? []))
  first.page.context().on('request', note)
  await work?.()
  await second.page.waitForTimeout(3000)
  first.page.context().off('request', note)
  return asked
}

const untilQuiet = () => expect.poll(() => requestsDuring(), { timeout: 40_000 }).toEqual([])

function asAnotherProcess(sql) {
  const db = new DatabaseSync(join(dsh.dataDir, 'keepsake.db'), { timeout: 5000 })
  db.exec(sql)
  db.close()
}

const show = ({ page }, isShown) =>
  page.evaluate((hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true })
    document.dispatchEvent(new Event('visibilitychange'))
  }, !isShown)

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
  first = await Tab.open(browser, dsh)
  await first.toggle.click()
  await first.escape()
  await first.send('Hello')
  second = await Tab.open(browser, dsh, { context: first.page.context() })
  await second.openFull('learning')
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

test('tabs at rest ask nothing, and share one long poll, which needs no worker', async () => {
  await untilQuiet()
  expect(first.page.workers()).toEqual([])
  const asked = await requestsDuring(() => asAnotherProcess("REPLACE INTO state VALUES ('news', '1')"))
  expect(asked.filter((route) => route === 'changes')).toHaveLength(1)
  expect(asked).toEqual(expect.arrayContaining(['conversations', 'status', 'learning']))
  expect(asked).not.toContain('sync')
})

test('a hidden tab asks only once it is shown', async () => {
  await show(second, false)
  expect(await requestsDuring(() => asAnotherProcess("REPLACE INTO state VALUES ('news', '2')"))).not.toContain(
    'status',
  )
  expect(await requestsDuring(() => show(second, true))).toContain('status')
})

test('a stream of commits is followed with far fewer reloads', async () => {
  const asked = await requestsDuring(async () => {
    for (let n = 0; n < 200; n++) await dsh.add({ kind: 'library', card, text: `Item ${n}` })
  })
  expect(asked.filter((route) => route === 'status').length).toBeLessThan(50)
})

test('a file edited outside shows when the window regains focus', async () => {
  const { folder } = await dsh.api('GET', `cards/${card}/vault`)
  await second.panel.getByText('Vault', { exact: true }).click()
  await untilQuiet()
  writeFileSync(join(folder, 'notes.md'), 'Written in an editor')
  await second.page.evaluate(() => dispatchEvent(new Event('focus')))
  const texts = () => second.panel.locator('textarea').evaluateAll((boxes) => boxes.map((box) => box.value))
  await expect.poll(texts).toContain('Written in an editor')
})

test('another tab takes the poll over, and it outlasts a restart of DSH', async () => {
  await second.go('memories')
  await first.page.close()
  await dsh.halt()
  await second.panel.getByText("can't be reached").waitFor()
  await dsh.boot()
  await second.panel.getByText("can't be reached").waitFor({ state: 'detached' })
  await dsh.add({ kind: 'memory', card, text: 'After the restart' })
  await second.row('After the restart').waitFor()
  await second.panel.getByText('On in 1 conversation').waitFor()
  await dsh.api('DELETE', 'conversations')
  await second.panel.getByText('On in 0 conversations').waitFor()
})
