import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { change, liveTexts } from '../support/transfer.ts'

const CARD = {
  spec: 'chara_card_v2',
  data: {
    name: '阿岚',
    first_mes: '*她抬起头，擦了擦手。*你来了。\n\n**“门还没锁。”**<b>进来</b>',
    post_history_instructions: '只用短句。',
    character_book: { entries: [{ keys: ['钟楼'], comment: '旧钟楼', content: `钟楼住着燕子。${'砖'.repeat(600)}` }] },
  },
}
const ANSWER = `好的，这是你的角色卡：\n\n\`\`\`json\n${JSON.stringify(CARD, null, 2)}\n\`\`\`\n希望你喜欢！`
const FACTS =
  '以下是我记得的事：\n\n1. [2025-03-01]. 用户对花生过敏\n2. [2025-04-02]. 用户养了一只叫豆腐的猫\n\n还有别的吗？'
const page = (name, text) => ({ name, mimeType: 'text/markdown', buffer: Buffer.from(text) })

describe.each(['zh', 'en'])('a new user (%s)', (language) => {
  let dsh
  let browser
  let tab
  const t = (zh, en) => tab.t(zh, en)
  const shot = (name) => tab.screenshot(`ways-in-${name}-${language}`)
  const way = (zh, en) => tab.panel.getByRole('button', { name: new RegExp(`^${t(zh, en)}`) })
  async function paste(text) {
    await tab.field(t('要导入的文字', 'Text to import'), tab.dialog).fill(text)
    await tab.button(t('预览', 'Preview'), tab.dialog).click()
  }
  async function confirm() {
    await tab.button(t('导入', 'Import'), tab.dialog).click()
    await tab.dialog.waitFor({ state: 'detached' })
  }

  beforeAll(async () => {
    dsh = await Dsh.start({ language })
    browser = await launchChromium()
    tab = await Tab.open(browser, dsh, { language })
    await tab.newConversation()
  })
  afterAll(async () => {
    await browser.close()
    await dsh.stop()
  })

  test('has three ways in on Home', async () => {
    await tab.openFull('home')
    await way('直接聊', 'Just talk').waitFor()
    await shot('home')
    expect(await tab.accessibilityFaults()).toEqual([])
    for (const [zh, en] of [
      ['带一个角色来', 'Bring a character'],
      ['带上你的聊天记录', 'Bring your chats'],
    ]) {
      await way(zh, en).click()
      await tab.pick(tab.button(t('选择文件', 'Choose files'), tab.dialog), [page('card.md', ANSWER)])
      await tab.dialog.getByText(t('角色卡', 'Character card'), { exact: true }).waitFor()
      await tab.escape()
      await shot(en.split(' ').at(-1))
      await tab.escape()
    }
    await way('直接聊', 'Just talk').click()
    await expect.poll(() => tab.toggle.getAttribute('aria-pressed')).toBe('true')
    await tab.button(t('不用了', 'No, thanks')).click()
    await tab.send('你好')
    await tab.newConversation()
  })

  test("pastes another assistant's memories, keeps the text through a refusal, and undoes", async () => {
    const card = await dsh.starter()
    await tab.openFull('transfer')
    await tab.button(t('粘贴文字', 'Paste text')).waitFor()
    await shot('transfer')
    await tab.button(t('粘贴文字', 'Paste text')).click()
    await tab.field(t('要导入的文字', 'Text to import'), tab.dialog).waitFor()
    await shot('paste')
    await paste('{"hello": 1}')
    await tab.dialog.getByText(t('认不出', 'not a format')).waitFor()
    await tab.escape()
    expect(await tab.dialog.locator('textarea').inputValue()).toBe('{"hello": 1}')
    await paste(FACTS)
    await tab.dialog.getByText('用户对花生过敏', { exact: true }).waitFor()
    await shot('facts')
    await confirm()
    expect(await liveTexts(dsh, card)).toEqual(['用户养了一只叫豆腐的猫', '用户对花生过敏'])
    expect((await dsh.say(await dsh.open(card), '在吗')).fresh).toContain('用户对花生过敏')
    await tab.button(t('撤销', 'Undo')).last().click()
    await expect.poll(() => liveTexts(dsh, card)).toEqual([])
  })

  test('picks the pages of a diary, and gets one preview', async () => {
    const diary = await tab.go('diary')
    const pages = [page('2024-03-05.md', '# 雨天\n湿透了。'), page('2024-03-06 晴.md', '晒被子。')]
    await tab.pick(tab.button(t('导入', 'Import'), diary), pages)
    await tab.dialog.getByText('2024-03-06 · 晴 · 晒被子。').waitFor()
    await shot('diary')
    await confirm()
    expect(await liveTexts(dsh, await dsh.starter(), 'diary')).toEqual(['晒被子。', '湿透了。'])
  })

  test('pastes a card, and the toggle offers it, with its Markdown and its lore budget', async () => {
    await tab.go('transfer')
    await tab.button(t('粘贴文字', 'Paste text')).click()
    await paste(ANSWER)
    await confirm()
    await tab.escape()
    await tab.toggle.getByText('阿岚').waitFor()
    // What follows must not depend on the panel having been open.
    await tab.load()
    await tab.toggle.getByText('阿岚').click()
    const greeting = tab.page.locator('[data-keepsake="greeting"]')
    await greeting.locator('em').getByText('她抬起头').waitFor()
    await greeting.locator('strong').getByText('门还没锁').waitFor()
    expect(await greeting.textContent()).toContain('<b>进来</b>')
    await shot('greeting')

    const card = (await dsh.api('GET', 'cards')).find(({ name }) => name === '阿岚').id
    await change(dsh, card, { loreTokens: 300 })
    expect((await tab.send('钟楼还在吗')).text).not.toContain('燕子')
    await shot('chat')
    await tab.page.getByRole('tab', { name: t('记忆', 'Memory') }).click()
    const memory = tab.page.locator('[data-keepsake="memory-tab"]')
    await tab.row('旧钟楼', memory).waitFor()
    await memory.getByText(t('超出预算', "didn't fit")).waitFor()
    const budget = tab.field(t('世界书预算', 'Lore budget'), memory)
    await budget.fill('1000')
    await shot('budget')
    await budget.press('Enter')
    await expect.poll(() => dsh.records('card')).toContainEqual(expect.objectContaining({ loreTokens: 1000 }))
    expect((await tab.send('说说钟楼')).fresh).toContain('燕子')
  })
})
