// The time that a large lorebook adds before each request, on the real DSH.
import { join } from 'node:path'
import { triggeredLore } from '../src/core/lore/activate.ts'
import { withTimeLimit } from '../src/formats/time-limit.ts'
import { Dsh } from '../test/support/dsh.ts'
import { queries } from './corpus.ts'
import { percentile, printTable, timed } from './measure.ts'

const ENTRIES = 5000
const TURNS = 60
const PROSE = queries(2000, 3)

const nameOf = (n) => String.fromCharCode(0x5100 + (n % 70), 0x6200 + (Math.floor(n / 70) % 72), 0x57ce)
const prose = (from, lines) => PROSE.slice(from % 1900, (from % 1900) + lines).join('。')

/** Each entry names two others, so every hit starts a chain that runs until the budget is spent. */
const book = (keysOf, scan_depth = 2) => ({
  scan_depth,
  entries: Array.from({ length: ENTRIES }, (_, n) => ({
    keys: keysOf(nameOf(n)),
    content: `${prose(n, 12)}${nameOf((n * 7 + 1) % ENTRIES)}，${nameOf((n * 13 + 5) % ENTRIES)}`,
  })),
})
const words = (name) => [name, `${name}主`, `旧${name}`]
const BOOKS = {
  'No lore': undefined,
  'Plain keys': book(words),
  'Plain keys, 100 messages deep': book(words, 100),
  Patterns: book((name) => [`/(?:旧|新)?${name}(?:主|门)?/i`]),
}

const askedIn = (turn) => `我们去${nameOf(turn * 83)}吧`
const replyIn = (turn) => prose(turn * 30, 30)

/** Processor time, which a busy machine distorts less than the clock's. */
function choosingTimes(lore) {
  const messages = []
  const usual = { budget: 4000, chains: true, alreadySent: () => false, guard: withTimeLimit }
  return Array.from({ length: TURNS }, (_, turn) => {
    const messageCount = messages.push(askedIn(turn))
    const before = process.cpuUsage()
    triggeredLore(lore, { ...usual, messages, messageCount, macros: { char: '小灯', user: '你', seed: '' } })
    const { user, system } = process.cpuUsage(before)
    messages.push(replyIn(turn))
    return (user + system) / 1000
  })
}

async function measure(character_book) {
  const dsh = await Dsh.start({
    env: { NODE_OPTIONS: '' },
    prepare: (dsh) => dsh.cli('plugin', '--profile', 'web', 'add', join(import.meta.dirname, 'probe')),
  })
  await dsh.add({ kind: 'settings', reflect: false })
  const card = { spec: 'chara_card_v2', data: { name: '小灯', character_book } }
  const imported = await timed(() => dsh.api('POST', 'import', card))
  await dsh.restart()
  const conversation = await dsh.open((await dsh.api('GET', 'cards')).find(({ name }) => name === '小灯').id)
  let answered = 0
  for (let turn = 0; turn < TURNS; turn++) {
    const { text } = await dsh.say(conversation, askedIn(turn), replyIn(turn))
    answered += Number(text.includes(character_book?.entries[turn * 83].content))
  }
  const { steps } = await (await fetch(`${dsh.url}/probe`)).json()
  const lore = await dsh.records('library')
  await dsh.stop()
  const choosing = choosingTimes(lore)
  return {
    'Choosing lore, median CPU ms': percentile(choosing, 0.5),
    'Choosing lore the first time, CPU ms': choosing[0],
    'Before a request, median ms': percentile(steps, 0.5),
    'Before a request, p95 ms': percentile(steps, 0.95),
    'Before the first request after boot, ms': steps[0],
    'Turns whose entry reached the model': character_book ? `${answered} of ${TURNS}` : '',
    'Import, ms': imported,
  }
}

const columns = []
for (const lore of Object.values(BOOKS)) columns.push(await measure(lore))
printTable(columns, Object.keys(BOOKS))
