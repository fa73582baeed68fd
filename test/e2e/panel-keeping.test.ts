// Keeping, forgetting and erasing, as the user clicks through them.
import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { PageTab } from '../support/page.ts'
import { addCard, memory } from '../support/records.ts'
import { problemsOf } from '../support/reflection.ts'
import { change, erase, liveTexts } from '../support/transfer.ts'

let dsh
let browser
let card
let page

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
  page = await PageTab.open(browser, dsh)
})
afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

const add = (...drafts) => dsh.add(drafts.map((draft) => ({ card, ...draft })))
const eraseRow = (text) => page.choose(page.row(text).first().getByRole('button', { name: /^More/ }), 'Erase for good…')

test('the chat says that a turn was not kept, and one click keeps it', async () => {
  const tab = await Tab.open(browser, dsh)
  await tab.toggle.click()
  await tab.button('No, thanks').click()
  await tab.send('我今天面试了')
  await tab.send('刚刚那个别记')
  const line = tab.page.locator('[data-keepsake="unkept"]')
  await line.getByText('This turn and the one before were not kept.').waitFor()
  await tab.screenshot('unkept')
  expect(await liveTexts(dsh, card, 'message')).not.toContain('我今天面试了')
  await tab.button('Keep it after all').click()
  await line.waitFor({ state: 'detached' })
  expect(await liveTexts(dsh, card, 'message')).toContain('我今天面试了')
  await tab.page.context().close()
})

test('incognito switches a conversation on, and follows it to another workspace before the first message', async () => {
  const other = join(dsh.scratch, 'elsewhere')
  mkdirSync(other)
  await dsh.rpc('workspace.create', { path: other })
  const tab = await Tab.open(browser, dsh)
  await tab.newConversation()
  await tab.toggle.click({ button: 'right' })
  await tab.screenshot('incognito-menu')
  await tab.page.getByRole('menu').getByText('Incognito', { exact: true }).click()
  await tab.toggle.getByText('Incognito').waitFor()

  const picker = tab.button('Choose workspace')
  const next = (await picker.innerText()).includes('elsewhere') ? 'workspace' : 'elsewhere'
  await picker.click()
  await tab.page.getByRole('menu').getByText(next, { exact: true }).click()
  await picker.getByText(next).waitFor()
  await tab.toggle.getByText('Incognito').waitFor()
  expect((await tab.send('I keep a quokka')).system).toContain('Nian')
  await dsh.api('GET', 'health')
  expect(dsh.filesHolding('quokka')).toEqual([])
  await tab.page.context().close()
})

test('a forgotten memory takes its diary entry off Home and out of graph.html', async () => {
  await add(
    { kind: 'message', id: 'told', text: 'A wombat bit me' },
    memory('Lin was bitten', { id: 'bitten', sources: ['told'] }),
    memory('Lin likes figs'),
    { kind: 'diary', text: 'The wombat was not sorry.', sources: ['told'] },
  )
  const home = await page.go('home')
  await home.getByText('The wombat').waitFor()
  await change(dsh, 'bitten', { deleted: new Date().toISOString() })
  await home.getByText('The wombat').waitFor({ state: 'detached' })
  await page.go('stars')
  const [download] = await Promise.all([
    page.page.waitForEvent('download'),
    page.panel.getByRole('button', { name: /graph\.html/ }).click(),
  ])
  const saved = readFileSync(await download.path(), 'utf8')
  expect([saved.includes('likes figs'), saved.includes('wombat')]).toEqual([true, false])
})

test('a person is forgotten from their page, and undo brings everything back', async () => {
  await add(memory('陈屿是前男友', { entities: ['陈屿'] }), { kind: 'message', text: '陈屿又打电话来了' })
  const found = () => expect.poll(async () => (await dsh.search(card, '陈屿')).length)
  await page.go('entities')
  await page.panel.getByTitle('陈屿').click()
  await page.button('Forget everything about 陈屿').click()
  await found().toBe(0)
  await page.screenshot('forget-person')
  await page.button('Undo').click()
  await found().toBe(2)
})

