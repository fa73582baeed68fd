import { afterAll, beforeAll, expect, test } from 'vitest'
import { create } from '../../src/core/records/edit.ts'
import { earlierVersions } from '../../src/core/records/versions.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

let dsh
let browser
let tab
let card

/** Every exchange of a browser from now on. */
function watchExchanges({ page }) {
  const exchanges = []
  page.context().on('response', async (response) => {
    if (!response.url().endsWith('/api/sync')) return
    const body = await response.text().catch(() => '')
    exchanges.push({ up: response.request().postData(), down: body })
  })
  return exchanges
}

/** Puts records into the replica as waiting edits, the way that the released version did. */
async function leaveWaiting(records, versions = 0) {
  await tab.page.evaluate(
    async ([records, count]) => {
      const { indexedDB } = await navigator.storageBuckets.open((await navigator.storageBuckets.keys())[0])
      const db = await new Promise(
        (resolve) => (indexedDB.open('keepsake').onsuccess = (e) => resolve(e.target.result)),
      )
      const tx = db.transaction(['records', 'dirty'], 'readwrite')
      for (const record of records) {
        const version = (_, n) => [n, { field: 'text', text: `${n}`.padEnd(7000, '念'), stamp: [0, n * 60_000] }]
        if (count > 0) record.versions = Object.fromEntries(Array.from({ length: count }, version))
        record.ballast &&= '念'.repeat(34_000_000)
        tx.objectStore('records').put(record)
        tx.objectStore('dirty').put(true, record.id)
      }
      await new Promise((resolve) => (tx.oncomplete = resolve))
      db.close()
    },
    [records, versions],
  )
  await tab.load()
}

const stored = async (kind, id) => (await dsh.records(kind)).find((record) => record.id === id)
/** Long enough for an echo to have come back. */
const quiet = () => tab.page.waitForTimeout(1500)

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
  tab = await Tab.open(browser, dsh)
  await tab.openFull('card')
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

test('one edit is one exchange and one rerun of what is on screen', async () => {
  await tab.page.addInitScript(() => {
    const post = Worker.prototype.postMessage
    globalThis.calls = []
    Worker.prototype.postMessage = function (message, ...rest) {
      calls.push(message.path?.join('.'))
      post.call(this, message, ...rest)
    }
  })
  await tab.load()
  await tab.openFull('memories')
  await dsh.add({ kind: 'memory', card, text: 'Counted' })
  await tab.row('Counted').waitFor()
  await quiet()
  const exchanges = watchExchanges(tab)
  await tab.page.evaluate(() => calls.splice(0))
  await tab.row('Counted').getByRole('button', { name: /^Pin/ }).click()
  await expect.poll(() => dsh.records('memory')).toMatchObject([{ pinned: true }])
  await quiet()
  expect(exchanges).toHaveLength(1)
  expect(await tab.page.evaluate(() => calls.filter((call) => call === 'read.cards'))).toHaveLength(1)
})

test('a waiting record of 5,000 versions heals, and then a save costs about its text in every direction', async () => {
  const text = 'A long page. '.repeat(540)
  await leaveWaiting([create({ kind: 'entry', id: 'long', card, title: 'Long', text })], 5000)
  await tab.openFull('card')
  await expect.poll(() => stored('entry', 'long'), { timeout: 60_000 }).toBeDefined()
  expect(earlierVersions(await stored('entry', 'long')).length).toBeGreaterThan(20)

  const other = await Tab.open(browser, dsh)
  await other.openFull('card')
  const boxOf = ({ panel }) => panel.locator('[data-record="long"] textarea')
  async function save(ending) {
    await boxOf(tab).fill(text + ending)
    await boxOf(tab).blur()
    await expect.poll(() => boxOf(other).inputValue()).toBe(text + ending)
    await quiet()
  }
  await save('one')
  const watched = [tab, other].map(watchExchanges)
  for (const ending of ['two', 'three']) await save(ending)
  expect(watched.map((exchanges) => exchanges.length)).toEqual([2, 2])
  for (const { up, down } of watched.flat()) expect(Math.max(up.length, down.length)).toBeLessThan(1.3 * text.length)
  expect(earlierVersions(await stored('entry', 'long'))[0].text).toBe(`${text}two`)
  await other.page.context().close()
})

test('records that the host refuses are named, the rest syncs, and an edit mends one', async () => {
  const memory = (id, text) => create({ kind: 'memory', id, card, text })
  await leaveWaiting([
    memory('a', 'Before'),
    { ...memory('b', 'Out of range'), pinned: 'very' },
    memory('c', 'Between'),
    { ...memory('d', 'Too long'), ballast: true },
    memory('e', 'After'),
  ])
  await tab.openFull('memories')
  const alerts = tab.panel.getByRole('alert')
  await expect
    .poll(() => alerts.allTextContents())
    .toEqual([
      expect.stringMatching(/"Out of range" is only in this browser.*pinned/),
      expect.stringMatching(/"Too long".*over the limit/),
    ])
  await tab.screenshot('sync-refused')
  const texts = async () => (await dsh.records('memory')).map(({ text }) => text).sort()
  expect(await texts()).toEqual(['After', 'Before', 'Between', 'Counted'])
  await tab
    .row('Out of range')
    .getByRole('button', { name: /^(Pin|Unpin)/ })
    .click()
  await expect.poll(texts).toContain('Out of range')
  await expect.poll(() => alerts.count()).toBe(1)
  await tab.choose(tab.button('More', tab.row('Too long')), 'Erase for good…')
  await tab.button('Erase for good', tab.dialog).click()
  await expect.poll(() => alerts.count()).toBe(0)
})

test('2,100 tombstones go in one request', async () => {
  const deleted = new Date().toISOString()
  await dsh.add(...Array.from({ length: 2100 }, (_, n) => ({ kind: 'library', card, text: `Quokka ${n}`, deleted })))
  await tab.go('trash')
  await tab.row('Quokka').first().waitFor()
  const exchanges = watchExchanges(tab)
  await tab.panel.getByRole('button', { name: /^Empty/ }).click()
  await tab.button('Erase for good', tab.dialog).click()
  await expect.poll(() => dsh.filesHolding('Quokka')).toEqual([])
  await quiet()
  expect(exchanges.map(({ up }) => JSON.parse(up).records.length).filter(Boolean)).toEqual([2100])
  await tab.go('memories')
})

test('a card of 2,500 records, erased offline, goes as one tombstone in one request', async () => {
  await dsh.add(...Array.from({ length: 2500 }, (_, n) => ({ kind: 'memory', card, text: `Zanzibar ${n}` })))
  await tab.row('Zanzibar').first().waitFor()
  await dsh.halt()
  await tab.go('settings')
  await tab.button('Erase…').click()
  await tab.button('Erase for good', tab.dialog).click()
  await tab.panel.getByText('1 edit saved').waitFor()
  const exchanges = watchExchanges(tab)
  await dsh.boot()
  await expect.poll(() => dsh.filesHolding('Zanzibar')).toEqual([])
  await quiet()
  expect(exchanges.flatMap(({ up }) => JSON.parse(up).records)).toEqual([{ id: card, kind: 'erased' }])
})
