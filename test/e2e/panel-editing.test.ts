import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { create, edit } from '../../src/core/records/edit.ts'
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
  tab = await Tab.open(browser, dsh, { language: 'zh' })
  tab.page.on('dialog', (dialog) => dialog.accept())
})

beforeEach(() => reload('memories'))

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

const stored = async (kind, id) => (await dsh.records(kind)).find((record) => record.id === id)
const post = (...records) => dsh.api('POST', 'sync', { cursor: null, records })

async function reload(view) {
  await tab.load()
  await tab.openFull(view)
}

async function open(where, text) {
  await where.row(text).getByRole('button').first().click()
  return where.field('内容', where.dialog)
}

test('a change from another tab leaves the caret, the selection and a composition with their words', async () => {
  const body = Array.from({ length: 200 }, (_, day) => `第${day}天，照常练琴。`).join('')
  await dsh.add({ kind: 'memory', id: 'long', card, text: `开头${body}结尾` })
  const other = await Tab.open(browser, dsh, { language: 'zh', context: tab.page.context() })
  await other.openFull('memories')
  const [here, there] = [await open(tab, '照常练琴'), await open(other, '照常练琴')]
  const select = (words, length) =>
    here.evaluate(
      (box, [words, length]) => box.setSelectionRange(box.value.indexOf(words), box.value.indexOf(words) + length),
      [words, length],
    )
  const selected = () => here.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))
  async function change(text) {
    await there.fill(text)
    await expect.poll(() => here.inputValue()).toBe(text)
  }
  async function expectEverywhere(text) {
    await expect.poll(() => there.inputValue()).toBe(text)
    expect(await here.inputValue()).toBe(text)
  }

  await select('第90天', 0)
  await change(`新的起首${body}新的收束`)
  expect((await selected()).length).toBe(0)
  await tab.page.keyboard.insertText('晚安')
  const typed = body.replace('第90天', '晚安第90天')
  await expectEverywhere(`新的起首${typed}新的收束`)

  await select('第120天', 5)
  await change(`一${typed}二`)
  expect(await selected()).toBe('第120天')
  const inserted = typed.replace('第120天', '插入第120天')
  await change(`一${inserted}二`)
  expect(await selected()).toBe('第120天')

  await select('第150天', 0)
  const ime = await tab.page.context().newCDPSession(tab.page)
  await ime.send('Input.imeSetComposition', { text: 'zao', selectionStart: 3, selectionEnd: 3 })
  await there.fill(`三三三${inserted}四`)
  await tab.row('三三三').waitFor()
  await ime.send('Input.insertText', { text: '早' })
  await expectEverywhere(`三三三${inserted.replace('第150天', '早第150天')}四`)
  await tab.page.keyboard.insertText('安')
  await expectEverywhere(`三三三${inserted.replace('第150天', '早安第150天')}四`)

  await select('第1天', 3)
  await change('Something else altogether, which the next key must not replace.')
  expect(await selected()).toBe('')
  await other.page.close()
  await tab.escape()
})

test('what two offline browsers did to tags all holds, and the text that lost is shown', async () => {
  await dsh.add({ kind: 'memory', id: 'cat', card, text: '养了一只猫', tags: ['宠物', '旧标签'] })
  const other = await Tab.open(browser, dsh, { language: 'zh' })
  await other.openFull()
  for (const each of [tab, other]) {
    await each.go('memories')
    await (await open(each, '养了一只猫')).waitFor()
  }
  await dsh.halt()
  for (const [each, word, text] of [
    [tab, '橘猫', '养了一只猫，叫年糕'],
    [other, '家人', '养了一只猫，三岁了'],
  ]) {
    await each.field('内容', each.dialog).fill(text)
    if (each === tab) await each.button('去掉 旧标签').click()
    await each.field('标签', each.dialog).fill(word)
    await each.button('完成').click()
    await each.row(`#${word}`).waitFor()
  }
  await dsh.boot()
  await expect.poll(async () => (await stored('memory', 'cat')).text).toContain('三岁了')
  await expect.poll(async () => (await stored('memory', 'cat')).tags).toEqual(['宠物', '橘猫', '家人'])
  expect(JSON.stringify(await stored('memory', 'cat'))).not.toContain('旧标签')

  await other.button('有冲突', other.row('三岁了')).waitFor()
  await reload('memories')
  await tab.button('有冲突', tab.row('三岁了')).waitFor()
  await tab.screenshot('conflict-row')
  await tab.button('有冲突').click()
  await tab.dialog.getByRole('alert').getByText('叫年糕').waitFor()
  await tab.screenshot('conflict-dialog')
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.button('改用这一版').click()
  await other.row('叫年糕').waitFor()
  await expect.poll(() => other.button('有冲突').count()).toBe(0)
  await other.page.close()
  await tab.escape()
})

