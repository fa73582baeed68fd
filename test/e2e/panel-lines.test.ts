import { afterAll, beforeAll, expect, test } from 'vitest'
import { HOUR, iso } from '../../src/core/time.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { memory } from '../support/records.ts'
import { change } from '../support/transfer.ts'

let browser

beforeAll(async () => {
  browser = await launchChromium()
})

afterAll(() => browser?.close())

test.for(['zh', 'en'])(
  'stories are started, chosen, edited, trashed and erased (%s)',
  async (language, { onTestFinished }) => {
    const dsh = await Dsh.start({ language })
    onTestFinished(() => dsh.stop())
    const tab = await Tab.open(browser, dsh, { language })
    const t = (zh, en) => tab.t(zh, en)
    const card = await dsh.starter()
    const ago = (hours) => iso(Date.now() - hours * HOUR)
    const [real, forge, dead, pupil, campus] = [
      t('对方对花生过敏', 'Allergic to peanuts'),
      t('老铁匠在村口打铁', 'The smith works by the gate'),
      t('老铁匠死在了地窖里', 'The smith died in the cellar'),
      t('对方是高二三班的转学生', 'They are the new pupil in class 3'),
      t('放学以后', 'After school'),
    ]
    const pick = async (name) => {
      await tab.toggle.click({ button: 'right' })
      await tab.page.getByRole('menu').waitFor()
      await tab.screenshot(`lines-menu-${language}`)
      await tab.page.getByRole('menu').getByText(name, { exact: true }).click()
    }

    await tab.newConversation()
    await tab.toggle.click()
    await tab.openFull('memories')
    await tab.panel.locator('[data-view="stickers"]').waitFor()
    expect(await tab.panel.locator('[data-view="stories"]').count()).toBe(0)
    await tab.escape()

    const drafts = [
      memory(real),
      memory(forge, { story: true }),
      memory(dead, { story: true, thread: 'left', at: ago(3) }),
      { kind: 'message', text: '…', thread: 'left', at: ago(3) },
      { kind: 'message', text: '…', thread: 'taken', at: ago(2), fork: { thread: 'left', at: ago(4) } },
      {
        kind: 'recap',
        by: 'model',
        text: t('我们在铁匠铺避雨。地窖的门还锁着。', 'We shelter in the smithy. The cellar is still locked.'),
      },
      { kind: 'story', id: 'campus', name: campus, playedAt: ago(1) },
      memory(pupil, { story: true, line: 'campus' }),
      {
        kind: 'diary',
        line: 'campus',
        text: t('今天和新同桌分了半块橡皮。', 'Shared half an eraser with the new pupil.'),
      },
      {
        kind: 'recap',
        by: 'model',
        line: 'campus',
        at: ago(1),
        text: t('放学后的教室，只剩我们两个。', 'The classroom after school; only the two of us.'),
      },
    ]
    await dsh.add(drafts.map((draft) => ({ ...draft, card })))

    await pick(t('新故事', 'New story'))
    await expect.poll(() => tab.toggle.textContent()).toContain(t('· 新故事', '· New story'))
    await pick(t('继续「最初的故事」', 'Continue “The first story”'))
    await expect.poll(() => tab.toggle.textContent()).toContain(t('· 最初的故事', '· The first story'))

    await tab.openFull('home')
    const picker = tab.panel.getByRole('button', { name: /^(正在看|Showing)/ })
    await expect.poll(() => picker.textContent()).toBe(t('最初的故事', 'The first story'))
    await tab.screenshot(`lines-home-${language}`)
    expect(await tab.panel.textContent()).not.toMatch(/橡皮|eraser/)
    await tab.go('memories')
    await expect.poll(() => tab.row(dead).textContent()).toContain(t('在搁下的分支里', 'In a branch set aside'))
    expect(await tab.row(pupil).textContent()).toContain(campus)
    await tab.screenshot(`lines-memories-${language}`)
    await tab.choose(picker, campus)
    await tab.row(forge).waitFor({ state: 'detached' })
    await Promise.all([tab.row(real).waitFor(), tab.row(pupil).waitFor()])
    await tab.go('home')
    await tab.panel.getByText(/橡皮|eraser/).waitFor()

    await tab.go('stories')
    const story = tab.panel.locator('[data-story="campus"]')
    await tab.button(t('修改前情提要', 'Edit the recap'), story).click()
    await tab.field(t('内容', 'Text'), tab.dialog).fill(t('我们在天台上。', 'We are on the roof.'))
    await tab.button(t('完成', 'Done'), tab.dialog).click()
    const name = tab.panel.locator('[data-story="first"]').getByRole('textbox')
    await name.fill(t('雨夜铁匠铺', 'The smithy'))
    await name.press('Enter')
    await expect.poll(() => dsh.records('story')).toHaveLength(2)
    await expect
      .poll(() => dsh.records('recap'))
      .toContainEqual(expect.objectContaining({ line: 'campus', by: 'user' }))
    await dsh.add({
      kind: 'recap',
      card,
      by: 'model',
      line: 'campus',
      text: t('我们在天台上，钟声响了。', 'We are on the roof, and the bell has rung.'),
    })
    await story.getByText(t('以前的前情提要', 'Earlier recaps')).click()
    await story.getByText(t('你的那份还在下面', 'Yours is kept below')).waitFor()
    await tab.screenshot(`lines-stories-${language}`)
    expect(await tab.accessibilityFaults()).toEqual([])

    await tab.choose(tab.button(t('更多', 'More'), story).first(), t('删除', 'Delete'))
    await story.waitFor({ state: 'detached' })
    await tab.go('memories')
    await tab.row(forge).waitFor()
    expect(await tab.row(pupil).count()).toBe(0)
    await tab.go('trash')
    await tab.choose(tab.button(t('更多', 'More'), tab.row(campus)), t('彻底抹除…', 'Erase for good…'))
    await tab.button(t('彻底抹除', 'Erase for good'), tab.dialog).click()
    await expect
      .poll(() => [pupil, t('天台', 'on the roof'), campus].flatMap((text) => dsh.filesHolding(text)))
      .toEqual([])
    expect(dsh.filesHolding(real)).not.toEqual([])
  },
)

