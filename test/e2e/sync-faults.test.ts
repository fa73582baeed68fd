import { join } from 'node:path'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { check } from '../../src/core/check.ts'
import { LIMITS } from '../../src/core/limits.ts'
import { SyncRequest } from '../../src/core/records/sync.ts'
import { Database } from '../../src/host/store/database.ts'
import { exchange } from '../../src/host/store/exchange.ts'
import { openDatabase } from '../../src/host/store/open.ts'
import { Store } from '../../src/host/store/store.ts'
import { launchChromium } from '../support/chromium.ts'
import { scratchFolder } from '../support/scratch.ts'

const RUNS = Number(process.env.SYNC_RUNS ?? 60)
const FIRST_SEED = Number(process.env.SYNC_FIRST ?? 0)
const TABLES = ['records', 'commits']

/** A real store, and the accidents that can befall its folder. */
function startHost(folder) {
  const db = new Database(openDatabase(join(folder, 'keepsake.db')))
  db.connection.exec('PRAGMA synchronous = OFF')
  const store = new Store(db)
  let copies = []
  const swap = (copy = [[], []]) =>
    db.transaction(() => {
      for (const [index, table] of TABLES.entries()) {
        db.run(`DELETE FROM ${table}`)
        for (const row of copy[index].map(Object.values))
          db.run(`INSERT INTO ${table} VALUES (${row.map(() => '?')})`, ...row)
      }
    })
  const actions = {
    sync: (body) => exchange(store, check(SyncRequest, body), 4),
    dump: () => `[${db.all('SELECT json FROM records ORDER BY id').map((row) => row.json)}]`,
    write: (record) => void store.write([record]),
    'copy-folder': () => void copies.push(TABLES.map((table) => db.all(`SELECT * FROM ${table}`))),
    'swap-folder': ({ copy }) => swap(copies[copy]),
    head: () => String(store.head),
    reset({ versions }) {
      LIMITS.versions = versions
      copies = []
      swap()
    },
  }
  return (action, body) => {
    try {
      return actions[action](JSON.parse(body)) ?? '{}'
    } catch (error) {
      if (error.code === 'foreign-store') return error.code
      throw error
    }
  }
}

test(`in ${RUNS} seeded runs all copies converge, no saved text is lost and nothing erased comes back`, {
  timeout: 0,
}, async () => {
  const entry = join(import.meta.dirname, '../support/sync-simulation.ts')
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, lib: { entry, name: 'simulation', formats: ['iife'] } },
  })
  const askHost = startHost(scratchFolder())
  const browser = await launchChromium()
  onTestFinished(() => browser.close())

  const total = { saved: 0, erased: 0, foreign: 0, thinned: 0 }
  for (let first = FIRST_SEED; first < FIRST_SEED + RUNS; first += 100) {
    const page = await browser.newPage()
    await page.exposeFunction('askHost', askHost)
    // Locks need a secure origin. Nothing is fetched from it.
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '' }))
    await page.goto('https://simulation.test/')
    await page.addScriptTag({ content: output[0].code })
    for (let seed = first; seed < Math.min(FIRST_SEED + RUNS, first + 100); seed++) {
      for (const [name, count] of Object.entries(await page.evaluate((each) => simulate(each), seed)))
        total[name] += count
    }
    await page.context().close()
  }
  console.log(
    `${RUNS} runs: ${total.saved} texts saved, ${total.erased} erasures, ${total.foreign} unknown histories met, ${total.thinned} texts thinned out`,
  )
  expect(Math.min(...Object.values(total))).toBeGreaterThan(RUNS / 4)
})
