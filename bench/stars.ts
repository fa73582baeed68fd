// The star map's speed, in Chromium on the real DSH.
import { launchChromium } from '../test/support/chromium.ts'
import { Dsh } from '../test/support/dsh.ts'
import { corpus } from './corpus.ts'

const SIZES = [3_000, 30_000]
const MOVES = 24
const BATCH = 2_000

/** Runs in the page, before its own scripts. */
function instrument() {
  const probe = { frames: [], draws: 0 }
  window.probe = probe
  const gl = WebGL2RenderingContext.prototype
  const { drawArrays } = gl
  gl.drawArrays = function (...args) {
    probe.draws++
    drawArrays.apply(this, args)
  }
  const request = window.requestAnimationFrame
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const before = probe.draws
      callback(now)
      if (probe.draws > before) probe.frames.push(probe.draws - before)
    })
}

async function untilIdle(page) {
  for (let before = -1, now = 0; now !== before; now = await page.evaluate(() => probe.draws)) {
    before = now
    await page.waitForTimeout(1000)
  }
}

/** Script per frame is the CPU time of everything on the main thread: event handlers, the frame itself and the caption. */
async function sweep(page, isTurning) {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const scriptTime = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration').value * 1000
  await page.mouse.move(500, 500)
  await untilIdle(page)
  await page.evaluate(() => probe.frames.splice(0))
  const before = await scriptTime()
  if (isTurning) await page.mouse.down()
  for (let i = 1; i <= MOVES; i++) await page.mouse.move(500 + i * 18, 500 - i * 3)
  if (isTurning) await page.mouse.up()
  await untilIdle(page)
  const spent = (await scriptTime()) - before
  const frames = await page.evaluate(() => probe.frames)
  return { perFrame: spent / frames.length, draws: Math.max(...frames) }
}

/**
 * The longest task on the threads of this name, in ms. Without a GPU the main thread waits while each frame is
 * drawn in software, so its CPU time is what tells of our own work.
 */
function longestTask(events, thread) {
  const key = ({ pid, tid }) => `${pid}:${tid}`
  const threads = new Set(events.filter(({ args }) => args?.name === thread).map(key))
  const tasks = events.filter((event) => event.name === 'RunTask' && threads.has(key(event)))
  const most = (field) => Math.round(tasks.reduce((longest, task) => Math.max(longest, task[field] ?? 0), 0) / 1000)
  return { cpu: most('tdur'), elapsed: most('dur') }
}

async function measure(browser, size) {
  const dsh = await Dsh.start()
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' })
  try {
    const drafts = corpus(size, { card: await dsh.starter(), now: Date.now(), memories: 0.99 })
    for (let i = 0; i < size; i += BATCH) await dsh.add(drafts.slice(i, i + BATCH))
    page.setDefaultTimeout(300_000)
    await page.addInitScript(instrument)
    await page.goto(dsh.url)
    await page.getByRole('button', { name: 'Continue' }).click()
    await page.locator('[data-keepsake="entry"]').click()
    const memories = drafts.filter(({ kind }) => kind === 'memory').length
    await page.getByRole('button', { name: `${memories.toLocaleString('en')} memories` }).waitFor()

    await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] })
    await page.locator('nav [data-view="stars"]').click()
    await page.locator('.keepsake canvas').waitFor()
    await untilIdle(page)
    const stars = await page.locator('.keepsake output').textContent()
    const layout = await page.workers()[0].evaluate(() => performance.getEntriesByName('keepsake-sky')[0].duration)
    const hovering = await sweep(page, false)
    const turning = await sweep(page, true)
    await page.getByRole('searchbox').fill('妈妈')
    await page.getByText(/\d match/).waitFor()
    await untilIdle(page)
    const { traceEvents } = JSON.parse(await browser.stopTracing())
    const main = longestTask(traceEvents, 'CrRendererMain')
    return {
      Sky: stars,
      'Layout, ms': Math.round(layout),
      'Longest worker task, CPU ms': longestTask(traceEvents, 'DedicatedWorker thread').cpu,
      'Script per frame while turning, CPU ms': turning.perFrame.toFixed(1),
      'Script per frame while hovering, CPU ms': hovering.perFrame.toFixed(1),
      'Draw calls per frame': Math.max(turning.draws, hovering.draws),
      'Longest main-thread task, CPU ms': main.cpu,
      'Longest main-thread task with waits for WebGL, ms': main.elapsed,
    }
  } finally {
    await page.close()
    await dsh.stop()
  }
}

const browser = await launchChromium()
try {
  const columns = []
  for (const size of SIZES) columns.push(await measure(browser, size))
  for (const row of Object.keys(columns[0])) {
    console.log(`| ${row} | ${columns.map((column) => column[row]).join(' | ')} |`)
    if (row === 'Sky') console.log(`|---|${'---:|'.repeat(SIZES.length)}`)
  }
} finally {
  await browser.close()
}
