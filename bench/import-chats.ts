// Large chat exports through the real route, while the user goes on talking to the card that they go into.

import { once } from 'node:events'
import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs'
import { request } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { setTimeout } from 'node:timers/promises'
import { HOUR, iso, MINUTE } from '../src/core/time.ts'
import { Dsh } from '../test/support/dsh.ts'
import { proseWriter, seeded } from './corpus.ts'
import { percentile, printTable, timed } from './measure.ts'
import { peakOf, processorSeconds, residentMb } from './resident.ts'

const SIZE = Number(process.env.CHATS_MB ?? 400) * 2 ** 20
/** Per reply, in clauses of about 15 characters, and in search results. */
const MIXES = {
  'Mostly thinking and metadata': { answer: 40, thinking: 100, results: 10 },
  'Mostly text': { answer: 80, thinking: 0, results: 0 },
}
const NEEDLE = '琥珀色的旧风筝'

/** DeepSeek's older layout, which is one file. Four chats in five are in Chinese. */
function* exportOf({ answer, thinking, results }) {
  const [prose, random] = [proseWriter(5), seeded(6)]
  for (let n = 0, size = 0; size < SIZE; n++) {
    const isChinese = n % 5 > 0
    const write = (clauses) =>
      Array.from({ length: Math.ceil((clauses * 2 * random()) / 4) }, () => prose(isChinese, 4)).join(n % 2 ? '' : '\n')
    const found = (_, i) => ({
      url: `https://example.com/${n}/${i}`,
      title: prose(isChinese, 1),
      snippet: write(8),
      cite_index: i,
    })
    const began = Date.UTC(2025, 0) + n * 3 * HOUR
    const mapping = { root: { id: 'root', parent: null, children: ['1'], message: null } }
    for (let id = 1, last = 2 * Math.ceil(30 * random()); id <= last; id++) {
      const fragments =
        id % 2
          ? [{ type: 'REQUEST', content: write(3) }]
          : [
              { type: 'THINK', content: write(thinking) },
              { type: 'SEARCH', results: Array.from({ length: results }, found) },
              { type: 'RESPONSE', content: `${write(answer)}${n === 100 && id === 2 ? NEEDLE : ''}[citation:1]` },
            ]
      const message = { files: [], model: 'deepseek-reasoner', inserted_at: iso(began + id * MINUTE), fragments }
      mapping[id] = { id: String(id), parent: String(id - 1 || 'root'), children: [String(id + 1)], message }
    }
    const chat = Buffer.from(
      `${n ? ',' : '['}${JSON.stringify({ id: `chat-${n}`, title: prose(isChinese, 1), mapping })}`,
    )
    size += chat.length
    yield chat
  }
  yield ']'
}

/** Unlike `fetch`, this waits for as long as it takes. */
async function upload(url, path) {
  const outgoing = request(url, { method: 'POST' })
  const [[response]] = await Promise.all([once(outgoing, 'response'), pipeline(createReadStream(path), outgoing)])
  return json(response)
}

async function measure(path) {
  const dsh = await Dsh.start({ language: 'zh', env: { NODE_OPTIONS: '' } })
  try {
    const card = await dsh.starter()
    await dsh.add({ kind: 'memory', card, text: '对方对花生过敏' })
    const turn = async () => {
      const { system, text } = await dsh.say(await dsh.open(card), '晚上想吃宫保鸡丁')
      dsh.model.requests.length = 0
      return system.includes('念念') && text.includes('对方对花生过敏')
    }
    for (let i = 0; i < 3; i++) await turn()
    const [before, spent] = [residentMb(dsh), processorSeconds(dsh)]
    const [served, waits] = [[], []]
    let reply
    const importing = peakOf(dsh, async () => {
      reply = await upload(`${dsh.url}/keepsake/api/import?card=${card}`, path).catch((error) => ({ error }))
    })
    for (let i = 0; !reply; i++) {
      waits.push(await timed(() => dsh.api('GET', 'imports/progress')))
      if (i % 20 === 0) served.push(await turn())
      await setTimeout(200)
    }
    const peak = await importing
    if (reply.error) throw new Error(reply.error.message)
    let hits
    const search = await timed(async () => {
      hits = await dsh.search(card, NEEDLE)
    })
    if (!JSON.stringify(hits).includes(NEEDLE)) throw new Error('The messages are not searchable')
    return {
      'File, MB': statSync(path).size / 2 ** 20,
      Chats: reply.chats.length,
      Messages: reply.added.message,
      'Characters kept, millions': reply.chats.reduce((sum, { size }) => sum + size, 0) / 1e6,
      'Import, s': peak.seconds,
      'Processor time, s': processorSeconds(dsh) - spent,
      'Memory added at the peak, MB': peak['added (MB)'],
      'Still added afterwards, MB': residentMb(dsh) - before,
      'Turns meanwhile that had their card and memories': `${served.filter(Boolean).length} of ${served.length}`,
      'Wait for an answer meanwhile, p95, ms': percentile(waits, 0.95),
      'First search afterwards, ms': search,
    }
  } finally {
    await dsh.stop()
  }
}

const dir = mkdtempSync(join(tmpdir(), 'keepsake-bench-'))
try {
  const columns = []
  for (const mix of Object.values(MIXES)) {
    await pipeline(exportOf(mix), createWriteStream(join(dir, 'conversations.json')))
    columns.push(await measure(join(dir, 'conversations.json')))
  }
  printTable(columns, Object.keys(MIXES))
} finally {
  rmSync(dir, { recursive: true })
}
