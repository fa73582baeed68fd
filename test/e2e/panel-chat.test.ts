import { gzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, test } from 'vitest'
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
  await dsh.add({ kind: 'card', id: 'mo', name: 'Mo', greeting: '<b>{{user}}</b> {{.Name}} 🐈' })
  tab = await Tab.open(browser, dsh)
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

const shows = (text) => expect.poll(() => tab.toggle.textContent()).toBe(text)
const ours = (name) => tab.page.locator(`[data-keepsake="${name}"]`)
async function shownConversation() {
  const asked = tab.page.waitForRequest(/conversations\/[^/]+$/)
  await tab.page.evaluate(() => dispatchEvent(new Event('focus')))
  return (await asked).url().split('/').at(-1)
}
const item = (name) => tab.page.getByRole('menu').getByText(name, { exact: true })

test("DSH's page loads under 30 kB of our script, and no worker, before a view is opened", async () => {
  await tab.newConversation()
  const loaded = await tab.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name))
  const scripts = loaded.filter((url) => /keepsake\/.*\.js/.test(url))
  const sizes = await Promise.all(scripts.map(async (url) => gzipSync(await (await fetch(url)).bytes()).length))
  expect(scripts.join()).toMatch(/toggle/)
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(30_000)
  expect(tab.page.workers()).toEqual([])
})

test('switched on and told something, it remembers in a new conversation', async () => {
  await shows('Nian Off')
  await tab.toggle.click()
  await shows('Nian On')
  expect(await ours('greeting').textContent()).toBe('There you are. How has your day been?')
  expect(await ours('offer').textContent()).toContain('40 short calls')
  expect(dsh.model.requests).toEqual([])
  await tab.button('No, thanks').click()
  await ours('offer').waitFor({ state: 'detached' })

  const remember = { calls: [['persona_memory', { action: 'remember', text: 'Their cat is called Tofu.' }]] }
  const first = await tab.send('My cat is called Tofu.', remember, 'Noted.')
  expect(first.system).toContain('you are Nian')
  expect(first.text).toContain('How has your day been?')
  expect(await ours('greeting').count()).toBe(0)

  await tab.newConversation()
  await shows('Nian Off')
  await tab.toggle.click()
  await shows('Nian On')
  expect((await tab.send('Do you know my pet?')).text).toContain('Their cat is called Tofu.')
})

test('the Memory tab shows what was recalled and learned, with pin and forget', async () => {
  await dsh.add({ kind: 'memory', id: 'cello', card, text: 'They play the cello in a quartet.' })
  const remember = { calls: [['persona_memory', { action: 'remember', text: 'The concert is in May.' }]] }
  await tab.send('How is my cello quartet doing?', remember, 'Well.')
  await tab.page.getByRole('tab', { name: 'Memory' }).click()
  const recalled = tab.row('They play the cello', ours('memory-tab'))
  await recalled.getByText('matched "cello').waitFor()
  await tab.row('The concert is in May.', ours('memory-tab')).first().waitFor()
  expect(await ours('memory-tab').textContent()).toMatch(/Turn 2.*about \d+ tokens.*Turn 1/)
  await tab.button('Pin, so it never fades', recalled).click()
  await tab.button('Forget', recalled).click()
  await expect
    .poll(async () => (await dsh.records('memory')).find(({ id }) => id === 'cello'))
    .toMatchObject({ pinned: true, deleted: expect.any(String) })
  await tab.page.getByRole('tab').first().click()
})

test('the toggle follows the tool, the command and "turn all off"', async () => {
  await tab.send('Stop the persona, please.', { calls: [['persona', { action: 'off' }]] }, 'Done.')
  await shows('Nian Off')
  await dsh.command(await shownConversation(), '/persona Mo')
  await shows('Mo On')
  await tab.openSettings()
  await tab.button('Change card: Mo').waitFor()
  await tab.panel.getByText('On in 2 conversations').waitFor()
  await tab.button('Turn all off').click()
  await tab.panel.getByText('On in 0 conversations').waitFor()
  await tab.escape()
  await shows('Mo Off')
})

test('the menu opens by right click, long press and keyboard', async () => {
  await tab.newConversation()
  await tab.toggle.click({ button: 'right' })
  await item('Mo').click()
  await shows('Mo On')
  expect(await ours('greeting').textContent()).toBe('<b>you</b> {{.Name}} 🐈')

  await tab.toggle.hover()
  await tab.page.mouse.down()
  await item('Incognito').waitFor()
  await tab.page.mouse.up()
  await item('Incognito').click()
  await shows('Mo On · Incognito')

  await tab.toggle.press('ArrowDown')
  await item('Off').waitFor()
  await tab.page.keyboard.press('Home')
  await tab.page.keyboard.press('Enter')
  await shows('Mo Off')
  await tab.page.keyboard.press('Space')
  await shows('Mo On · Incognito')
  await tab.send('Hello.')
})

test('a default card switches new conversations on', async () => {
  await tab.openSettings('settings')
  await tab.field('workspace').selectOption('Nian')
  await expect.poll(async () => Object.values((await dsh.records('settings'))[0]?.workspaceCards ?? {})).toEqual([card])
  await tab.escape()
  await tab.newConversation()
  await shows('Nian On')
})

test('a sent sticker shows once, also after a restart on another port', async () => {
  await tab.openFull('stickers')
  await tab.pick(tab.button('Add', tab.panel), await tab.picture('{{wave}}.png', '👋'))
  await expect
    .poll(async () => (await dsh.fetch('GET', `pictures/${(await dsh.records('sticker'))[0]?.picture}`)).ok)
    .toBe(true)
  await tab.escape()
  const calls = [
    ['persona_sticker', { action: 'list' }],
    ['persona_sticker', { action: 'send', query: '{{wave}}' }],
  ]
  dsh.model.script.title = () => 'Waving'
  await tab.send('Wave at me.', { calls }, 'Hi.')
  const widths = () => ours('sticker').evaluateAll((images) => images.map((image) => image.naturalWidth))
  await expect.poll(widths).toEqual([160])
  await tab.page.getByText('Looked through the stickers').waitFor()
  await tab.page.getByText('Waving').first().waitFor()

  await dsh.halt()
  await tab.toggle.click()
  await tab.page.getByRole('alert').getByText("DSH can't be reached").waitFor()
  expect(await tab.toggle.textContent()).toBe('Nian On')

  await dsh.boot(0)
  await tab.load()
  await tab.page.getByText('Waving').first().click()
  await expect.poll(widths).toEqual([160])
  await shows('Nian On')
})

test("a newer DSH's turn tail shows the stickers of its own turn", async () => {
  const conversation = await shownConversation()
  // As text, since the test runner rewrites `import()` in functions.
  await tab.page.evaluate(`import('/keepsake/embed.js').then(({ draw }) => {
    for (const turn of [1, 2]) {
      const box = document.body.appendChild(Object.assign(document.createElement('div'), { id: 'tail' + turn }))
      draw(box, 'stickerTail', { conversation: '${conversation}', turn })
    }
  })`)
  await tab.page.locator('#tail1 img').waitFor({ state: 'attached' })
  expect(await tab.page.locator('#tail2 img').count()).toBe(0)
})

test('unloading the plugin ends its worker and removes its layers', async () => {
  await tab.openFull('memories')
  await tab.button('More actions').click()
  expect(tab.page.workers()).toHaveLength(1)
  await tab.page.evaluate(`import('/keepsake/embed.js').then(({ release }) => release())`)
  await expect.poll(() => tab.page.workers()).toEqual([])
  expect(await tab.page.locator('body > .keepsake, [role="menu"]').count()).toBe(0)
})
