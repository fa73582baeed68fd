import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { corpus } from '../../bench/corpus.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { copySample } from '../support/samples.ts'
import { archive, change, liveTexts, recordIn } from '../support/transfer.ts'
import { bytesOf, CLOCKMAKER, sampleFile } from '../unit/formats/support.ts'

let dsh
let browser
let tab
let view
beforeAll(async () => {
  const prepare = async ({ home }) => copySample('persona-memory/newest', join(home, 'persona-memory'))
  ;[dsh, browser] = await Promise.all([
    Dsh.start({ language: 'zh', env: { DSH_PERSONA_MEMORY_DIR: '' }, prepare }),
    launchChromium(),
  ])
  tab = await Tab.open(browser, dsh, { language: 'zh' })
  await tab.openFull()
})
beforeEach(async () => {
  view = await tab.go('transfer')
})
afterAll(() => Promise.all([browser.close(), dsh.stop()]))

const cardNames = async () => (await dsh.api('GET', 'cards')).map((card) => card.name)
const row = (kind) => tab.dialog.getByRole('row').filter({ hasText: kind }).getByRole('cell').allTextContents()
const file = (name, value) => ({ name, mimeType: 'application/octet-stream', buffer: bytesOf(value) })

async function pick(files, item = '选择文件') {
  const [chooser] = await Promise.all([
    tab.page.waitForEvent('filechooser'),
    tab.choose(tab.button('导入', view), item),
  ])
  await chooser.setFiles(files)
}

async function agree(action, news = '已导入') {
  await tab.button(action, tab.dialog).click()
  await tab.page.getByRole('status').filter({ hasText: news }).waitFor()
}

/** As from the desktop: the browser is told the paths, and makes the entries itself. */
async function drop(...files) {
  const { x, y } = await view.getByText('拖到这里').boundingBox()
  const session = await tab.page.context().newCDPSession(tab.page)
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: x + 5,
      y: y + 5,
      data: { items: [], files, dragOperationsMask: 1 },
    })
  }
}

async function downloaded(click) {
  const [download] = await Promise.all([tab.page.waitForEvent('download'), click()])
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) }
}

test("another plugin's data is offered, previewed, imported and undone", async () => {
  await tab.go('memories')
  await tab.screenshot('import-offer')
  await tab.button('看一看').click()
  await expect.poll(() => row('记忆')).toEqual(['8', '–', '–', '3'])
  expect(await cardNames()).toEqual(['念念'])
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.screenshot('import-preview')
  await tab.dialog.getByRole('checkbox', { name: /对所有人物卡生效.*清晰度低于多少算淡忘（%）：10 → 5/ }).uncheck()
  await agree('导入')
  expect((await recordIn(dsh, 'settings'))?.fadeThreshold).toBeUndefined()
  expect(await cardNames()).toEqual(expect.arrayContaining(['阿岚', 'Pip']))
  await tab.button('撤销', tab.page.getByRole('status')).click()
  await expect.poll(cardNames).toEqual(['念念'])
  expect(await tab.button('看一看').count()).toBe(0)
})

test('a folder comes by picker or by drop, without what is no data', async () => {
  const folder = join(dsh.scratch, '外层')
  copySample('whale/workspace', join(folder, '里面'))
  // Were it sent, this would be a second source, and the folder would be refused.
  copySample('feiyu/feiyu-diary', join(folder, 'node_modules/feiyu'))
  await pick(folder, '选择文件夹')
  await expect.poll(() => row('日记')).toEqual(['2', '–', '–', '–'])
  await agree('导入')
  expect(await cardNames()).toContain('澜澜')

  await drop(folder)
  await expect.poll(() => row('日记')).toEqual(['–', '–', '2'])
  expect(await tab.button('导入', tab.dialog).isDisabled()).toBe(true)
  const staged = () => readdirSync(join(dsh.dataDir, 'staging'))
  expect(staged()).toHaveLength(1)
  await tab.button('取消', tab.dialog).click()
  await expect.poll(staged).toEqual([])
})

test('of several files a bad one names its cause, and a repeated name asks whether to add or update', async () => {
  const newer = { ...CLOCKMAKER, data: { ...CLOCKMAKER.data, personality: '话多。' } }
  await pick([file('青禾.json', CLOCKMAKER), file('坏的.json', '{"format":"keeps'), file('青禾 (1).json', newer)])
  await agree('导入')
  await tab.dialog.getByRole('alert').getByText('坏的.json 不完整').waitFor()
  await tab.button('跳过（还有 1 个）', tab.dialog).click()
  await tab.button('更新原来那张', tab.dialog).click()
  await tab.dialog.getByText('移到回收站').waitFor()
  await tab.screenshot('import-namesake')
  await agree('导入', '青禾 (1)')
  const cards = (await dsh.api('GET', 'cards')).filter(({ name }) => name === '青禾')
  expect(cards).toHaveLength(1)
  expect(await liveTexts(dsh, cards[0].id, 'entry')).toContain('话多。')
})

