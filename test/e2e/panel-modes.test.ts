import { expect, onTestFinished, test } from 'vitest'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

test('a downloaded card asks for a name, and gets work by a click in the menu', async () => {
  const [dsh, browser] = await Promise.all([Dsh.start({ language: 'zh' }), launchChromium()])
  onTestFinished(() => Promise.all([browser.close(), dsh.stop()]))
  await dsh.api('POST', 'import', { name: '沈砚', description: '旧书店老板。', first_mes: '{{user}}，你来了。' })
  const tab = await Tab.open(browser, dsh, { language: 'zh' })
  const pick = (name) => tab.choose({ click: () => tab.toggle.click({ button: 'right' }) }, name)
  const greeting = () => tab.page.locator('[data-keepsake="greeting"] > :last-child').innerText()
  await tab.newConversation()
  await pick('沈砚')
  await tab.button('不用了').click()
  await expect.poll(greeting).toBe('你来了。')
  await tab.page.getByLabel('沈砚该怎么称呼你？').fill('小满')
  await tab.screenshot('name-question')
  await tab.page.keyboard.press('Enter')
  await expect.poll(greeting).toBe('小满，你来了。')
  expect((await tab.send('来了')).toolNames).not.toContain('bash')

  await pick('工作')
  await expect.poll(() => tab.toggle.textContent()).toContain('工作')
  expect((await tab.send('列一下文件')).toolNames).toContain('bash')
  await tab.toggle.click({ button: 'right' })
  await tab.page.getByRole('menu').waitFor()
  await tab.screenshot('mode-menu')
  await tab.escape()
  await pick('聊天')
  await expect.poll(() => tab.toggle.textContent()).not.toContain('工作')
  expect((await tab.send('歇会')).toolNames).not.toContain('bash')
})
