import { afterAll, beforeAll, expect, test } from 'vitest'
import { DAY, iso } from '../../src/core/time.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

const ODD = '{{getvar::mood}} <img src=x onerror=alert(1)> 👩‍👩‍👧'

let dsh
let browser
let tab
let card

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
  tab = await Tab.open(browser, dsh)
  await tab.openSettings()
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

const live = async (kind, owner = card) =>
  (await dsh.records(kind)).filter((record) => !record.deleted && record.card === owner)
const stored = (kind, owner) => expect.poll(() => live(kind, owner))
const rows = () => expect.poll(() => tab.panel.locator('[data-record]').allTextContents())
const holding = (...texts) => texts.map((text) => expect.stringContaining(text))
const more = (within) => tab.button('More', within)
const picker = () => tab.panel.getByRole('button', { name: /^Change card/ })

async function enter(field, text) {
  await field.fill(text)
  await field.press('Enter')
}

test('a card is edited in place, and its preview is what the model gets', async () => {
  const view = await tab.go('card')
  await tab.field('Name').fill(ODD)
  await tab.field('What it calls you').fill('Captain')
  await tab.button('Keep this and write another').click()
  await tab.button('Use this one').waitFor()
  await tab.field('Greeting').fill('Ahoy.')
  await stored('card').toMatchObject([{ name: ODD, greeting: 'Ahoy.' }])
  await tab.button('Use this one').click()
  await stored('card').toMatchObject([{ greeting: expect.stringContaining('There you are'), greetings: ['Ahoy.'] }])

  await tab.button('Add an entry').click()
  const entries = view.locator('[data-kind="entry"] > li')
  await entries.nth(2).waitFor()
  await tab.page.keyboard.type('Secret')
  await tab.field('Entry text').last().fill('Afraid of geese.')
  const titles = () => expect.poll(() => tab.field('Entry title').evaluateAll((all) => all.map(({ value }) => value)))
  await tab.choose(more(entries.last()), 'Move up')
  await titles().toEqual(['Personality', 'Secret', 'Way of speaking'])
  await entries.nth(1).getByTitle('Drag to reorder').dragTo(entries.first())
  await titles().toEqual(['Secret', 'Personality', 'Way of speaking'])

  await view.getByRole('slider', { name: 'Teasing' }).press('End')
  await view.getByText('Roast without mercy').waitFor()
  await tab.choose(more(tab.row('Join in on a joke')), 'Delete')
  await tab.pick(tab.button('Change the avatar'), await tab.picture('me.png', '🦊'))
  await stored('card').toMatchObject([{ picture: expect.any(String) }])

  await tab.button('Preview').click()
  const preview = await tab.dialog.locator('pre').textContent()
  expect(preview).toMatch(/## Secret\nAfraid of geese\.\n\n## Personality.*Roast without mercy.*Captain/s)
  expect(preview).not.toContain('Memes')
  expect(await tab.dialog.textContent()).toMatch(/About \d+ tokens/)
  expect((await dsh.say(await dsh.open(card), 'Hello')).system).toContain(preview)
  await tab.escape()
  await tab.dialog.waitFor({ state: 'detached' })
  expect(await tab.panel.isVisible()).toBe(true)
  await tab.field('Name').fill('Nian')
})

test('a tip opens on focus, and a refused text stays with its reason', async () => {
  await tab.button('Explain', tab.panel).first().focus()
  expect(await tab.page.getByRole('tooltip').textContent()).toContain('blank conversation')
  await tab.field('Your nickname for it').fill('x'.repeat(2001))
  expect(await tab.panel.getByRole('alert').textContent()).toBe('Not saved: nickname is over the limit of 2000')
  expect(await tab.field('Your nickname for it').inputValue()).toHaveLength(2001)
  await tab.field('Your nickname for it').fill('Nini')
  await stored('card').toMatchObject([{ name: 'Nian', nickname: 'Nini' }])
})

test('memories are added, edited, found, forgotten, restored and cleared', async () => {
  await dsh.add({ kind: 'memory', card, text: 'Noodles for lunch.', importance: 1, at: iso(Date.now() - 90 * DAY) })
  await tab.go('memories')
  for (const text of [ODD, 'Lin lives in Suzhou.', 'lin lives in suzhou']) {
    await enter(tab.field('Write something to remember'), text)
    await tab.row(text).waitFor()
  }
  await tab.page.getByText('Already remembered').waitFor()
  await tab.page.getByText('Already remembered').waitFor({ state: 'detached' })
  await rows().toEqual(holding('Suzhou', ODD))

  await tab.row('Suzhou').getByRole('button').first().click()
  await tab.field('Text', tab.dialog).fill('Lin lives in Xiamen.')
  await enter(tab.field('Tags', tab.dialog), 'home，places')
  await tab.field('Importance', tab.dialog).selectOption('Vital')
  await tab.field('Date', tab.dialog).fill('2030-05-01')
  await tab.button('Restore this version').click()
  await expect.poll(() => tab.field('Text', tab.dialog).inputValue()).toBe('Lin lives in Suzhou.')
  await tab.button('Done').click()
  await stored('memory').toContainEqual(
    expect.objectContaining({
      text: 'Lin lives in Suzhou.',
      tags: ['home', 'places'],
      importance: 5,
      due: '2030-05-01',
    }),
  )

  await tab.panel.getByRole('searchbox').fill('suzh')
  await rows().toEqual(holding('Suzhou'))
  await tab.panel.getByRole('searchbox').fill('')
  await tab.button('Forget', tab.row('Suzhou')).click()
  await tab.button('Faded').click()
  await rows().toEqual(holding('Forgotten', 'Faded'))
  await tab.button('Restore', tab.row('Noodles')).click()
  await tab.button('Remembered').click()
  await rows().toEqual(holding(ODD, 'Noodles'))

  await tab.choose(tab.button('More actions'), "Clear this card's memories")
  await stored('memory').toEqual([])
  await tab.button('Undo').click()
  await rows().toEqual(holding(ODD, 'Noodles'))
})

test('the diary shows Markdown safely, and filters by day', async () => {
  await dsh.add({ kind: 'diary', card, day: '2020-02-29', text: 'Leap day.' })
  const view = await tab.go('diary')
  await tab.button('Write').click()
  await tab.button('Done').click()
  await tab.button('Write').click()
  const text = `**bold** [bad](javascript:alert(1)) ![pic](${dsh.url}/pic.png)\n\n${ODD}`
  await tab.field('Text', tab.dialog).fill(text)
  await tab.escape()
  await stored('diary').toMatchObject([{ text: 'Leap day.' }, { text }])
  await rows().toEqual(holding(ODD, 'Leap day.'))
  expect(await view.locator('strong').textContent()).toBe('bold')
  expect(await view.locator('img').count()).toBe(0)
  expect(await view.getByRole('link').allTextContents()).toEqual(['pic'])
  await view.getByRole('heading', { name: 'February 2020' }).waitFor()
  await tab.button('Calendar', view).click()
  await view.locator('[aria-current="date"]').click()
  await rows().toEqual(holding(ODD))
})

test('library items take trigger keys, can be switched off, and filter by type', async () => {
  await dsh.add({ kind: 'library', card, type: 'meme', text: 'Liquid cat.' })
  await tab.go('library')
  await tab.button('Add', tab.panel).click()
  await tab.field('Title', tab.dialog).fill('Clock tower')
  await enter(tab.field('Trigger keys', tab.dialog), '/to{1,2}wer/')
  await tab.field('Switched off', tab.dialog).click()
  await tab.button('Done').click()
  await stored('library').toMatchObject([
    {},
    { title: 'Clock tower', keys: ['/to{1,2}wer/'], lore: { disabled: true } },
  ])
  await tab.button('Filter').click()
  await tab.field('Type').selectOption('In-joke')
  await rows().toEqual(holding('Liquid cat.'))
})

test('stickers come by picker, drop and paste, and a bad one is refused by name', async () => {
  const view = await tab.go('stickers')
  const good = await tab.picture('good.png', '😸')
  const svg = { name: 'drawing.png', mimeType: 'image/png', buffer: Buffer.from('<svg width="1" height="1"/>') }
  const huge = { ...good, name: 'huge.png', buffer: Buffer.concat([good.buffer, Buffer.alloc(2 ** 21)]) }
  await tab.pick(tab.button('Add', view), [svg, good, huge])
  expect(await view.getByRole('alert').textContent()).toMatch(/drawing.png is not a PNG.*huge.png is over 2 MB/)
  for (const [type, emoji] of Object.entries({ drop: '🌙', paste: '🍉' })) {
    const bytes = [...(await tab.picture('', emoji)).buffer]
    await view.getByRole('searchbox').evaluate(
      (target, [type, bytes]) => {
        const data = new DataTransfer()
        data.items.add(new File([new Uint8Array(bytes)], `${type}.png`))
        const Event = type === 'drop' ? DragEvent : ClipboardEvent
        target.dispatchEvent(new Event(type, { bubbles: true, dataTransfer: data, clipboardData: data }))
      },
      [type, bytes],
    )
    await tab.row(type).locator('img').waitFor()
  }
  await stored('sticker').toHaveLength(3)
})

test('the desk sorts the inbox into memories, ticks tasks and shares files', async () => {
  const view = await tab.go('desk')
  await enter(tab.field('Jot something down'), 'Wants to learn diving.')
  await tab.button('Make it a memory').click()
  await stored('memory').toContainEqual(expect.objectContaining({ text: 'Wants to learn diving.' }))
  await tab.button('Tasks').click()
  await enter(tab.field('What needs doing?'), 'Buy rosin.')
  await tab.row('Buy rosin.').getByRole('checkbox').click()
  await stored('note').toMatchObject([
    { type: 'inbox', done: true },
    { type: 'task', done: true },
  ])

  await tab.button('Shared files').click()
  await tab.pick(tab.button('Add', view), {
    name: '信 & #1.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from('Dear Nian'),
  })
  const link = await view.getByRole('link').getAttribute('href')
  expect(await (await fetch(dsh.url + link)).text()).toBe('Dear Nian')
  await tab.button('Delete', view).click()
  await tab.button('Delete', tab.dialog).click()
  await view.getByText('No shared files yet').waitFor()
})

test('search finds every kind, and a long list draws only what is in sight', async () => {
  const at = (n) => iso(Date.UTC(2019, 0, 1) - n * 60_000)
  await dsh.add(Array.from({ length: 1500 }, (_, n) => ({ kind: 'message', card, text: `Line ${n}.`, at: at(n) })))
  await dsh.add({ kind: 'message', card, text: 'I went diving once.' })
  const view = await tab.go('search')
  await tab.row('I went diving once.').waitFor()
  await expect
    .poll(async () => {
      await view.getByRole('region').evaluate((list) => list.scrollTo(0, list.scrollHeight))
      return tab.row('Line 1499.').count()
    })
    .toBe(1)
  expect(await view.locator('[data-record]').count()).toBeLessThan(40)
  await view.getByRole('searchbox').fill('diving')
  await rows().toHaveLength(3)

  await tab.button('Open full size').click()
  await tab.page.locator('[data-keepsake="full"] [data-record]').first().waitFor()
  expect(await view.getByRole('region').evaluate((list) => list.clientHeight < innerHeight)).toBe(true)
  await tab.button('Back to the chat').click()
  await tab.openSettings()
})

test('settings apply at once, and a number out of range is refused', async () => {
  const view = await tab.go('settings')
  await enter(tab.field('Most memories recalled per turn'), '99')
  expect(await view.getByRole('alert').textContent()).toContain('from 1 to 50')
  await enter(tab.field('Most memories recalled per turn'), '3')
  await enter(tab.field('Faded below this clarity (%)'), '25')
  await tab.field('Tools for the character').click()
  await stored('settings', '').toMatchObject([{ recallCount: 3, fadeThreshold: 0.25, tools: false }])
  expect((await dsh.say(await dsh.open(card), 'Hello')).toolNames).not.toContain('persona_memory')
  await enter(tab.field('Repository'), dsh.model.url)
  await tab.button('Check for updates').click()
  await view.getByText("can't be read (HTTP 404)").waitFor()
})

test('cards are duplicated, created, deleted and restored', async () => {
  await tab.go('card')
  await tab.choose(tab.button('More actions'), 'Duplicate')
  await expect.poll(() => picker().textContent()).toBe('Nian (copy)')
  await expect.poll(() => dsh.api('GET', 'cards')).toHaveLength(2)
  const [, copy] = await dsh.api('GET', 'cards')
  expect([(await live('entry', copy.id)).length, await live('memory', copy.id)]).toEqual([3, []])

  await tab.choose(picker(), 'New work notes')
  await expect
    .poll(() => dsh.records('card'))
    .toContainEqual(expect.objectContaining({ name: 'Work notes', voice: false }))
  await tab.choose(tab.button('More actions'), 'Delete')
  await expect.poll(() => dsh.api('GET', 'cards')).toHaveLength(2)
  await tab.go('trash')
  await tab.button('Restore', tab.row('Work notes')).click()
  await expect.poll(() => dsh.api('GET', 'cards')).toHaveLength(3)
})