test.each([
  ['diary', 'diary'],
  ['entry', 'card'],
  ['card', 'card'],
])('a lost text of a %s is pointed out until the user keeps the other', async (kind, view) => {
  if (kind !== 'card') await dsh.add({ kind, id: kind, card })
  const [id, field] = kind === 'card' ? [card, 'userAbout'] : [kind, 'text']
  const held = await stored(kind, id)
  const copies = ['落选的', '留下的'].map((text, index) => edit(held, { [field]: text }, Date.now() + 1000 * index))
  await post(...copies)
  await tab.go(view)
  await tab.button('有冲突').waitFor()
  await tab.screenshot(`conflict-${kind}`)
  await tab.button('有冲突').click()
  await tab.button('保留现在的').click()
  await tab.dialog.getByRole('alert').waitFor({ state: 'detached' })
  await tab.dialog.getByText('落选的').waitFor()
  await tab.escape()
  await expect.poll(() => tab.button('有冲突').count()).toBe(0)
  expect((await stored(kind, id))[field]).toBe('留下的')
})

test('a draft stays with its card and box through a reload, and leaves storage when added or cleared', async () => {
  await post(create({ kind: 'card', id: 'second', name: '第二张' }))
  const box = tab.field('写下一件要记住的事')
  const storage = () => tab.page.evaluate(() => JSON.stringify([sessionStorage, localStorage]))
  async function switchTo(name) {
    await tab.choose(tab.panel.locator('[aria-haspopup="menu"]').first(), name)
    await tab.go('memories')
  }
  await tab.go('memories')
  await box.fill('写了一半')
  await switchTo('第二张')
  expect(await box.inputValue()).toBe('')
  await switchTo((await stored('card', card)).name)
  await tab.go('desk')
  await tab.field('随手记一笔').fill('另一个框')
  await tab.button('待办').click()
  expect(await tab.field('要做什么？').inputValue()).toBe('')

  await reload('desk')
  expect(await tab.field('随手记一笔').inputValue()).toBe('另一个框')
  await tab.field('随手记一笔').clear()
  await tab.go('memories')
  expect(await box.inputValue()).toBe('写了一半')
  await box.press('Enter')
  await tab.row('写了一半').waitFor()
  expect(await storage()).not.toMatch(/写了一半|另一个框/)
})

/** The second click comes once the first has moved the rows, as a person's does. */
async function doubleClick(target, hasMoved) {
  await target.click()
  await hasMoved()
  await tab.page.mouse.down({ clickCount: 2 })
  await tab.page.mouse.up({ clickCount: 2 })
}

test('a double click acts on one row, and one undo covers a run of clicks', async () => {
  await dsh.add(...[1, 2, 3, 4].map((n) => ({ kind: 'memory', card, text: `连点${n}`, at: `209${9 - n}-01-01` })))
  await tab.go('memories')
  const gone = (text) => () => tab.row(text).waitFor({ state: 'detached' })
  await doubleClick(tab.button('忘掉', tab.row('连点1')), gone('连点1'))
  await tab.button('忘掉', tab.row('连点3')).click()
  await gone('连点3')()
  expect(await tab.row('连点').count()).toBe(2)
  await tab.page.getByText('已忘掉 2 条').waitFor()
  await tab.button('撤销').click()
  await expect.poll(() => tab.row('连点').count()).toBe(4)

  await tab.button('忘掉', tab.row('连点4')).click()
  await tab.page.getByRole('status').getByText('已忘掉', { exact: true }).waitFor()
})

test('a double click ticks one task and removes one tag', async () => {
  await dsh.add(...[1, 2, 3].map((n) => ({ kind: 'note', card, text: `便签${n}`, at: `209${9 - n}-01-01` })), {
    kind: 'memory',
    id: 'tagged',
    card,
    text: '三个标签',
    tags: ['甲', '乙', '丙'],
  })
  await open(tab, '三个标签')
  await doubleClick(tab.button('去掉 甲'), () => tab.button('去掉 甲').waitFor({ state: 'detached' }))
  await tab.button('去掉 丙').click()
  await expect.poll(async () => (await stored('memory', 'tagged')).tags).toEqual(['乙'])
  await tab.escape()

  await tab.go('desk')
  const order = async () => (await tab.row('便签').allTextContents()).map((text) => text[2]).join('')
  await doubleClick(tab.row('便签1').getByRole('checkbox'), () => expect.poll(order).toBe('231'))
  await tab.row('便签3').getByRole('checkbox').click()
  await expect.poll(order).toBe('213')
})
