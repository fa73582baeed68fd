// What the plugin costs DSH, and how fast its hooks, tools and routes answer, on the real DSH.
import { renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Dsh } from '../test/support/dsh.ts'
import { queries } from './corpus.ts'
import { fill, percentile, printTable, SIZES, timed, timesOf } from './measure.ts'

const BOOTS = 7
const CONVERSATIONS = 10
const TURNS = 20

const start = (options) =>
  Dsh.start({
    env: { NODE_OPTIONS: '' },
    prepare: (dsh) => dsh.cli('plugin', '--profile', 'web', 'add', join(import.meta.dirname, 'probe')),
    ...options,
  })

/** What the probe has seen since it was last asked. */
const probe = async (dsh) => (await fetch(`${dsh.url}/probe`)).json()

async function bootTime(dsh) {
  const times = []
  for (let boot = 0; boot < BOOTS; boot++) {
    await dsh.halt()
    times.push(await timed(() => dsh.boot()))
  }
  return percentile(times, 0.5)
}

/** Returns the hooks' time in each turn, and DSH's memory afterwards. */
async function chat(dsh, card) {
  const said = queries(CONVERSATIONS * TURNS, 5)
  await probe(dsh)
  for (let i = 0; i < CONVERSATIONS; i++) {
    const conversation = await dsh.open(card)
    for (const text of said.splice(0, TURNS)) await dsh.say(conversation, text)
  }
  return probe(dsh)
}

async function toolTimes(dsh, records) {
  const memory = records.findLast((record) => record.kind === 'memory')
  const calls = [
    ...queries(5, 6).map((query) => ['persona_memory', { action: 'recall', query }]),
    ...queries(5, 7).map((text) => ['persona_memory', { action: 'remember', text }]),
    ...['list', 'stats', 'chapter'].map((action) => ['persona_memory', { action }]),
    ...['get', 'related', 'pin', 'forget'].map((action) => ['persona_memory', { action, id: memory.id }]),
    ['persona_memory', { action: 'day', day: memory.at.slice(0, 10) }],
    ['persona_memory', { action: 'timeline', query: '妈妈' }],
    ['persona_diary', { action: 'write', text: '今天很好。' }],
    ['persona_diary', { action: 'list' }],
    ['persona_library', { action: 'add', text: '一条资料。' }],
    ['persona_desk', { action: 'add', text: '一张便签。' }],
    ['persona', { action: 'status' }],
  ]
  const conversation = await dsh.open('card')
  for (const [name, args] of calls) await dsh.tool(conversation, name, args)
  const events = (await dsh.rpc('session.history', { sessionId: conversation, maxMessages: 1000 })).events.map(
    ({ event }) => event,
  )
  const [called, answered] = ['tool/call', 'tool/result'].map((type) => events.filter((event) => event.type === type))
  return called.map((call, index) => answered[index].time - call.time)
}

/** How the plugin that we replace saves: the whole store, through a temporary file. */
function rewrite(folder, records) {
  writeFileSync(join(folder, 'store.tmp'), JSON.stringify(records, null, 2))
  renameSync(join(folder, 'store.tmp'), join(folder, 'store.json'))
}

async function measure(size, bare) {
  const dsh = await start()
  await dsh.add({ kind: 'settings', reflect: false })
  await probe(dsh)
  const records = await fill(dsh, size)
  const backup = await timed(() => dsh.api('POST', 'backups'))
  const exported = await timed(async () => (await dsh.fetch('GET', 'export')).arrayBuffer())
  const { stall } = await probe(dsh)

  const boot = await bootTime(dsh)
  const firstSearch = await timed(() => dsh.search('card', '芒果'))
  // Time for the vault's first writing to end.
  await setTimeout(size / 5)
  const { steps, rss } = await chat(dsh, 'card')
  // Against the same turn in DSH without the plugin, since the hooks hold DSH's own listeners too.
  const added = steps.map((time, turn) => time - bare.steps[turn])
  const searches = await timesOf(queries(200, 8), (query) => dsh.search('card', query))
  const tools = await toolTimes(dsh, records)

  const { cursor } = await dsh.api('POST', 'sync', { cursor: null })
  cursor.seq = Number.MAX_SAFE_INTEGER
  const writes = await timesOf(queries(200, 9).entries(), ([index, text]) => {
    const record = { id: `w${index}`, kind: 'memory', card: 'card', at: new Date().toISOString(), stamps: {}, text }
    return dsh.api('POST', 'sync', { cursor, records: [record] })
  })
  const rewrites = await timesOf([1, 2, 3], () => rewrite(dsh.scratch, records))
  await dsh.stop()

  return {
    "Added before a turn's request, median ms": percentile(added, 0.5),
    "Added before a turn's request, p95 ms": percentile(added, 0.95),
    "Added before a conversation's first request, median ms": percentile(
      added.filter((_, turn) => turn % TURNS === 0),
      0.5,
    ),
    'Tool call, median ms': percentile(tools, 0.5),
    'Tool call, slowest ms': percentile(tools, 1),
    '`search` route, p95 ms': percentile(searches, 0.95),
    'First search after boot, ms': firstSearch,
    'One durable write through `sync`, median ms': percentile(writes, 0.5),
    'Rewriting a JSON store, median ms': percentile(rewrites, 0.5),
    'Export, ms': exported,
    'Backup, ms': backup,
    "Added to DSH's boot, ms": boot - bare.boot,
    "Longest stall of DSH's event loop in import, backup and export, ms": stall,
    'Memory added, MB': rss - bare.rss,
  }
}

const without = await start({ plugin: null })
const bare = { boot: await bootTime(without), ...(await chat(without)) }
await without.stop()

const columns = []
for (const size of SIZES) columns.push(await measure(size, bare))
printTable(columns)
