import { afterAll, beforeAll, expect, test } from 'vitest'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { PageTab } from '../support/page.ts'

let dsh
let browser
let tab

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start({ language: 'zh' }), launchChromium()])
  const card = await dsh.starter()
  const drafts = [
    { text: '小林对花生过敏，随身带着药', entities: ['小林'] },
    { text: '小林的生日在三月', entities: ['小林'] },
    { text: '小林喜欢向日葵花', entities: ['小林'], cue: '植物 送礼' },
    { text: 'Theo moved to Leeds', entities: ['Theo'] },
    { text: 'His band split up', entities: ['THEO'] },
    { text: 'Lent theo the tent' },
    { text: 'Reads about theology' },
    { kind: 'message', text: `${'路上堵了很久，'.repeat(80)}最后買了一包花生 <b>(咸的)</b>` },
    { kind: 'diary', title: '夜市', text: '闻到了炒花生的味道。' },
    { kind: 'library', title: '舊鐘樓', text: '下雨时会响。', tags: ['Harbour'], deleted: '2026-01-01T00:00:00Z' },
  ]
  await dsh.add(drafts.map((draft) => ({ kind: 'memory', card, ...draft })))
  tab = await PageTab.open(browser, dsh, { language: 'zh' })
})

afterAll(() => Promise.all([browser?.close(), dsh?.stop()]))

async function search(view, text) {
  const area = await tab.go(view)
  await area.getByRole('searchbox').fill(text)
  return area
}

const textsOf = (locator) => expect.poll(() => locator.allTextContents())

test('a result shows the words that matched, however deep they lie, and weak hits are left out', async () => {
  const area = await search('search', '花生')
  await textsOf(area.locator('mark')).toEqual(['花生', '花生', '花生'])
  expect(await area.locator('[data-record]').count()).toBe(3)
  await tab.row('<b>(咸的)</b>').waitFor()
  await tab.screenshot('search-marks')
  expect(await tab.accessibilityFaults()).toEqual([])
  await search('search', '送礼')
  await tab.row('向日葵').getByText('命中「送礼」').waitFor()
  await (await search('diary', '花生')).getByText('命中「花生」').waitFor()
})

test('star search lights only the stars that hold the word', async () => {
  const area = await search('stars', '花生')
  await textsOf(area.locator('output')).toEqual([expect.stringMatching(/\b2 颗/)])
  await tab.screenshot('search-stars')
})

test('the trash is searched by title and by tag', async () => {
  await textsOf((await search('trash', '钟楼')).locator('mark')).toEqual(['鐘樓'])
  await (await search('trash', 'harbour 下雨')).getByText('命中「Harbour」').waitFor()
  await tab.screenshot('search-trash')
})

test("a person's page lists every memory that names them, in any letter case", async () => {
  const area = await search('entities', 'theo')
  const tile = area.getByRole('button', { name: /theo/i })
  await textsOf(tile).toEqual([expect.stringContaining('3 条记忆')])
  await tile.click()
  await area.getByText('Lent theo the tent').waitFor()
  expect(await area.getByRole('listitem').count()).toBe(3)
  await tab.screenshot('search-person')
})
