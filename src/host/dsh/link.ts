import { type Transferable, Worker } from 'node:worker_threads'
import { expose, type Remote, wrap } from 'comlink'
import type { DshPort } from '../dsh-port.ts'
import { within } from '../jobs/within.ts'
import type { Service, ServiceOptions } from '../service.ts'

export interface ThreadData {
  options: ServiceOptions
  servicePort: MessagePort
  dshPort: MessagePort
}

interface Thread {
  worker: Worker
  service: Remote<Service>
  /** Rejects the calls that are waiting, should the thread die. */
  waiting: Set<(error: Error) => void>
}

/** DSH's end of the line to our thread, which it starts again if it dies. */
export class Link {
  readonly #entry: URL
  readonly #options: ThreadData['options']
  #dsh: DshPort | undefined
  #thread: Thread | undefined
  #closed = false

  constructor(entry: URL, options: ThreadData['options']) {
    this.#entry = entry
    this.#options = options
  }

  open(dsh: DshPort): void {
    this.#dsh = dsh
    this.#thread = this.#spawn()
  }

  call<Result>(use: (service: Remote<Service>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error('Keepsake has stopped')
      this.#thread ??= this.#spawn()
      const { service, waiting } = this.#thread
      waiting.add(reject)
      use(service)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject))
    })
  }

  async close(): Promise<void> {
    const closing = this.#thread && this.call((service) => service.close())
    this.#closed = true
    if (closing) await within(3000, closing).catch(() => {})
    await this.#thread?.worker.terminate()
  }

  #spawn(): Thread {
    const [calls, callbacks] = [new MessageChannel(), new MessageChannel()]
    const workerData: ThreadData = { options: this.#options, servicePort: calls.port2, dshPort: callbacks.port2 }
    const worker = new Worker(this.#entry, {
      workerData,
      transferList: [calls.port2, callbacks.port2] as unknown as Transferable[],
      // The default of 192 MB would be most of the memory that we add.
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    })
    const thread: Thread = { worker, service: wrap<Service>(calls.port1), waiting: new Set() }
    expose(this.#dsh, callbacks.port1)
    worker.on('error', (error) => console.error('[keepsake]', error))
    worker.once('exit', () => {
      this.#thread = undefined
      for (const reject of thread.waiting) reject(new Error('Keepsake has stopped'))
    })
    return thread
  }
}