test("a work card's notes name their project, and one can be made to hold in all", async ({ onTestFinished }) => {
  const dsh = await Dsh.start()
  onTestFinished(() => dsh.stop())
  const card = await dsh.starter()
  await change(dsh, card, { voice: false, recall: false })
  await dsh.add([
    memory('Uses pnpm', { card, project: '/code/shop' }),
    memory('Uses bun', { card, project: '/code/blog' }),
    memory('Uses uv', { card, project: '/code/api' }),
  ])
  const tab = await Tab.open(browser, dsh)
  await tab.openSettings('memories')
  await expect.poll(() => tab.row('Uses pnpm').textContent()).toContain('shop')
  await tab.row('Uses pnpm').getByText('Uses pnpm').click()
  await tab.dialog.getByRole('switch', { name: 'Holds in every project' }).click()
  await tab.button('Done', tab.dialog).click()
  await expect.poll(() => tab.row('Uses pnpm').textContent()).not.toContain('shop')
  await expect
    .poll(async () => (await dsh.say(await dsh.open(card), 'Install')).fresh)
    .toContain('In every project:\n- Uses pnpm\n</')

  await tab.choose(tab.button('Showing: All projects'), 'blog')
  await tab.panel.getByPlaceholder('Write something to remember').fill('Deploys on Fridays')
  await tab.button('Add').click()
  await expect
    .poll(() => dsh.records('memory'))
    .toContainEqual(expect.objectContaining({ text: 'Deploys on Fridays', project: '/code/blog' }))
  await tab.screenshot('lines-projects')
})
