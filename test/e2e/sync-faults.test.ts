import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { check } from '../../src/core/check.ts'
import { SyncRequest } from '../../src/core/records/sync.ts'
import { Database } from '../../src/host/store/database.ts'
import { exchange } from '../../src/host/store/exchange.ts'
import { openDatabase } from '../../src/host/store/open.ts'
import { Store } from '../../src/host/store/store.ts'
import { launchChromium } from '../support/chromium.ts'
import { scratchFolder } from '../support/scratch.ts'

const RUNS = Number(process.env.SYNC_RUNS ?? 60)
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
    reset() {
      copies = []
      swap()
    },
  }
  return createServer(async (request, response) => {
    if (request.method === 'GET') return response.end()
    try {
      response.end(actions[request.url.slice(1)](await json(request)) ?? '{}')
    } catch (error) {
      response.writeHead(500).end(error.code === 'foreign-store' ? error.code : error.stack)
    }
  }).listen(0, '127.0.0.1')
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
  const server = startHost(scratchFolder())
  await once(server, 'listening')
  const browser = await launchChromium()
  onTestFinished(async () => {
    await browser.close()
    server.close()
  })

  const total = { saved: 0, erased: 0, foreign: 0 }
  for (let first = 0; first < RUNS; first += 100) {
    const page = await browser.newPage()
    await page.goto(`http://127.0.0.1:${server.address().port}/`)
    await page.addScriptTag({ content: output[0].code })
    for (let seed = first; seed < Math.min(RUNS, first + 100); seed++) {
      for (const [name, count] of Object.entries(await page.evaluate((each) => simulate(each), seed)))
        total[name] += count
    }
    await page.context().close()
  }
  console.log(
    `${RUNS} runs: ${total.saved} texts saved, ${total.erased} erasures, ${total.foreign} unknown histories met`,
  )
  expect(Math.min(...Object.values(total))).toBeGreaterThan(RUNS / 4)
})
