// Imports and exports through the real routes, beside what parsing the same file and writing it to SQLite alone takes.
import { hash, randomBytes } from 'node:crypto'
import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { pipeline } from 'node:stream/promises'
import { writeArchive } from '../src/formats/write-archive.ts'
import { Dsh } from '../test/support/dsh.ts'
import { PIXEL } from '../test/support/records.ts'
import { corpus } from './corpus.ts'
import { peakOf, residentMb, untilIdle } from './resident.ts'

const COUNT = Number(process.argv[2] ?? 100_000)
const PICTURES = Number(process.argv[3] ?? 2000)
const ROUNDS = 3
const MB = 2 ** 20

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[number, Result]> {
  const start = performance.now()
  const result = await work()
  return [performance.now() - start, result]
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0

/** The least that any importer and exporter must do: one table with a key, and one transaction. */
async function bare(file: Uint8Array): Promise<{ write: number; read: number }> {
  const dir = mkdtempSync(join(tmpdir(), 'keepsake-bench-'))
  const db = new DatabaseSync(join(dir, 'bare.db'))
  db.exec('PRAGMA journal_mode = WAL; CREATE TABLE records (id TEXT PRIMARY KEY, json TEXT)')
  const [write] = await timed(() => {
    const insert = db.prepare('INSERT INTO records VALUES (?, ?)')
    db.exec('BEGIN')
    for (const record of JSON.parse(new TextDecoder().decode(file)).records)
      insert.run(record.id, JSON.stringify(record))
    db.exec('COMMIT')
  })
  const rows = db.prepare('SELECT json FROM records')
  const [read] = await timed(() => Buffer.from(JSON.stringify(rows.all().map(({ json }) => JSON.parse(String(json))))))
  db.close()
  rmSync(dir, { recursive: true })
  return { write, read }
}

const records = [{ kind: 'card', id: 'card', name: 'Bench' }, ...corpus(COUNT)]
const file = Buffer.from(JSON.stringify({ format: 'keepsake', version: 1, records }))
const times: Record<string, { ours: number[]; bare: number[] }> = {}
const note = (task: string, ours: number, least: number): void => {
  times[task] ??= { ours: [], bare: [] }
  times[task].ours.push(ours)
  times[task].bare.push(least)
}

let memory = ''
let exportSize = 0
for (let round = 1; round <= ROUNDS; round++) {
  const dsh = await Dsh.start({ env: { NODE_OPTIONS: '' } })
  try {
    const send = (bytes: Uint8Array): Promise<[number, unknown]> =>
      timed(() => dsh.api('POST', 'import?name=bench.json', bytes))
    const least = await bare(file)
    const before = residentMb(dsh)
    note('import', (await send(file))[0], least.write)
    const justAfter = residentMb(dsh)
    await untilIdle(dsh)
    memory = `DSH's memory: ${before} MB before the import, ${justAfter} MB just after, ${residentMb(dsh)} MB once idle`
    note('the same again', (await send(file))[0], least.write)
    const [exporting, archive] = await timed(async () => (await dsh.fetch('GET', 'export')).bytes())
    exportSize = Math.round(archive.length / MB)
    const leastForArchive = await bare(archive)
    note('export', exporting, leastForArchive.read)
    note('import of that export', (await send(archive))[0], leastForArchive.write)
  } finally {
    await dsh.stop()
  }
}

console.log(`${COUNT} records in ${Math.round(file.length / MB)} MB; the median of ${ROUNDS} rounds`)
console.table(
  Object.entries(times).map(([task, { ours, bare }]) => ({
    task,
    'route (ms)': Math.round(median(ours)),
    'JSON + SQLite alone (ms)': Math.round(median(bare)),
    ratio: Number((median(ours) / median(bare)).toFixed(1)),
  })),
)
console.log(`${memory}; the export is ${exportSize} MB`)

// Each file goes into an empty home, whose export is the next file.
const dir = mkdtempSync(join(tmpdir(), 'keepsake-bench-'))
const noise = randomBytes(MB)
const pictureOf = (n: number): Buffer => Buffer.concat([PIXEL, Buffer.from(`${n} `), noise], MB)
const hashes = Array.from({ length: PICTURES }, (_, n) => hash('sha256', pictureOf(n)))
const stickers = hashes.map((picture) => ({ kind: 'sticker', id: picture, card: 'card', picture }))
const pictures = hashes.values().map((picture, n) => [picture, pictureOf(n)])
await pipeline(writeArchive({ records: [records[0], ...stickers], pictures }), createWriteStream(join(dir, 'keepsake')))
const peaks: Record<string, object> = {}
try {
  for (const [from, to] of [
    ['keepsake', 'zip'],
    ['zip', 'keepsake'],
  ]) {
    const dsh = await Dsh.start({ env: { NODE_OPTIONS: '' } })
    const note = async (task: string, format: string, work: () => Promise<unknown>): Promise<void> => {
      const peak = await peakOf(dsh, work)
      peaks[`${task} ${format}`] = { ...peak, 'file (MB)': Math.round(statSync(join(dir, format)).size / MB) }
    }
    try {
      await note('import', from, async () => {
        const upload = { method: 'POST', body: createReadStream(join(dir, from)), duplex: 'half' }
        const { added } = await (await fetch(`${dsh.url}/keepsake/api/import`, upload)).json()
        if (added.sticker !== PICTURES) throw new Error('Stickers are missing')
      })
      await note('export', to, async () =>
        pipeline((await dsh.fetch('GET', `export?format=${to}`)).body, createWriteStream(join(dir, to))),
      )
    } finally {
      await dsh.stop()
    }
  }
} finally {
  rmSync(dir, { recursive: true })
}
console.log(`${PICTURES} stickers of 1 MB`)
console.table(peaks)

await import('./import-chats.ts')
