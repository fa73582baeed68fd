// The panel's speed in real Chromium, with its profile on disk as a user's is.
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { chromium } from 'playwright-core'
import { findChromium } from '../test/support/chromium.ts'
import { Dsh } from '../test/support/dsh.ts'
import { queries } from './corpus.ts'
import { fill, percentile, printTable, SIZES } from './measure.ts'

const VISITS = 5
const SOUGHT = '阁楼上的旧琴盒'

/** In the page: helpers that time a change from its cause until the document shows it. */
function addStopwatch() {
  window.until = (isDone) =>
    new Promise((resolve) => {
      const look = () => (isDone() ? resolve(Date.now()) : setTimeout(look, 1))
      look()
    })
  window.$ = (selector) => document.querySelector(selector)
  window.type = (box, text) => {
    box.value = text
    box.dispatchEvent(new InputEvent('input', { bubbles: true }))
  }
}

/** Opens DSH's page, and returns it with the gzipped size of our scripts that it loaded. */
async function openDsh(context, dsh) {
  const page = await context.newPage()
  const scripts = []
  const collect = (response) => /keepsake.*\.js/.test(response.url()) && scripts.push(response.body())
  page.on('response', collect)
  await page.goto(dsh.url)
  await page.locator('[data-keepsake="toggle"]').waitFor()
  const welcome = page.getByRole('button', { name: 'Continue' })
  await welcome.click({ timeout: 2000 }).catch(() => {})
  page.off('response', collect)
  const sizes = (await Promise.all(scripts)).map((body) => gzipSync(body).length)
  return { page, kilobytes: sizes.reduce((sum, size) => sum + size, 0) / 1000 }
}

/** Clicks the sidebar entry and then a view; returns the milliseconds until `selector` shows. */
const openView = (page, view, selector) =>
  page.evaluate(
    async ([link, shown]) => {
      const start = Date.now()
      $('[data-keepsake="entry"]').click()
      await until(() => $(link))
      $(link).click()
      return { start, took: (await until(() => $(shown))) - start }
    },
    [`nav [data-view="${view}"]`, `[data-shown="${view}"] ${selector}`],
  )

/** The same records into a bare object store, from memory, in one transaction. */
const bareWrite = (page) =>
  page.evaluate(async () => {
    const { records } = await (await fetch('/keepsake/api/export')).json()
    const opening = indexedDB.open('bare')
    opening.onupgradeneeded = () => opening.result.createObjectStore('records', { keyPath: 'id' })
    await until(() => opening.readyState === 'done' && !opening.transaction)
    const start = Date.now()
    const writing = opening.result.transaction('records', 'readwrite')
    for (const record of records) writing.objectStore('records').put(record)
    await new Promise((resolve) => writing.addEventListener('complete', resolve))
    return Date.now() - start
  })

/** Types each query a character at a time; a keystroke is done when the worker's answer to it has been drawn, changed or not. */
const keystrokes = (page, texts) =>
  page.evaluate(async (all) => {
    const times = []
    for (const text of all) {
      for (let length = 1; length <= text.length; length++) {
        const typed = text.slice(0, length)
        const start = performance.now()
        type($('[data-shown] input[type="search"]'), typed)
        await until(() => $('[data-shown] [data-searched]')?.dataset.searched === typed)
        times.push(performance.now() - start)
      }
    }
    return times
  }, texts)

async function editTimes(writer, reader, dsh) {
  const [toTab, toHost] = [[], []]
  for (const text of queries(15, 12)) {
    const { head } = await dsh.api('GET', 'changes?head=-1')
    const atHost = dsh.api('GET', `changes?head=${head}`).then(() => Date.now())
    const atTab = reader.evaluate((wanted) => until(() => $('[data-record]')?.textContent.includes(wanted)), text)
    const start = await writer.evaluate((typed) => {
      type($('[data-shown] form textarea'), typed)
      $('[data-shown] form').requestSubmit()
      return Date.now()
    }, text)
    toTab.push((await atTab) - start)
    toHost.push((await atHost) - start)
  }
  return { toTab, toHost }
}

async function measure(size) {
  const dsh = await Dsh.start({ env: { NODE_OPTIONS: '' } })
  const card = await dsh.starter()
  await fill(dsh, size, card)
  await dsh.add({ kind: 'memory', card, text: SOUGHT, at: '2020-01-01T00:00:00.000Z', pinned: true })
  const context = await chromium.launchPersistentContext(join(dsh.scratch, 'browser'), {
    executablePath: findChromium(),
    locale: 'en-US',
  })
  await context.addInitScript(addStopwatch)

  const cold = await openDsh(context, dsh)
  const editable = await openView(cold.page, 'card', 'textarea')
  const synced = await cold.page.evaluate(() => until(() => !$('[data-keepsake="full"] progress')))
  const bare = await bareWrite(cold.page)
  await cold.page.close()

  const opens = []
  for (let visit = 0; visit < VISITS; visit++) {
    const { page } = await openDsh(context, dsh)
    opens.push((await openView(page, 'memories', '[data-record]')).took)
    await page.close()
  }
  const { page } = await openDsh(context, dsh)
  const firstRows = await openView(page, 'memories', '[data-record]')
  const firstSearch = await page.evaluate((sought) => {
    type($('[data-shown] input[type="search"]'), sought)
    return until(() => $('[data-record]')?.textContent.includes(sought))
  }, SOUGHT)
  await page.locator('nav [data-view="search"]').click()
  await page.locator('[data-shown="search"] input').waitFor()
  const typed = await keystrokes(
    page,
    queries(14, 13).map((text) => text.slice(0, 8)),
  )
  await page.locator('nav [data-view="memories"]').click()

  const { page: other } = await openDsh(context, dsh)
  await openView(other, 'memories', '[data-record]')
  await other.waitForTimeout(size / 20)
  const { toTab, toHost } = await editTimes(page, other, dsh)
  await context.close()
  await dsh.stop()

  return {
    'Script loaded before a view is opened, kB gzipped': cold.kilobytes,
    'New browser: cards editable, ms': editable.took,
    'New browser: all records, ms': synced - editable.start,
    'A bare IndexedDB write of them, ms': bare,
    'Warm replica: panel open to first rows, median ms': percentile(opens, 0.5),
    'Warm replica: panel open to first rows, slowest ms': percentile(opens, 1),
    'Warm replica: panel open to first search results, ms': firstSearch - firstRows.start,
    'Keystroke to results, p95 ms': percentile(typed, 0.95),
    'An edit reaches another tab, p95 ms': percentile(toTab, 0.95),
    'An edit reaches the host, p95 ms': percentile(toHost, 0.95),
  }
}

const columns = []
for (const size of SIZES) columns.push(await measure(size))
printTable(columns)
