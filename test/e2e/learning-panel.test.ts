import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { MINUTE } from '../../src/core/time.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { goQuiet, learning, reflecting, textsOf } from '../support/reflection.ts'

let dsh
let browser
let tab
let card
let area

const settings = async () => (await dsh.records('settings'))[0]
const box = (name) => area.getByRole('textbox', { name })
const expectText = (text, within = area) => expect.poll(() => within.textContent()).toContain(text)
const open = (part) => tab.button(part, area).click()

async function look(name) {
  expect(await tab.accessibilityFaults()).toEqual([])
  await tab.screenshot(`learning-${name}`)
}

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start({ language: 'zh' }), launchChromium()])
  card = await dsh.starter()
  tab = await Tab.open(browser, dsh, { language: 'zh' })
  await tab.openSettings()
  area = await tab.go('learning')
})
afterAll(() => Promise.all([browser.close(), dsh.stop()]))

test('calls and failures are shown, a retry catches up, and the settings reach the host', async () => {
  dsh.model.script.background = () => '嗯……'
  await dsh.say(await dsh.open(card), '我养了一只猫，叫豆腐')
  await learning(dsh)
  await dsh.advance(MINUTE)
  await expectText('模型的回答里没有')
  await expectText('有些聊天还没能整理成记忆', tab.panel)
  await area.getByRole('switch', { name: '每晚写日记' }).click()
  await look('reflection')

  dsh.model.script.background = reflecting({ 豆腐: { text: '对方的猫叫豆腐' } })
  await tab.button('现在整理', area).click()
  await expectText('没有等着整理的聊天')
  await expect.poll(() => tab.panel.getByRole('alert').count()).toBe(0)
  expect(await textsOf(dsh, card, 'memory')).toEqual(['对方的猫叫豆腐'])

  const [{ provider, model, name }] = await dsh.api('GET', 'learning/models')
  await area.getByRole('combobox').selectOption({ label: name })
  await area.getByLabel('几点写').fill('22:15')
  await area.getByLabel('几点写').blur()
  await expect
    .poll(settings)
    .toMatchObject({ nightlyDiary: true, nightlyTime: '22:15', reflectModel: { provider, model } })
})

test('old conversations show their cost first, then their progress', async () => {
  await dsh.say(await dsh.open(), '我在学大提琴')
  await dsh.add({ kind: 'message', card, text: '很久以前说的话', at: '2020-01-01' })
  const { promise: held, resolve } = Promise.withResolvers()
  dsh.model.script.background = (request) =>
    held.then(() => reflecting({ 大提琴: { text: '对方在学大提琴' } })(request))
  await open('拾星 · 旧对话')
  await expectText('有 1 条原话还没整理过')
  await area.getByLabel('全选').check()
  await look('old')
  await tab.button('算算要调用几次', area).click()
  await expectText('需要调用模型 1 次', tab.dialog)
  await look('old-cost')
  await tab.button('开始（1 次调用）', tab.dialog).click()
  await expectText('0 / 1 次')
  await look('old-progress')
  resolve()
  await expectText('读完了')
  expect(await textsOf(dsh, card, 'memory')).toContain('对方在学大提琴')
})

test('a pattern is tried before it is saved, and the audit list names rules alone', async () => {
  await dsh.say(await dsh.open(card), '我的密码是Tofu2027，手机 13812345678')
  await goQuiet(dsh)
  await open('隐私')
  await box('还要遮掉的词').fill('(a+)+$')
  await box('还要遮掉的词').blur()
  await expectText('没有保存')
  await box('还要遮掉的词').fill('青鸟计划')
  await box('试一试').fill('青鸟计划的验证码是 482913，2027-03-01 上线')
  await expectText('[已遮盖]的验证码是 [验证码]，2027-03-01 上线')
  await expectText('电话、密码')
  expect((await settings()).maskPatterns).toEqual(['青鸟计划'])
  await look('privacy')
})

test("the user's two files can be edited here or elsewhere, and the vault can move", async () => {
  await open('文件夹')
  const { folder } = await dsh.api('GET', `cards/${card}/vault`)
  await box('notes.md').pressSequentially('我累的时候别给建议', { delay: 120 })
  await expect.poll(() => readFileSync(join(folder, 'notes.md'), 'utf8')).toBe('我累的时候别给建议')
  writeFileSync(join(folder, 'persona.md'), '她怕打雷')
  await tab.page.evaluate(() => dispatchEvent(new Event('focus')))
  await expect.poll(() => box('persona.md').inputValue()).toBe('她怕打雷')
  const stale = await dsh.fetch('PUT', `cards/${card}/vault`, { file: 'persona', text: '别的', base: '' })
  expect(stale.status).toBe(409)

  const place = box('文件夹放在哪里')
  await place.fill('随便')
  await place.press('Enter')
  await expectText('请填文件夹的完整路径')
  await place.fill('~/日记')
  await place.press('Enter')
  await expectText(join(dsh.scratch, '日记'))
  await expect.poll(() => existsSync(folder)).toBe(false)
  await expect.poll(() => box('persona.md').inputValue()).toBe('她怕打雷')
  await look('vault')
})

test('the health check offers its repair', async () => {
  const page = join((await dsh.api('GET', `cards/${card}/vault`)).folder, 'memories/you.md')
  await dsh.api('GET', 'health')
  rmSync(page)
  await open('体检')
  await tab.button('开始检查', area).click()
  await expectText('少了 1 页')
  await look('health')
  await tab.button('重新写出', area).click()
  await expectText('每一页都在')
  expect(readFileSync(page, 'utf8')).toContain('对方的猫叫豆腐')
})