test('a card is exported as a picture under its own name', async () => {
  await tab.button('只导出「青禾」…', view).click()
  const { name, bytes } = await downloaded(() => tab.page.getByRole('menuitem', { name: 'PNG' }).click())
  expect([name, bytes.toString('latin1', 1, 4)]).toEqual(['青禾.png', 'PNG'])
})

test("a view's own buttons move that kind into the card on screen", async () => {
  const diary = await tab.go('diary')
  const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.button('导入', diary).click()])
  await chooser.setFiles(
    file('日记.json', sampleFile('persona-memory/exports/persona-memory-diaries-20261220-2130.json')),
  )
  await expect.poll(() => row('日记')).toEqual(['3', '–', '–'])
  await agree('导入', '已导入 日记')
  await diary.getByText('板凳先占了窗台').waitFor()
  const { name, bytes } = await downloaded(() => tab.button('导出', diary).click())
  expect(name).toMatch(/^keepsake-青禾-日记-[\d-]+\.json$/)
  expect(JSON.parse(bytes).records.map(({ kind }) => kind)).toEqual(['diary', 'diary', 'diary'])
})

test('everything is exported, and a replace by that file brings it back', async () => {
  await dsh.add({ kind: 'card', id: 'mo', name: '墨墨' }, { kind: 'memory', id: 'm', card: 'mo', text: '原来的' })
  const { bytes } = await downloaded(() => tab.button('导出全部', view).click())
  await change(dsh, 'm', { text: '改过的' })
  await dsh.add({ kind: 'card', name: '后来的' })
  const path = join(dsh.scratch, '存档.txt')
  writeFileSync(path, bytes)
  await drop(path)
  await tab.button('替换', tab.dialog.getByRole('group')).click()
  await expect.poll(async () => (await row('记忆'))[1]).toBe('1')
  await tab.dialog.getByText('这些人物卡会移到回收站：后来的').waitFor()
  await tab.screenshot('import-replace')
  await tab.dialog.getByRole('button', { name: '替换' }).last().click()
  await view.getByText('替换之前').waitFor()
  expect(await liveTexts(dsh, 'mo')).toEqual(['原来的'])
})

test('a backup is previewed and restored, and that is undone from the list', async () => {
  await tab.button('恢复…', view.getByText('替换之前').locator('../..')).click()
  await expect.poll(async () => (await row('记忆'))[1]).toBe('1')
  await agree('恢复', '已恢复')
  expect(await liveTexts(dsh, 'mo')).toEqual(['改过的'])
  await tab.button('撤销', view.getByText('从备份恢复').locator('..')).click()
  await agree('撤销导入', '已撤销')
  expect(await liveTexts(dsh, 'mo')).toEqual(['原来的'])
  await tab.button('现在备份', view).click()
  await view.getByText('手动备份').waitFor()
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.screenshot('import-and-backups')
})

test('one card is restored out of the trash, and the rest stays', async () => {
  await change(dsh, 'mo', { deleted: new Date().toISOString() })
  await dsh.add({ kind: 'card', name: '新来的' }, { kind: 'settings', defaultCard: 'mo', nudge: false })
  await tab.button('恢复…', view.getByText('手动备份').locator('../..')).click()
  await tab.dialog.getByText('这些人物卡会移到回收站：新来的').waitFor()
  await tab.dialog.getByText('新对话默认用哪张卡：墨墨 → 不开启').waitFor()
  await tab.screenshot('restore-everything')
  await tab.dialog.getByRole('combobox', { name: '恢复什么' }).selectOption({ label: '只恢复「墨墨」' })
  await tab.dialog.getByRole('checkbox').waitFor({ state: 'detached' })
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.screenshot('restore-one-card')
  await agree('恢复', '已恢复')
  expect(await cardNames()).toEqual(expect.arrayContaining(['墨墨', '新来的']))
  expect((await recordIn(dsh, 'settings')).nudge).toBe(false)
})

test('a large import shows progress, and weaker privacy has to be ticked', async () => {
  const records = [
    { kind: 'card', id: 'card', name: '很多话' },
    { kind: 'settings', maskPersonal: false },
    ...corpus(20_000),
  ]
  await pick(file('large.json', archive(records)))
  await tab.dialog.getByRole('checkbox', { name: /不再遮盖电话/ }).check()
  await tab.button('导入', tab.dialog).click()
  await tab.dialog.getByRole('progressbar').waitFor()
  await tab.page.getByRole('status').filter({ hasText: '已导入 large' }).waitFor({ timeout: 120_000 })
  expect((await recordIn(dsh, 'settings')).maskPersonal).toBe(false)
})

test("the view fits DSH's settings dialog, in English and in the dark", async () => {
  const dark = await Tab.open(browser, dsh, { language: 'en', theme: 'dark' })
  await dark.openSettings()
  const area = await dark.go('transfer')
  await area.getByText('Made by you').waitFor()
  expect(await area.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0)
  expect(await dark.accessibilityFaults()).toEqual([])
  await dark.screenshot('import-and-backups-dark')
})
