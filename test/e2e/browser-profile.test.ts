import { randomInt } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest'
import { create } from '../../src/core/records/edit.ts'
import { tombstone } from '../../src/core/records/schema.ts'
import { Tab } from '../support/browser.ts'
import { findChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { PageTab } from '../support/page.ts'

const HOW_TO_CLEAR = "clear this site's data"

let dsh
let card
let context
let profile
async function launch() {
  context = await chromium.launchPersistentContext(profile, { executablePath: findChromium(), locale: 'en-US' })
}
beforeAll(async () => {
  dsh = await Dsh.start()
  card = await dsh.starter()
})
beforeEach(() => {
  profile = join(dsh.scratch, crypto.randomUUID())
  return launch()
})
afterEach(() => context.close())
afterAll(() => dsh.stop())

/** Short and random, so that compression leaves it as it is. */
const secret = () => String.fromCharCode(...Array.from({ length: 8 }, () => randomInt(0x4e00, 0x9fa5)))

function filesHolding(text) {
  // Compression may join the ends to what lies beside them.
  const forms = [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]
  return readdirSync(profile, { recursive: true }).filter((path) => {
    try {
      const bytes = readFileSync(join(profile, path))
      return forms.some((form) => bytes.includes(form.subarray(2, -2)))
    } catch (error) {
      if (['ENOENT', 'EISDIR', 'ENXIO'].includes(error.code)) return false
      throw error
    }
  })
}

const bucketsOf = (tab) => tab.page.evaluate(() => navigator.storageBuckets.keys())
const storedTexts = async () => (await dsh.records('memory')).map(({ text }) => text)

async function openMemories() {
  const tab = await PageTab.open(undefined, dsh, { context })
  await tab.go('memories')
  return tab
}

async function askToErase(tab, text) {
  await tab.row(text).hover()
  await tab.choose(tab.button('More', tab.row(text)), 'Erase for good…')
}

async function clean(tab) {
  await tab.button('Prepare to uninstall', await tab.go('app')).click()
  await tab.button('Clean this browser').click()
  await tab.shows("This browser's copy is deleted")
}

test("text erased here or elsewhere leaves the profile's files, and every tab goes on working", async () => {
  const [here, elsewhere, kept] = [secret(), secret(), secret()]
  const [, { id }] = await dsh.add([here, elsewhere, kept].map((text) => ({ kind: 'memory', card, text })))
  const [tab, other] = [await openMemories(), await openMemories()]
  await tab.shows(here)
  for (const text of [here, elsewhere, kept]) await expect.poll(() => filesHolding(text)).not.toEqual([])

  await askToErase(tab, here)
  expect(await tab.dialog.innerText()).not.toContain(HOW_TO_CLEAR)
  await tab.button('Erase for good', tab.dialog).click()
  await expect.poll(() => filesHolding(here)).toEqual([])
  await dsh.api('POST', 'sync', { cursor: null, records: [tombstone(id)] })
  await expect.poll(() => filesHolding(elsewhere)).toEqual([])

  await other.remember('After two moves')
  await tab.shows('After two moves')
  await expect.poll(storedTexts).toContain('After two moves')
  expect(await bucketsOf(tab)).toEqual(['keepsake-3'])
  await context.close()
  expect([here, elsewhere, kept].map((text) => filesHolding(text).length > 0)).toEqual([false, false, true])
})

test('cleaning leaves no text in the files, and no tab copies it back until asked to', async () => {
  const text = secret()
  await dsh.add({ kind: 'memory', card, text })
  const [tab, other] = [await openMemories(), await openMemories()]
  await expect.poll(() => filesHolding(text)).not.toEqual([])
  await clean(tab)
  await tab.screenshot('page-closing')
  expect(await tab.accessibilityFaults()).toEqual([])
  await other.shows("This browser's copy is deleted")
  await other.load()
  await other.shows(dsh.dataDir)
  const inDsh = await Tab.open(undefined, dsh, { context })
  await inDsh.openFull()
  await inDsh.panel.getByText(dsh.dataDir).waitFor()
  await inDsh.screenshot('panel-closing')
  expect(context.pages().flatMap((page) => page.workers())).toEqual([])
  expect([await bucketsOf(tab), filesHolding(text)]).toEqual([[], []])

  await tab.button('Keep using Keepsake, and copy it all back').click()
  await tab.go('memories')
  await tab.shows(text)
})

test('a replica of format 1 is moved whole, also after a move that was cut short, and its edits are delivered', async () => {
  const page = await context.newPage()
  await page.goto(`${dsh.url}/keepsake/icon.svg`)
  const waiting = Array.from({ length: 600 }, (_, n) => create({ kind: 'memory', card, text: `Waiting ${n}` }))
  const { buffer } = await Object.assign(new Tab(), { page: context.pages()[0] }).picture('cat.png', '🐱')
  const picture = Buffer.from(await crypto.subtle.digest('SHA-256', buffer)).toString('hex')
  waiting.push(create({ kind: 'sticker', card, picture, name: 'cat' }))
  await page.evaluate(
    async ([records, hash, bytes]) => {
      await navigator.storageBuckets.open('keepsake-1')
      const opening = indexedDB.open('keepsake', 1)
      opening.onupgradeneeded = () => {
        const db = opening.result
        const store = db.createObjectStore('records', { keyPath: 'id' })
        store.createIndex('shelf', ['kind', 'card', 'at', 'id'])
        const dirty = db.createObjectStore('dirty')
        for (const record of records) {
          store.put(record)
          dirty.put(true, record.id)
        }
        db.createObjectStore('pictures').put(new Blob([new Uint8Array(bytes)], { type: 'image/png' }), hash)
        db.createObjectStore('state')
      }
      await new Promise((resolve) => (opening.onsuccess = resolve))
      opening.result.close()
    },
    [waiting, picture, [...buffer]],
  )
  await context.route('**/keepsake/api/sync', (route) => route.abort())
  const tab = await PageTab.open(undefined, dsh, { context })
  const leftBehind = () =>
    page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
      const db = await done(indexedDB.open('keepsake'))
      return done(db.transaction('records').objectStore('records').count()).finally(() => db.close())
    })
  await expect.poll(leftBehind).toBe(0)
  await tab.shows('601 edits saved')
  await context.unrouteAll()
  await expect.poll(storedTexts).toEqual(expect.arrayContaining(waiting.slice(0, -1).map(({ text }) => text)))
  await expect
    .poll(async () => Buffer.from(await (await dsh.fetch('GET', `pictures/${picture}`)).arrayBuffer()))
    .toEqual(buffer)

  await tab.go('memories')
  await askToErase(
    tab,
    await tab
      .row('Waiting')
      .first()
      .getByText(/Waiting \d+/)
      .innerText(),
  )
  expect(await tab.dialog.innerText()).toContain(HOW_TO_CLEAR)
  await tab.escape()
  await clean(tab)
  await tab.shows(HOW_TO_CLEAR)
})