test("erasing ticks only copies, and reaches another record's earlier version", async () => {
  await add(
    memory('喜欢吃香菜'),
    { kind: 'message', text: '我喜欢吃香菜' },
    { kind: 'library', text: '妈妈不喜欢吃香菜' },
    { kind: 'note', id: 'edited', text: '喜欢吃香菜。' },
  )
  await change(dsh, 'edited', { text: '买葱' })
  await page.go('desk')
  await page.row('买葱').waitFor()
  await page.go('memories')
  await eraseRow('喜欢吃香菜')
  const isTicked = (label) => page.dialog.getByLabel(label).isChecked()
  expect([await isTicked('我喜欢吃香菜'), await isTicked('earlier version'), await isTicked('妈妈')]).toEqual([
    true,
    true,
    false,
  ])
  await page.screenshot('erase-plan')
  await page.button('Erase for good', page.dialog).click()
  await page.page.getByText('Erased', { exact: true }).waitFor()
  const holding = (await dsh.records()).filter((record) => JSON.stringify(record).includes('香菜'))
  expect([holding.map(({ text }) => text), await liveTexts(dsh, card, 'note')]).toEqual([
    ['妈妈不喜欢吃香菜'],
    ['买葱'],
  ])
})

test.runIf(process.platform === 'linux')(
  "on a nearly full disk an erasure says that it isn't done, and is finished once there is room",
  async () => {
    const filler = Array.from({ length: 30 }, () => ({ kind: 'library', text: 'filler '.repeat(20_000) }))
    await add(...filler, memory('Lin hid an axolotl'), memory('Empties the log', { id: 'first' }))
    await erase(dsh, 'first')
    await page.go('memories')
    await eraseRow('axolotl')
    const limitFiles = (size) => execFileSync('prlimit', [`--pid=${dsh.process.child.pid}`, `--fsize=${size}:`])
    limitFiles(Math.floor(statSync(join(dsh.dataDir, 'keepsake.db')).size / 2))
    await page.button('Erase for good', page.dialog).click()
    await page.page.getByText('Not fully erased yet').waitFor()
    await page.shows("still in the store's file")
    limitFiles('unlimited')
    await expect.poll(() => dsh.filesHolding('axolotl')).toEqual([])
  },
)

test.each([
  ['GBK', Buffer.from('cedcd6dbd6dcc8fdc1b7c7d9a1a3', 'hex')],
  ['UTF-16', Buffer.from('\ufeff晚舟周三练琴', 'utf16le')],
])('a notes.md in %s is named, not sent, and not overwritten', async (_, bytes) => {
  const owner = await addCard(dsh, { name: 'Yun' })
  const route = `cards/${owner}/vault`
  const path = join((await dsh.api('GET', route)).folder, 'notes.md')
  writeFileSync(path, bytes)
  const chat = await dsh.open(owner)
  expect((await dsh.say(chat, 'Hi')).system).not.toMatch(/own notes|\ufffd/)
  expect(await problemsOf(dsh)).toContainEqual(expect.stringContaining(`${path} is not UTF-8`))
  const base = new TextDecoder().decode(bytes)
  await expect(dsh.api('PUT', route, { file: 'notes', text: 'New', base })).rejects.toThrow('not UTF-8')
  expect(readFileSync(path)).toEqual(bytes)
  writeFileSync(path, '晚舟周三练琴')
  expect((await dsh.say(chat, 'Again')).system).toContain('晚舟周三练琴')
  expect((await problemsOf(dsh)).join()).not.toContain('UTF-8')
})

test("erasing a card offers the user's own files too", async () => {
  const owner = await addCard(dsh, { name: 'Pia' })
  await dsh.api('PUT', `cards/${owner}/vault`, { file: 'persona', text: 'Pia hums to okapis', base: '' })
  await dsh.api('PUT', `cards/${owner}/file?name=list.txt`, 'okapis: 2')
  await dsh.api('POST', 'backups')
  await page.go('card')
  await page.choose(page.panel.getByRole('button', { name: /^Change card/ }), 'Pia')
  await page.choose(page.button('More actions'), 'Erase for good…')
  await page.dialog.getByLabel('persona.md, files/list.txt').check()
  await page.button('Erase for good', page.dialog).click()
  await expect.poll(() => dsh.filesHolding('okapis')).toEqual([])
})
