import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { DAY, iso } from '../../src/core/time.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

const VIEWS = ['card', 'stickers', 'memories', 'diary', 'library', 'desk', 'search', 'trash', 'settings']
const ago = (days) => iso(Date.now() - days * DAY)

function sample(card) {
  const of = (kind) => (text, days, more) => ({ kind, card, text, at: ago(days), ...more })
  const [memory, diary, library, note, message] = ['memory', 'diary', 'library', 'note', 'message'].map(of)
  const reviews = [
    { at: ago(90), strength: 100 },
    { at: ago(30), strength: 190 },
  ]
  return [
    message('跟你说，我上周搬到厦门啦，新家走十分钟就到海边。', 130, { id: 'said' }),
    memory('小林住在苏州。', 400, { id: 'suzhou', importance: 4 }),
    memory('小林搬到了厦门，新家走十分钟就到海边。', 130, {
      id: 'xiamen',
      supersedes: ['suzhou'],
      sources: ['said'],
      entities: ['小林', '厦门'],
      by: 'model',
      reviews,
      strength: 190,
      reviewedAt: ago(30),
    }),
    memory('小林养了一只叫豆腐的橘猫，三岁，怕吸尘器。', 2, { pinned: true, tags: ['猫', '家人'] }),
    memory('答应了小林，演出那天提醒她带松香。', 5, { type: 'promise', due: ago(-9).slice(0, 10) }),
    memory('小林不吃芹菜，但是很喜欢香菜。', 40, { type: 'preference', tags: ['吃的'] }),
    memory('那天午饭吃的是沙茶面。', 60, { importance: 1 }),
    memory('小林的旧手机是蓝色的。', 20, { deleted: ago(1) }),
    diary('她今天终于把《天鹅》**完整**拉下来了。\n\n- 换把还有点紧\n- 豆腐全程趴在琴盒里', 1, {
      title: '第一次拉完整首',
      tags: ['大提琴'],
    }),
    diary('下了一整天的雨。她说：\n\n> 海边的雨和苏州的不一样，是横着来的。', 12, { title: '横着来的雨' }),
    diary('聊到很晚，说起小时候外婆家的枇杷树。', 45),
    library('指豆腐把自己塞进任何一个比它小的盒子。', 3, { title: '液态豆腐', type: 'meme', tags: ['猫'] }),
    library('圣桑《动物狂欢节》的第十三首。', 8, {
      title: '《天鹅》',
      type: 'reference',
      url: 'https://example.com/swan',
    }),
    library('镇上的旧钟楼，每到雨夜会慢一刻钟。', 9, { title: '钟楼', type: 'lore', keys: ['钟楼'] }),
    note('她好像提过想学潜水', 0),
    note('周五要交房租', 2, { done: true }),
  ]
}

let dsh
let browser

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start({ language: 'zh' }), launchChromium()])
  await dsh.add(sample(await dsh.starter()))
  const tab = await Tab.open(browser, dsh, { language: 'zh' })
  await tab.openFull('stickers')
  const pictures = Object.entries({ 开心: '😸', 委屈: '🥺', 晚安: '🌙', 加油: '💪', 吃瓜: '🍉', 抱抱: '🤗' })
  await tab.pick(
    tab.button('添加'),
    await Promise.all(pictures.map(([name, emoji]) => tab.picture(`${name}.png`, emoji))),
  )
  await vi.waitUntil(async () => (await dsh.records('sticker')).length === 6, 30_000)
  for (const { picture } of await dsh.records('sticker'))
    await vi.waitUntil(async () => (await dsh.fetch('GET', `pictures/${picture}`)).ok, 30_000)
  await tab.page.context().close()
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

test.for([
  { name: 'full', language: 'zh', theme: 'light' },
  { name: 'settings', language: 'zh', theme: 'dark' },
  { name: 'phone', language: 'en', theme: 'light', width: 360, height: 740 },
])('every view fits and is accessible: $name, $language, $theme', async ({ name, ...options }) => {
  const tab = await Tab.open(browser, dsh, options)
  await (name === 'settings' ? tab.openSettings() : tab.openFull())
  async function inspect(what, area) {
    expect.soft(await tab.accessibilityFaults(), what).toEqual([])
    expect.soft(await area.evaluate((box) => box.scrollWidth - box.clientWidth), `${what} overflows`).toBe(0)
    await tab.screenshot(`${name}-${what}`)
  }
  for (const view of VIEWS) await inspect(view, await tab.go(view))

  await (await tab.go('card')).getByRole('slider').last().scrollIntoViewIfNeeded()
  await tab.screenshot(`${name}-weights`)
  await (await tab.go('memories')).getByText('小林搬到了厦门').click()
  await tab.dialog.getByText('小林住在苏州。').waitFor()
  await inspect('record', tab.dialog)
  await tab.dialog.getByText('小林住在苏州。').scrollIntoViewIfNeeded()
  await tab.screenshot(`${name}-history`)
  await tab.button(tab.t('彻底抹除…', 'Erase for good…'), tab.dialog).click()
  await tab.dialog.getByRole('checkbox').waitFor()
  await inspect('erase', tab.dialog)
  await tab.page.context().close()
})

test('what we add to the chat is accessible', async () => {
  const tab = await Tab.open(browser, dsh, { language: 'zh' })
  async function inspect(what) {
    expect.soft(await tab.accessibilityFaults(), what).toEqual([])
    await tab.screenshot(`chat-${what}`)
  }
  await tab.newConversation()
  await tab.toggle.click()
  await tab.page.locator('[data-keepsake="greeting"]').waitFor()
  await tab.toggle.click({ button: 'right' })
  await tab.page.getByRole('menu').waitFor()
  await inspect('blank')
  await tab.page.keyboard.press('Escape')
  await tab.button('只在这个工作区').click()
  await expect
    .poll(() => dsh.records('settings'))
    .toMatchObject([{ workspaceCards: { [dsh.workspace]: await dsh.starter() } }])
  await tab.send('晚上好', { calls: [['persona_sticker', { action: 'send', query: '开心' }]] }, '晚上好呀。')
  await tab.page.locator('[data-keepsake="sticker"]').waitFor()
  await inspect('sticker')
  await tab.send(
    '中午的沙茶面',
    { calls: [['persona_memory', { action: 'remember', text: '小林爱吃沙茶面。' }]] },
    '记住啦。',
  )
  await tab.page.getByRole('tab', { name: '记忆' }).click()
  await tab.page.getByText('小林爱吃沙茶面。').first().waitFor()
  await inspect('memory-tab')
})
