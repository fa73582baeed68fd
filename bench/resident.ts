// DSH's memory and load, as the system sees them.
import { execFile, execFileSync } from 'node:child_process'
import { setTimeout } from 'node:timers/promises'
import type { Dsh } from '../test/support/dsh.ts'
import { timed } from './measure.ts'

const ps = (dsh: Dsh, column: string): string =>
  String(execFileSync('ps', ['-o', `${column}=`, '-p', String(dsh.process.child.pid)]))

export const residentMb = (dsh: Dsh): number => Math.round(Number(ps(dsh, 'rss')) / 1024)

export const processorSeconds = (dsh: Dsh): number =>
  ps(dsh, 'time')
    .split(':')
    .reduce((seconds, part) => 60 * seconds + Number(part), 0)

/** The vault writes its pages after an import, which must not be counted against the next task. */
export async function untilIdle(dsh: Dsh): Promise<void> {
  for (let spent = ''; spent !== ps(dsh, 'time'); await setTimeout(6000)) spent = ps(dsh, 'time')
}

/** Seconds, and how far DSH's resident memory rose meanwhile. */
export async function peakOf(dsh: Dsh, work: () => Promise<unknown>): Promise<Record<string, number>> {
  const before = residentMb(dsh)
  let peak = before
  const sample = (_: unknown, rss: string): void => {
    peak = Math.max(peak, Math.round(Number(rss) / 1024))
  }
  // Not waited for, or looking would hold up the upload.
  const watch = setInterval(() => execFile('ps', ['-o', 'rss=', '-p', String(dsh.process.child.pid)], sample), 100)
  const ms = await timed(work).finally(() => clearInterval(watch))
  return { seconds: Math.round(ms / 1000), 'added (MB)': peak - before }
}
