import { setTimeout } from 'node:timers/promises'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { DAY } from '../../src/core/time.ts'
import { TICK } from '../../src/host/jobs/jobs.ts'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'
import { addCard, memory } from '../support/records.ts'
import { changeSettings, goQuiet, learning, recordsOf } from '../support/reflection.ts'

let dsh
const asked = () => dsh.model.of('cues')
const cued = async (card) => (await recordsOf(dsh, card, 'memory')).filter(({ cue }) => cue)

async function chat(card) {
  await dsh.say(await dsh.open(card), 'Hello')
  await goQuiet(dsh)
  await setTimeout(2 * TICK)
}

beforeAll(async () => {
  dsh = await Dsh.start()
  dsh.model.script.cues = ({ text }) =>
    JSON.stringify({
      cues: [...text.matchAll(/^\[(\d+)\] (?!Skip)/gm)].map(([, n]) => ({
        n,
        cue: 'takeaway snacks',
        entities: 'Lin, Zed',
      })),
    })
})
beforeEach(async () => {
  await goQuiet(dsh, DAY)
  dsh.model.requests.length = 0
})
afterAll(() => dsh.stop())

test('after a chat, typed memories get cues once, masked, and what is forgotten or has one is not sent', async () => {
  const card = await addCard(dsh, { name: 'Mo' }, [
    memory('Lin is allergic to peanuts; ring 13712345678'),
    memory('Skip this one'),
    memory('Lin hates celery', { deleted: new Date().toISOString() }),
    memory('Lin may own a boat', { unsure: true }),
    memory('Lin plays the cello', { cue: 'music' }),
  ])
  expect(await dsh.search(card, 'takeaway')).toEqual([])
  await chat(card)
  await expect.poll(() => dsh.search(card, 'takeaway')).toMatchObject([{ text: expect.stringContaining('peanuts') }])
  expect((await cued(card)).map(({ entities }) => entities).sort()).toEqual([[], ['Lin']])
  await chat(card)
  expect(asked()).toHaveLength(1)
  expect(asked()[0].text).toContain('ring [phone]')
  expect(asked()[0].text).not.toMatch(/celery|boat|cello/)
})

test("imported memories wait for the user's word, and then take at most half of each day's calls", async () => {
  const card = await dsh.starter()
  const records = Array.from({ length: 70 }, (_, i) => ({ id: `jar-${i}`, card, ...memory(`Lin filled jar ${i}`) }))
  await dsh.api('POST', `import?card=${card}`, { format: 'keepsake', version: 1, records })
  await changeSettings(dsh, { dailyCalls: 4 })
  await chat(card)
  expect(asked()).toEqual([])

  const browser = await launchChromium()
  try {
    const tab = await Tab.open(browser, dsh)
    await tab.page.evaluate((id) => localStorage.setItem('keepsake.card', id), card)
    await tab.load()
    await tab.openFull('learning')
    await tab.panel.getByText(/70 imported memories.*3 model calls/).waitFor()
    await tab.screenshot('cue-offer')
    await tab.button('Add cues').click()
    await tab.button('Add cues').waitFor({ state: 'detached' })
  } finally {
    await browser.close()
  }
  await expect.poll(() => cued(card)).toHaveLength(30)
  await setTimeout(2 * TICK)
  expect(await learning(dsh)).toMatchObject({ capped: false, today: { calls: 2 } })
  await dsh.advance(DAY)
  await expect.poll(() => cued(card)).toHaveLength(70)
})
