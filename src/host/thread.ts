// The entry of our worker thread. Store, index and imports live here, where they can't stall DSH.
import { workerData } from 'node:worker_threads'
import { expose, wrap } from 'comlink'
import type { ThreadData } from './dsh/link.ts'
import type { DshPort } from './dsh-port.ts'
import { Service } from './service.ts'

const { options, servicePort, dshPort } = workerData as ThreadData

process.on('unhandledRejection', (error) => console.error('[keepsake]', error))

const service = new Service(options, wrap<DshPort>(dshPort) as DshPort)
expose(service, servicePort)
service.start()
