// The star map's speed, in Chromium on the real DSH. Run `node scripts/build.ts` first.
import { launchChromium } from '../test/support/chromium.ts'
import { Dsh } from '../test/support/dsh.ts'
import { corpus } from './corpus.ts'
import { percentile } from './measure.ts'

const SIZES = [3_000, 30_000]
const LAYOUTS = 3
const MOVES = 24
const BATCH = 2_000

/** Runs in the page, before its own scripts. */
function instrument() {
  const probe = { frames: [], tasks: [], waits: [], draws: 0 }
  window.probe = probe
  new PerformanceObserver((list) => probe.tasks.push(...list.getEntries())).observe({ type: 'longtask' })

  // WebGL's own start is the time spent making the context and waiting for its answers about itself and its shaders.
  const timeCalls = (owner, name) => {
    const call = owner[name]
    owner[name] = function (...args) {
      const start = performance.now()
      const result = call.apply(this, args)
      probe.waits.push({ start, duration: performance.now() - start })
      return result
    }
  }
  const gl = WebGL2RenderingContext.prototype
  timeCalls(HTMLCanvasElement.prototype, 'getContext')
  for (const name of Object.keys(gl)) if (name.startsWith('get')) timeCalls(gl, name)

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

/** The longest task since `from`, less what it spent on WebGL's own start. */
function longestTask(from) {
  const own = ({ startTime, duration }) =>
    probe.waits
      .filter(({ start }) => start >= startTime && start <= startTime + duration)
      .reduce((left, wait) => left - wait.duration, duration)
  return Math.max(0, ...probe.tasks.filter(({ startTime }) => startTime >= from).map(own))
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

    const from = await page.evaluate(() => performance.now())
    for (let i = 0; i < LAYOUTS; i++) {
      await page.locator('nav [data-view="stars"]').click()
      await page.locator('.keepsake canvas').waitFor()
      await untilIdle(page)
    }
    const stars = await page.locator('.keepsake output').textContent()
    const layouts = await page
      .workers()[0]
      .evaluate(() => performance.getEntriesByName('keepsake-sky').map(({ duration }) => duration))
    const hovering = await sweep(page, false)
    const turning = await sweep(page, true)
    await page.getByRole('searchbox').fill('妈妈')
    await page.getByText(/\d match/).waitFor()
    await untilIdle(page)
    const longest = await page.evaluate(longestTask, from)
    return {
      sky: stars,
      'first layout, ms': Math.round(layouts[0]),
      'median layout, ms': Math.round(percentile(layouts, 0.5)),
      'turning, ms/frame': Number(turning.perFrame.toFixed(2)),
      'hovering, ms/frame': Number(hovering.perFrame.toFixed(2)),
      'draw calls': Math.max(turning.draws, hovering.draws),
      'longest task, ms': longest > 50 ? Math.round(longest) : '≤ 50',
    }
  } finally {
    await page.close()
    await dsh.stop()
  }
}

const browser = await launchChromium()
try {
  const rows = []
  for (const size of SIZES) rows.push(await measure(browser, size))
  console.table(rows)
} finally {
  await browser.close()
}
