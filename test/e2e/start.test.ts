import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { ROOT } from '../support/dsh-process.ts'
import { scratchFolder } from '../support/scratch.ts'

/** Something of the sample's that each view shows. */
const SAMPLE = {
  home: /[1-9]\d*\s+篇日记/,
  stickers: /晚安/,
  memories: /年糕/,
  diary: /咸的风/,
  library: /锯木头/,
  desk: /变成记忆/,
  search: /阿禾/,
  stars: /[1-9]\d* 颗星/,
  book: /[1-9]\d* 条记忆/,
  calendar: /一起度过了 [1-9]/,
  entities: /厦门/,
  transfer: /sample\.json/,
  trash: /已忘掉/,
}

test('without a key, the start script says so, prints its URL, and serves a sample that a stand-in recalls', async () => {
  const home = scratchFolder()
  const script = spawn(process.execPath, [join(ROOT, 'test/demo/start.ts'), '--port', '0', '--home', home], {
    env: { ...process.env, DEEPSEEK_API_KEY: '', KEEPSAKE_DIR: '', HOME: home },
  })
  const exited = once(script, 'exit')
  const browser = await launchChromium()
  onTestFinished(() => Promise.all([browser.close(), script.kill(), exited]))
  let printed = ''
  for (const stream of [script.stdout, script.stderr]) stream.on('data', (chunk) => (printed += chunk))
  await expect.poll(() => printed, { timeout: 90_000 }).toMatch(/a scripted stand-in answers.*http:.*Ctrl-C/s)
  const [url] = /http:\S+/.exec(printed)

  const tab = await Tab.open(browser, { url }, { language: 'zh' })
  await tab.openFull()
  for (const [view, words] of Object.entries(SAMPLE)) {
    const area = await tab.go(view)
    await expect.poll(() => area.innerText()).toMatch(words)
  }
  expect(await tab.field('名字', await tab.go('card')).inputValue()).toBe('小灯')
  await tab.escape()

  await tab.toggle.click()
  await expect.poll(() => tab.toggle.textContent()).toBe('小灯 开')
  await tab.button('所有新对话').click()
  await tab.page.locator('textarea').first().fill('年糕最近怎么样？')
  await tab.button('发送消息').click()
  await expect.poll(() => tab.page.locator('body').innerText()).toMatch(/我被提醒了这些.*阿禾养了一只橘猫/s)
  await tab.newConversation()
  await tab.page.locator('[data-keepsake="greeting"]').getByText('回来啦，阿禾').waitFor()

  script.kill('SIGINT')
  expect(await exited).toEqual([0, null])
  await expect(fetch(url)).rejects.toThrow()
})
