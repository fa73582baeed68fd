import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest'
import { Tab } from '../support/browser.ts'
import { launchChromium } from '../support/chromium.ts'
import { Dsh } from '../support/dsh.ts'

const MARKUP = '</script><!--<script>window.ran=1</script><img src=x onerror="window.ran=1"> $& ukulele'
const NAME = '</title></script><b>Mo</b>'

let dsh
let browser
let card
let tab

beforeAll(async () => {
  ;[dsh, browser] = await Promise.all([Dsh.start(), launchChromium()])
  card = await dsh.starter()
  const memory = (id, chapter, day, text) => ({ kind: 'memory', card, id, chapter, at: `${day}T04:00:00Z`, text })
  await dsh.add(
    { ...memory('cello', 'you', '2026-03-01', 'Plays the cello on Sundays'), pinned: true },
    memory('kyoto', 'moments', '2026-04-01', 'Saw fireflies in Kyoto'),
    memory('tent', 'promises', '2026-05-01', 'Promised to mend the tent'),
    memory('markup', 'works', '2026-06-01', MARKUP),
    { ...memory('gone', 'you', '2026-06-02', 'A forgotten secret'), deleted: '2026-07-01T00:00:00Z' },
    { kind: 'diary', card, day: '2026-07-01', at: '2026-07-01T01:00:00Z', text: 'A slow morning' },
    { kind: 'diary', card, day: '2026-07-01', at: '2026-07-01T12:00:00Z', text: 'Thunder after dinner' },
  )
})
afterEach(() => tab.page.context().close())
afterAll(() => Promise.all([browser.close(), dsh.stop()]))

/** Counts draw calls and keeps the contexts, in the page. */
function watchWebGl() {
  Object.assign(window, { draws: 0, contexts: new Set() })
  const { drawArrays } = WebGL2RenderingContext.prototype
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    window.draws++
    window.contexts.add(this)
    drawArrays.apply(this, args)
  }
}

async function openSky({ reducedMotion = 'reduce', script = watchWebGl, hasTouch = false } = {}) {
  const context = await browser.newContext({
    locale: 'en-US',
    reducedMotion,
    hasTouch,
    viewport: { width: 790, height: 600 },
  })
  await context.addInitScript(script)
  tab = await Tab.open(browser, dsh, { context })
  await tab.openFull()
  return tab.go('stars')
}

const countIn = (sky) => () => sky.getByRole('status').textContent()
const draws = () => tab.page.evaluate(() => window.draws)

async function drawsInASecond() {
  const before = await draws()
  await tab.page.waitForTimeout(1000)
  return (await draws()) - before
}

/** Searching flies a star to where the character stood, which tells a test where to point. */
async function flyTo(sky, text) {
  const name = sky.locator('[data-plate]').first()
  await expect.poll(() => name.getAttribute('style')).toContain('translate')
  await expect.poll(drawsInASecond).toBe(0)
  const { x, y } = await name.boundingBox()
  await sky.getByRole('searchbox').fill(text)
  await expect.poll(async () => (await name.boundingBox()).x).not.toBe(x)
  return { x, y }
}

