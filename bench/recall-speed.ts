import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { create } from '../src/core/records/edit.ts'
import type { Rec } from '../src/core/records/schema.ts'
import { corpus, queries } from './corpus.ts'
import { MOMENT } from './recall-data.ts'
import { ENGINES, type Engine } from './recall-peers.ts'

const SIZES = [1_000, 10_000, 100_000]
const QUERIES = queries(400)
const ROUNDS = 5
/** A slow engine answers fewer queries, though never so few that a 95th percentile means nothing. */
const PATIENCE_MS = 10_000
const FEWEST_QUERIES = 40

setFlagsFromString('--expose-gc')
const collect: () => void = runInNewContext('gc')

function usedMegabytes(): number {
  collect()
  collect()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return (heapUsed + arrayBuffers) / 1e6
}

/** Each query's best of up to `ROUNDS` times, which leaves out the pauses that other processes cause. */
function timeQueries(search: (text: string) => unknown): number[] {
  const times: number[] = []
  const end = performance.now() + PATIENCE_MS
  for (let i = 0; i < ROUNDS * QUERIES.length && (i < FEWEST_QUERIES || performance.now() < end); i++) {
    const place = i % QUERIES.length
    const start = performance.now()
    search(QUERIES[place] as string)
    times[place] = Math.min(times[place] ?? Infinity, performance.now() - start)
  }
  return times.sort((a, b) => a - b)
}

function measure(engine: Engine, records: Rec[]): Record<string, number> {
  const before = usedMegabytes()
  const start = process.threadCpuUsage()
  const search = engine(records)
  const { user, system } = process.threadCpuUsage(start)
  const times = timeQueries(search)
  const memory = usedMegabytes() - before
  // Used once more, so that the index was still alive when it was weighed.
  search('')
  return {
    'p95 ms': Number(times[Math.floor(times.length * 0.95)]?.toPrecision(3)),
    'build CPU ms': Math.round((user + system) / 1000),
    'index MB': Number(memory.toFixed(1)),
  }
}

export function printSpeed(): void {
  for (const size of SIZES) {
    // Through JSON, as from the store, so that no engine pays for flattening the generator's strings.
    const records: Rec[] = JSON.parse(JSON.stringify(corpus(size).map((draft) => create(draft, MOMENT))))
    const engines = Object.entries(ENGINES).filter(([name]) => name !== 'MiniSearch' || size < 100_000)
    console.log(`Speed at ${size.toLocaleString('en')} records, with whole chat messages as queries`)
    console.table(Object.fromEntries(engines.map(([name, engine]) => [name, measure(engine, records)])))
  }
}
