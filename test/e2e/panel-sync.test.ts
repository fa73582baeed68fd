import { rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { edit } from '../../src/core/records/edit.ts'
import { earlierVersions } from '../../src/core/records/versions.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

let dsh
let browser
let tab
let card

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
  tab = await Tab.open(browser, dsh)
  await tab.openFull('card')
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

const storedCard = async () => (await dsh.records('card')).find(({ id }) => id === card)
const memories = async () => (await dsh.records('memory')).map(({ text }) => text).sort()

async function editElsewhere(patch) {
  await dsh.api('POST', 'sync', { cursor: null, records: [edit(await storedCard(), patch, Date.now())] })
}

async function remember(where, text) {
  await where.field('Write something to remember').fill(text)
  await where.page.keyboard.press('Enter')
  await where.row(text).waitFor()
}

/** All that the browser's database holds, as one text. */
function replica() {
  return tab.page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)))
    const db = await done(
      (await navigator.storageBuckets.open((await navigator.storageBuckets.keys())[0])).indexedDB.open('keepsake'),
    )
    const stores = await Promise.all(
      [...db.objectStoreNames].map((name) => done(db.transaction(name).objectStore(name).getAll())),
    )
    db.close()
    return JSON.stringify(stores)
  })
}

test('a sync keeps the caret with its words and leaves a composition alone', async () => {
  const field = tab.field('Who you are')
  const caret = () => field.evaluate((box) => box.selectionStart)
  const earlierTexts = async () =>
    earlierVersions(await storedCard()).flatMap(({ field, text }) => (field === 'userAbout' ? text : []))
  await field.pressSequentially('I play cello', { delay: 40 })
  await expect.poll(storedCard).toMatchObject({ userAbout: 'I play cello' })
  expect(await earlierTexts()).toEqual([])
  await field.evaluate((box) => box.setSelectionRange(7, 7))
  await editElsewhere({ userAbout: 'Hi. I play cello' })
  await expect.poll(() => field.inputValue()).toBe('Hi. I play cello')
  expect(await caret()).toBe(11)

  const ime = await tab.page.context().newCDPSession(tab.page)
  await ime.send('Input.imeSetComposition', { text: 'dati', selectionStart: 4, selectionEnd: 4 })
  await editElsewhere({ userAbout: 'Written elsewhere', title: 'Synced' })
  await expect.poll(() => tab.field('One line about them').inputValue()).toBe('Synced')
  expect([await field.inputValue(), await caret()]).toEqual(['Hi. I play daticello', 15])
  await ime.send('Input.insertText', { text: '大提琴' })
  await expect.poll(storedCard).toMatchObject({ userAbout: 'Hi. I play 大提琴cello' })
  expect(await caret()).toBe(14)
  expect(await earlierTexts()).toContain('Written elsewhere')
})

test('edits in two tabs and with the host down all arrive', async () => {
  const other = await Tab.open(browser, dsh, { context: tab.page.context() })
  await other.openFull('memories')
  await tab.go('memories')
  await remember(tab, 'One')
  await other.row('One').waitFor()

  await dsh.halt()
  await remember(other, 'Two')
  await tab.row('Two').waitFor()
  await tab.go('library')
  await tab.button('Add', tab.panel).click()
  await tab.field('Title', tab.dialog).fill('Three')
  await tab.button('Done').click()
  await tab.panel.getByText('2 edits saved in this browser').waitFor()
  await other.page.close()

  await dsh.boot()
  await expect.poll(memories).toEqual(['One', 'Two'])
  await expect.poll(() => dsh.records('library')).toMatchObject([{ title: 'Three' }])
  await tab.panel.getByText("can't be reached").waitFor({ state: 'detached' })
})

test('erasing takes the ticked holders along, out of the data folder and the browser', async () => {
  await dsh.add(
    { kind: 'message', id: 'said', card, text: 'Between us: zanzibar is my hideout.' },
    { kind: 'message', id: 'spared', card, text: 'Unrelated words.' },
    { kind: 'memory', card, text: 'The hideout is zanzibar.', sources: ['said', 'spared'] },
  )
  await tab.go('memories')
  await tab.choose(tab.button('More', tab.row('zanzibar')), 'Erase for good…')
  expect(await replica()).toContain('zanzibar')
  expect(dsh.filesHolding('zanzibar')).not.toEqual([])
  await tab.dialog.getByLabel('Unrelated words.').uncheck()
  await tab.button('Erase for good', tab.dialog).click()
  await expect.poll(() => dsh.filesHolding('zanzibar')).toEqual([])
  expect(await replica()).not.toContain('zanzibar')
  expect(await dsh.records('message')).toMatchObject([{ id: 'spared' }])
})

test("after the data folder is deleted, it asks before merging this browser's copy in", async () => {
  await dsh.halt()
  rmSync(dsh.dataDir, { recursive: true })
  await dsh.boot()
  await tab.button('Merge it in').waitFor()
  expect(await memories()).toEqual([])
  await tab.button('Merge it in').click()
  await expect.poll(memories).toEqual(['One', 'Two'])
})

test('erasing everything leaves no card, and a new one can be made', async () => {
  await tab.go('settings')
  await tab.button('Erase…').click()
  await tab.button('Erase for good', tab.dialog).click()
  await expect.poll(() => dsh.api('GET', 'cards')).toEqual([])
  await expect.poll(() => dsh.filesHolding('Unrelated words')).toEqual([])
  expect(await replica()).not.toContain('Unrelated words')
  await tab.go('memories')
  await tab.choose(tab.button('Create one'), 'New companion')
  await expect.poll(() => dsh.api('GET', 'cards')).toHaveLength(1)
})

test('a damaged store is named', async () => {
  await dsh.halt()
  for (const path of dsh.filesHolding('SQLite format 3')) writeFileSync(path, 'Not a database, just some words.')
  rmSync(join(dsh.dataDir, 'keepsake.db-wal'), { force: true })
  await dsh.boot()
  await tab.load()
  await expect.poll(() => tab.toggle.textContent()).toBe('Keepsake has a problem')
  await tab.toggle.click()
  await tab.page.getByRole('alert').getByText(dsh.dataDir).waitFor()
  await tab.openFull()
  await tab.panel.getByRole('alert').getByText(dsh.dataDir).first().waitFor()
})

test('a tab overtaken by a newer version asks to be reloaded, and then says why it cannot open', async () => {
  await tab.page.evaluate(
    async () =>
      void (await navigator.storageBuckets.open((await navigator.storageBuckets.keys())[0])).indexedDB.open(
        'keepsake',
        1000,
      ),
  )
  await tab.button('Reload', tab.panel).click()
  await tab.page.waitForLoadState()
  await tab.openFull()
  await tab.panel.getByRole('alert').getByText('out of date').waitFor()
})