test('a browser without buckets works, and says how to clear its files', async () => {
  await context.addInitScript(() => delete Navigator.prototype.serviceWorker)
  await context.route('**/keepsake/assets/worker-*.js', async (route) => {
    const response = await route.fetch()
    await route.fulfill({ response, body: `delete WorkerNavigator.prototype.storageBuckets;${await response.text()}` })
  })
  const tab = await openMemories()
  await tab.remember('No buckets here')
  await expect.poll(storedTexts).toContain('No buckets here')
  expect(await bucketsOf(tab)).toEqual([])
  await clean(tab)
  await tab.shows(HOW_TO_CLEAR)
  expect(await tab.page.evaluate(() => indexedDB.databases())).toEqual([])
})

test("what was edited and forgotten with DSH stopped arrives when only DSH's own page is opened", async () => {
  await dsh.add(
    ['Lin lives in Suzhou', 'Lin owes Chen money'].map((text) => ({ kind: 'memory', card, text, pinned: true })),
  )
  const ask = async () =>
    JSON.stringify(await dsh.say(await dsh.open(card), 'Where does Lin live, and who is owed money?'))
  expect(await ask()).toMatch(/^(?=.*Suzhou)(?=.*owes Chen)/)
  const tab = await openMemories()
  await tab.shows('Lin owes Chen money')
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller)
  await dsh.halt()
  await tab.row('owes Chen').hover()
  await tab.button('Forget', tab.row('owes Chen')).click()
  await tab.row('Suzhou').getByText('Suzhou').click()
  await tab.dialog.locator('textarea').first().fill('Lin lives in Harbin')
  await tab.escape()
  await tab.shows('2 edits saved')
  await context.close()

  await dsh.boot()
  await launch()
  const chat = await Tab.open(undefined, dsh, { context })
  await expect.poll(() => chat.page.evaluate(() => localStorage['keepsake.waiting'])).toBe('false')
  const request = await ask()
  expect(request).toContain('Harbin')
  expect(request).not.toMatch(/Suzhou|owes Chen/)

  await chat.load()
  await chat.toggle.waitFor()
  expect(chat.page.workers()).toEqual([])
})
