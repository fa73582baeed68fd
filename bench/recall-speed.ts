import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { create } from '../src/core/edit.ts'
import type { Rec } from '../src/core/records.ts'
import { corpus, queries } from './corpus.ts'
import { MOMENT } from './recall-data.ts'
import { ENGINES, type Engine } from './recall-peers.ts'

const SIZES = [1_000, 10_000, 100_000]
const QUERIES = queries(400)
const WARM_UP = queries(2000, 3)
/** A slow engine answers fewer queries, though never so few that a 95th percentile means nothing. */
const PATIENCE_MS = 3000
const FEWEST_QUERIES = 60

setFlagsFromString('--expose-gc')
const collect: () => void = runInNewContext('gc')

function usedMegabytes(): number {
  collect()
  collect()
  const { heapUsed, arrayBuffers } = process.memoryUsage()
  return (heapUsed + arrayBuffers) / 1e6
}

function timeQueries(search: (text: string) => unknown, texts: string[], patience: number, fewest: number): number[] {
  const times = []
  const end = performance.now() + patience
  for (const text of texts) {
    const start = performance.now()
    if (start > end && times.length >= fewest) break
    search(text)
    times.push(performance.now() - start)
  }
  return times.sort((a, b) => a - b)
}

function measure(engine: Engine, records: Rec[]): Record<string, number> {
  const before = usedMegabytes()
  const start = performance.now()
  const search = engine(records)
  const build = performance.now() - start
  timeQueries(search, WARM_UP, PATIENCE_MS / 4, 1)
  const memory = usedMegabytes() - before
  const times = timeQueries(search, QUERIES, PATIENCE_MS, FEWEST_QUERIES)
  return {
    'p95 ms': Number(times[Math.floor(times.length * 0.95)]?.toPrecision(3)),
    'build ms': Math.round(build),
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
