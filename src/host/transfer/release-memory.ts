import { Session } from 'node:inspector'
import { getHeapStatistics } from 'node:v8'

const WORTH_RELEASING = 64 * 2 ** 20
/** By then the reply has gone, and nothing refers to the job's data. */
const DELAY = 1000

let timer: NodeJS.Timeout | undefined

function collect(): void {
  const { total_heap_size: heap, external_memory: buffers } = getHeapStatistics()
  if (heap + buffers < WORTH_RELEASING) return
  // The one way to ask for a collection without a flag on DSH's whole process. The session opens no port.
  const session = new Session()
  session.connect()
  session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()))
}

/** Call after a job that may have been large: an idle thread collects no garbage, and would keep its size. */
export function releaseMemory(): void {
  clearTimeout(timer)
  timer = setTimeout(collect, DELAY).unref()
}
