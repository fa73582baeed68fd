import { Session } from 'node:inspector/promises'
import { performance } from 'node:perf_hooks'
import { getHeapStatistics } from 'node:v8'
import type { Job } from './jobs.ts'

const WORTH_RELEASING = 32 * 2 ** 20
const IDLE = 0.05

const size = (): number => getHeapStatistics().total_heap_size + getHeapStatistics().external_memory

let settled = size()
let load = performance.eventLoopUtilization()

/** The one way to ask for a collection without a flag on DSH's whole process. The session opens no port. */
export async function collectGarbage(): Promise<void> {
  const session = new Session()
  session.connect()
  await session.post('HeapProfiler.collectGarbage')
  setImmediate(() => session.disconnect())
}

/** An idle thread collects no garbage, and would keep the size of its last import. */
export const releaseMemory: Job = {
  name: 'memory',
  trouble: ['没能释放内存', 'Memory could not be released'],
  isShared: true,
  isDue() {
    const { utilization } = performance.eventLoopUtilization(load)
    load = performance.eventLoopUtilization()
    return utilization < IDLE && size() > settled + WORTH_RELEASING
  },
  async work() {
    await collectGarbage()
    settled = size()
  },
}
