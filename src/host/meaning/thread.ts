// The entry of the model's thread. A sentence takes it tens of milliseconds, for which no turn or route should wait.
import { readFileSync } from 'node:fs'
import { workerData } from 'node:worker_threads'
import { brotliDecompressSync } from 'node:zlib'
import { expose } from 'comlink'
import { Vectors } from '../../core/search/index/vectors.ts'
import { collectGarbage } from '../jobs/release-memory.ts'
import type { StoredVector } from '../store/vectors.ts'
import { openEncoder } from './encoder/encoder.ts'

const { folder, port } = workerData as { folder: string; port: MessagePort }
const runtime = new URL(/* @vite-ignore */ 'meaning.wasm.br', import.meta.url)
const encoder = await openEncoder(folder, brotliDecompressSync(readFileSync(runtime)))
const cards = new Map<string, Vectors>()

const service = {
  encode: encoder.memory,

  hold(rows: StoredVector[]): void {
    for (const { record, card, vector } of rows) {
      const vectors = cards.get(card) ?? new Vectors()
      cards.set(card, vectors)
      vectors.put(record, new Int8Array(vector))
    }
  },

  drop(ids: string[]): void {
    for (const vectors of cards.values()) for (const id of ids) vectors.remove(id)
  },

  /** Does now what the next turn would have to. */
  settle(): void {
    for (const vectors of cards.values()) vectors.centre()
  },

  async nearest(card: string, text: string): Promise<Map<string, number> | undefined> {
    return cards.get(card)?.nearest(await encoder.message(text))
  },
}

export type MeaningService = typeof service

// WebAssembly runs at half speed until it has been used a few times.
for (let i = 0; i < 5; i++) await service.encode('warm up '.repeat(8))
await collectGarbage()
expose(service, port)
