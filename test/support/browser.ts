import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { afterEach, expect, vi } from 'vitest'
import { ROOT } from './dsh-process.ts'

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js')

const faults = []
afterEach(() => expect(faults.splice(0), 'errors on the page').toEqual([]))

/** DSH's page in a browser tab. Any uncaught error on it fails the test that is running. */
export class Tab {
  page
  dsh
  language

  /** A new browser profile, unless `context` names one: pass another tab's `page.context()` for a second tab. */
  static async open(browser, dsh, { language = 'en', theme = 'light', width = 1280, height = 860, context } = {}) {
    const tab = Object.assign(new this(), { dsh, language })
    context ??= await browser.newContext({
      locale: language === 'zh' ? 'zh-CN' : 'en-US',
      colorScheme: theme,
      timezoneId: 'Asia/Shanghai',
      viewport: { width, height },
    })
    tab.page = await context.newPage()
    tab.page.on('pageerror', (error) => faults.push(error.stack ?? error.message))
    tab.page.on('console', (message) => message.text().startsWith('[keepsake]') && faults.push(message.text()))
    // DSH's welcome comes in its own time, and only until it has been answered once.
    await tab.page.addLocatorHandler(
      tab.page.getByRole('button', { name: /^(Continue|继续)$/ }).and(tab.page.locator(':not(.keepsake *)')),
      (button) => button.click(),
    )
    await tab.load()
    return tab
  }

  async load() {
    await this.page.goto(this.dsh.url)
    await this.page.locator('[data-keepsake="entry"]').click({ trial: true })
  }

  t(zh, en) {
    return this.language === 'zh' ? zh : en
  }

  get toggle() {
    return this.page.locator('[data-keepsake="toggle"]')
  }

  /** Our panel, wherever it is open. */
  get panel() {
    return this.page.locator('[data-keepsake="settings"], [data-keepsake="full"], [data-keepsake="page"]')
  }

  /** The topmost of our dialogs. */
  get dialog() {
    return this.page.locator('dialog[open]:not([data-size="screen"])').last()
  }

  button(name, within = this.page) {
    return within.getByRole('button', { name, exact: true })
  }

  async newConversation() {
    await this.button(this.t('新建会话', 'New session')).last().click()
    await this.page.getByRole('tab').first().waitFor({ state: 'hidden' })
    await this.toggle.waitFor()
  }

  /** Sends a message, with `replies` queued for the model, and returns the turn's last request. */
  async send(text, ...replies) {
    const { model } = this.dsh
    const expected = model.of('chat').length + Math.max(1, replies.length)
    model.queue.push(...replies)
    await this.page.locator('textarea:not(.keepsake *)').first().fill(text)
    const send = this.button(this.t('发送消息', 'Send message'))
    await send.click()
    await vi.waitUntil(() => model.of('chat').length >= expected, 30_000)
    await send.waitFor()
    return model.of('chat').at(-1)
  }

  /** Our section of DSH's settings dialog. */
  async openSettings(view) {
    await this.button(this.t('设置', 'Settings')).click()
    await this.button(this.t('念念 · 人格记忆', 'Keepsake'), this.page.getByRole('dialog')).click()
    await this.panel.waitFor()
    if (view) await this.go(view)
  }

  async openFull(view) {
    await this.page.locator('[data-keepsake="entry"]').click()
    await this.panel.waitFor()
    if (view) await this.go(view)
  }

  /** Goes to a view by its id, and returns its area once it has loaded. */
  async go(view) {
    const link = this.panel.locator(`nav [data-view="${view}"]`)
    await link.waitFor({ state: 'attached' })
    if (!(await link.isVisible())) {
      const group = await link.locator('..').locator('small').textContent()
      await this.button(group, this.panel.getByRole('group').first()).click()
    }
    await link.click()
    const area = this.panel.locator(`[data-shown="${view}"]`)
    await area.waitFor()
    await area.locator('[aria-busy="true"]').first().waitFor({ state: 'detached' })
    return area
  }

  /** The row of the record that holds the text. */
  row(text, within = this.panel) {
    return within.locator('[data-record]').filter({ hasText: text })
  }

  /** A field of ours by its exact name. */
  field(name, within = this.panel) {
    return within.getByLabel(name, { exact: true })
  }

  /** Closes the topmost dialog, menu or tip. */
  escape() {
    return this.page.keyboard.press('Escape')
  }

  /** Opens a menu with `opener` and picks an item. */
  async choose(opener, name) {
    await opener.click()
    await this.page.getByRole('menu').getByText(name, { exact: true }).click()
  }

  /** A PNG of an emoji, for a file picker. Each has its own colour, since without an emoji font all are the same box. */
  async picture(name, emoji) {
    const url = await this.page.evaluate((text) => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 160, height: 160 })
      const fillStyle = `#${text.codePointAt(0).toString(16).padStart(6, '0')}`
      Object.assign(canvas.getContext('2d'), { font: '120px sans-serif', fillStyle }).fillText(text, 8, 124)
      canvas.getContext('2d').fillRect(0, 156, 160, 4)
      return canvas.toDataURL()
    }, emoji)
    return { name, mimeType: 'image/png', buffer: Buffer.from(url.split(',')[1], 'base64') }
  }

  /** Answers the file picker that `opener` brings up. */
  async pick(opener, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), opener.click()])
    await chooser.setFiles(files)
  }

  /** What axe finds serious or critical in our parts of the page. */
  async accessibilityFaults() {
    if (!(await this.page.evaluate(() => 'axe' in window))) await this.page.evaluate(readFileSync(AXE, 'utf8'))
    const { violations } = await this.page.evaluate(() => window.axe.run('.keepsake', { resultTypes: ['violations'] }))
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.any[0]?.message ?? ''}`),
      )
  }

  async screenshot(name) {
    await this.page.screenshot({ path: join(ROOT, 'screenshots', `${name}.png`) })
  }
}
