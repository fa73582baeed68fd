import { expect } from 'vitest'
import { Tab } from './browser.ts'

/** Our own page at /keepsake/, in a browser tab. */
export class PageTab extends Tab {
  async load() {
    await this.page.goto(`${this.dsh.url}/keepsake/`)
    await this.panel.waitFor()
  }

  /** Adds a memory in the memories view, which must be showing. */
  async remember(text) {
    const box = this.page.getByLabel('Write something to remember')
    await box.fill(text)
    await box.press('Enter')
  }

  shows(text) {
    return expect.poll(() => this.panel.innerText()).toContain(text)
  }
}
