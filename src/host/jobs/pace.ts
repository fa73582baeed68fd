import { setImmediate } from 'node:timers/promises'

const SLICE = 3
let lastPause = 0

/** Await this in any long loop: every few milliseconds it lets a turn's recall go first. */
export async function pace(): Promise<void> {
  if (performance.now() - lastPause < SLICE) return
  await setImmediate()
  lastPause = performance.now()
}
