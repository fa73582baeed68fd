import { type Transferable, Worker } from 'node:worker_threads'
import { type Remote, wrap } from 'comlink'
import type { MeaningService } from './thread.ts'

/** Our end of the line to the model's thread. */
export class ModelThread {
  readonly #worker: Worker
  readonly #service: Remote<MeaningService>
  readonly #waiting = new Set<(error: unknown) => void>()
  /** Why it is no longer running. */
  end: unknown

  constructor(folder: string) {
    const { port1, port2: port } = new MessageChannel()
    this.#service = wrap(port1)
    this.#worker = new Worker(new URL(/* @vite-ignore */ 'meaning.js', import.meta.url), {
      workerData: { folder, port },
      transferList: [port as unknown as Transferable],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    })
    this.#worker.on('error', (error) => (this.end = error))
    this.#worker.once('exit', () => {
      this.end ??= new Error('it has stopped')
      for (const reject of this.#waiting) reject(this.end)
    })
  }

  get isBusy(): boolean {
    return this.#waiting.size > 0
  }

  call<Result>(use: (service: Remote<MeaningService>) => Promise<Result>): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      if (this.end) throw this.end
      this.#waiting.add(reject)
      use(this.#service)
        .finally(() => this.#waiting.delete(reject))
        .then(resolve, reject)
    })
  }

  async stop(): Promise<void> {
    await this.#worker.terminate()
  }
}