describe('the star map', () => {
  it('filters by constellation and goes back in time', async () => {
    const sky = await openSky()
    await expect.poll(countIn(sky)).toBe('5 stars')
    const label = (name) => sky.locator('[data-plate]').getByText(name, { exact: true })
    await label('Who you are').waitFor()
    await tab.button('Moments 1', sky).click()
    await label('Who you are').waitFor({ state: 'hidden' })
    await label('Moments').waitFor()
    await tab.button('Moments 1', sky).click()

    await sky.getByRole('slider').fill('2')
    await expect.poll(countIn(sky)).toBe('2 stars')
    expect(await sky.getByRole('slider').getAttribute('aria-valuetext')).toBe('2026-04-01')
    await label('Our promises').waitFor({ state: 'hidden' })
    await tab.button('Replay how the sky grew').click()
    await expect.poll(countIn(sky)).toBe('5 stars')
    await label('Our promises').waitFor()
    expect(await tab.accessibilityFaults()).toEqual([])
  })

  it('turns under one finger, zooms under two, and opens a star on a tap', async () => {
    const sky = await openSky({ hasTouch: true })
    const session = await tab.page.context().newCDPSession(tab.page)
    const touch = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints })
    async function gesture(fingersAt) {
      await touch('touchStart', fingersAt(0))
      for (const step of [10, 20, 30]) await touch('touchMove', fingersAt(step))
      await touch('touchEnd', [])
    }
    const { x, y } = await flyTo(sky, 'fireflies')
    await tab.page.touchscreen.tap(x, y)
    await tab.dialog.getByText('Edits save by themselves').waitFor()
    await tab.escape()
    await sky.getByRole('searchbox').fill('')

    const turn = (step) => [{ x: x + step, y }]
    const pinch = (step) => [-1, 1].map((side) => ({ x: x + side * (40 + step), y }))
    for (const fingersAt of [turn, pinch]) {
      await expect.poll(drawsInASecond).toBe(0)
      const places = () => sky.locator('[data-plate]').evaluateAll((all) => all.map(({ style }) => style.cssText))
      const before = await places()
      await gesture(fingersAt)
      await expect.poll(places).not.toEqual(before)
    }
    expect([await tab.dialog.count(), await tab.page.evaluate(() => visualViewport.scale)]).toEqual([0, 1])
  })

  it('opens a diary day by any of its entries', async () => {
    const sky = await openSky()
    await sky.getByRole('searchbox').fill('thunder')
    await expect.poll(countIn(sky)).toBe('1 of 5 match')
    await tab.page.keyboard.press('Enter')
    await expect.poll(() => tab.dialog.textContent()).toMatch(/July 1, 2026.*A slow morning.*Thunder after dinner/s)
  })

  it('saves a graph.html that opens from disk, with text kept as text', async () => {
    const [held] = await dsh.records('card')
    await dsh.add({ ...held, name: NAME, stamps: { '*': [1, Date.now()] } })
    const sky = await openSky()
    await sky.getByText(NAME).waitFor()
    const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.button('Save as graph.html').click()])
    const path = join(dsh.scratch, download.suggestedFilename())
    await download.saveAs(path)

    const { page } = tab
    await page.goto('about:blank')
    await page.context().setOffline(true)
    const requests = []
    page.on('request', (request) => requests.push(request.url()))
    await page.goto(pathToFileURL(path).href)
    await expect.poll(countIn(page)).toBe('5 stars')
    await page.getByRole('searchbox').fill('forgotten secret')
    await expect.poll(countIn(page)).toBe('No star matches')
    await page.getByRole('searchbox').fill('')
    const { x, y } = await flyTo(page, 'UKULELE')
    await page.mouse.click(x, y)
    await expect.poll(() => page.getByRole('dialog').textContent()).toContain(MARKUP)
    expect(await page.title()).toBe(NAME)
    expect(await page.evaluate(() => [window.ran, document.images.length, window.draws > 0])).toEqual([
      undefined,
      0,
      true,
    ])
    expect(requests).toEqual([pathToFileURL(path).href])
  })

  it('lets a star be searched, hovered, opened and forgotten', async () => {
    const sky = await openSky()
    const { x, y } = await flyTo(sky, 'fireflies')
    await expect.poll(countIn(sky)).toBe('1 of 5 match')
    // With nothing found the camera stays, and only the pointer can light the star.
    await sky.getByRole('searchbox').fill('zeppelin')
    await expect.poll(countIn(sky)).toBe('No star matches')
    await sky.getByRole('tooltip').waitFor({ state: 'detached' })
    await tab.page.mouse.move(x + 3, y + 3)
    await expect.poll(() => sky.getByRole('tooltip').textContent()).toBe('Moments2026-04-01Saw fireflies in Kyoto')

    await tab.page.mouse.click(x, y)
    await tab.button('Forget', tab.dialog).click()
    await expect.poll(async () => (await dsh.records('memory')).find(({ id }) => id === 'kyoto').deleted).toBeTruthy()
    await tab.button('Moments 1', sky).waitFor({ state: 'detached' })
  })

  it('pulses what the last turn recalled, then rests, and frees the GPU on leaving', async () => {
    await dsh.say(await dsh.open(card), 'Do I still play the cello?')
    const sky = await openSky({ reducedMotion: 'no-preference' })
    await sky.getByText(/\d recalled last turn/).waitFor()
    await expect.poll(draws).toBeGreaterThan(0)
    await expect.poll(drawsInASecond).toBe(0)

    await tab.page.mouse.move(150, 300)
    await tab.page.mouse.down()
    const rested = await draws()
    await tab.page.mouse.move(260, 320)
    await tab.page.mouse.up()
    await expect.poll(draws).toBeGreaterThan(rested)
    await expect.poll(drawsInASecond).toBe(0)

    await tab.go('book')
    expect(await tab.page.evaluate(() => [...new Set([...window.contexts].map((gl) => gl.isContextLost()))])).toEqual([
      true,
    ])
  })

  it('points to the other views where there is no WebGL', async () => {
    const script = () => {
      HTMLCanvasElement.prototype.getContext = () => null
    }
    const sky = await openSky({ script })
    await sky.getByText("This browser can't draw the star map").waitFor()
    await tab.button('Book', sky).click()
    await tab.panel.getByText('Plays the cello on Sundays').waitFor()
  })
})
