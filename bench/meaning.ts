// `node bench/meaning.ts <folder with the model's files> [life …]`: what recall by meaning gains, and what it costs.
import { readFileSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import { Vectors } from '../src/core/search/index/vectors.ts'
import { passageAsked, passageOf } from '../src/core/search/query/passages.ts'
import { openEncoder } from '../src/host/meaning/encoder/encoder.ts'
import { Dsh } from '../test/support/dsh.ts'
import { percentile, printTable } from './measure.ts'
import { type Life, quickPlayer, readLife, score } from './recall-lives.ts'

const [folder, ...named] = process.argv.slice(2)
const runtime = readFileSync(new URL(import.meta.resolve('onnxruntime-web/ort-wasm-simd-threaded.wasm')))
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`

/** Through `chooseNotes`, with no time limit, so that a busy machine changes nothing. */
async function gain(
  life: Life,
  encoder: Awaited<ReturnType<typeof openEncoder>>,
): Promise<Record<string, string | number>> {
  const vectors = new Vectors()
  for (const memory of life.memories) vectors.put(memory.id, await encoder.memory(passageOf(memory)))
  const nearest = new Map<string, Map<string, number>>()
  const times: number[] = []
  for (const { message, history = [] } of [
    ...life.probes,
    ...life.quiet.map((message) => ({ message, history: [] })),
  ]) {
    const before = process.cpuUsage()
    nearest.set(message, vectors.nearest(await encoder.message(passageAsked(message, history))))
    const { user, system } = process.cpuUsage(before)
    times.push((user + system) / 1000)
  }
  const [words, both] = [await score(life, quickPlayer(life)), await score(life, quickPlayer(life, nearest))]
  return {
    'Reached, words': percent(words.reached),
    'Reached, with meaning': percent(both.reached),
    'Needless, words': percent(words.needless),
    'Needless, with meaning': percent(both.needless),
    'Probes won': words.missed.filter((probe) => !both.missed.includes(probe)).length,
    'Probes lost': both.missed.filter((probe) => !words.missed.includes(probe)).length,
    'A message, median CPU ms': percentile(times, 0.5),
    'A message, p95 CPU ms': percentile(times, 0.95),
  }
}

/** In the real DSH, on Linux. The peak includes taking the model from the folder. */
async function memoryAdded(life: Life): Promise<Record<string, number>> {
  const dsh = await Dsh.start()
  const megabytes = (field: string): number =>
    (Number(readFileSync(`/proc/${dsh.process.child.pid}/status`, 'utf8').match(`${field}:\\s+(\\d+)`)[1]) * 1024) / 1e6
  try {
    await dsh.add(life.card, life.memories)
    await setTimeout(20_000)
    const before = megabytes('VmRSS')
    await dsh.api('PUT', 'meaning', { source: folder, isOn: true })
    while ((await dsh.api('GET', 'meaning')).stage.endsWith('ing')) await setTimeout(1000)
    await setTimeout(20_000)
    return { 'Memory added, MB': megabytes('VmRSS') - before, 'At its peak, MB': megabytes('VmHWM') - before }
  } finally {
    await dsh.stop()
  }
}

printTable([await memoryAdded(readLife('dev'))], ['In DSH'])
const encoder = await openEncoder(folder, runtime)
for (const name of named.length > 0 ? named : ['dev', 'en', 'zh']) {
  console.log(`\n${name}\n`)
  const columns = [await gain(readLife(name), encoder), await gain(readLife(name, { cues: false }), encoder)]
  printTable(columns, ['With cues', 'Without'])
}
