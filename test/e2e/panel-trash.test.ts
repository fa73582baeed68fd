import { afterAll, beforeAll, expect, test } from 'vitest'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { PageTab } from '../support/page.ts'

const deleted = '2026-01-01T00:00:00Z'

let dsh
let browser
let tab
let card

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
  await dsh.add({ kind: 'memory', card, text: 'Still remembered.' })
  tab = await PageTab.open(browser, dsh)
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

const texts = (kind) => expect.poll(async () => (await dsh.records(kind)).map(({ text }) => text))

test.for([
  { word: 'zanzibar', ticked: true, left: [] },
  { word: 'timbuktu', ticked: false, left: ['I hide in timbuktu.'] },
])('emptying the trash takes the words behind it only if ticked: $ticked', async ({ word, ticked, left }) => {
  await dsh.add(
    { kind: 'card', id: `old-${word}`, name: 'Old', deleted },
    { kind: 'memory', card: `old-${word}`, text: 'Of the old card.' },
    { kind: 'message', id: word, card, text: `I hide in ${word}.` },
    { kind: 'memory', card, text: `The hideout is ${word}.`, sources: [word], deleted },
  )
  await tab.go('trash')
  await tab.row(word).waitFor()
  await tab.button('Empty the trash…').click()
  await tab.dialog.getByLabel('I hide in').setChecked(ticked)
  await tab.screenshot('empty-trash')
  await tab.button('Erase for good', tab.dialog).click()
  await tab.shows('Nothing deleted')
  await texts('memory').toEqual(['Still remembered.'])
  await texts('message').toEqual(left)
  expect(await dsh.search(card, word)).toEqual([])
  await expect.poll(() => dsh.filesHolding(`hideout is ${word}`)).toEqual([])
  expect(await dsh.records('card')).toMatchObject([{ id: card }])
})

test('erasing one card from its menu leaves the others', async () => {
  await dsh.add({ kind: 'card', id: 'mo', name: 'Mo' }, { kind: 'diary', card: 'mo', text: 'Only Mo knew.' })
  await tab.go('card')
  await tab.choose(tab.panel.getByRole('button', { name: /^Change card/ }), 'Mo')
  await tab.choose(tab.button('More actions'), 'Erase for good…')
  await tab.button('Erase for good', tab.dialog).click()
  await expect.poll(() => dsh.filesHolding('Only Mo knew')).toEqual([])
  await tab.button('Change card: Nian').waitFor()
  await texts('memory').toEqual(['Still remembered.'])
})

test('Restore brings back a replaced memory, and the words behind a forgotten one come back with it', async () => {
  await dsh.add(
    { kind: 'message', id: 'said', card, text: 'I moved to Xiamen.' },
    { kind: 'memory', id: 'old', card, text: 'Lives in Suzhou.' },
    { kind: 'memory', card, text: 'Home is by the sea.', supersedes: ['old'], sources: ['said'], deleted },
  )
  await tab.go('search')
  await tab.row('I moved').getByText('No longer recalled').waitFor()
  expect(await tab.button('Restore', tab.row('I moved')).count()).toBe(0)
  await tab.row('Suzhou').getByText('No longer recalled').waitFor()
  await tab.go('trash')
  await tab.button('Restore', tab.row('by the sea')).click()
  await tab.go('search')
  await tab.button('Restore', tab.row('Suzhou')).click()
  await tab.button('Forget', tab.row('Suzhou')).waitFor()
  expect(
    await tab
      .row('I moved')
      .getByText(/No longer recalled|Superseded/)
      .count(),
  ).toBe(0)
})
