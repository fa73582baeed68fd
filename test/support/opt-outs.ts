import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { optOutIn } from '../../src/core/privacy/opt-out.ts'

/** The shares of innocent messages that are dropped, of requests left to the model, and of those that reach too far or not far enough back. */
export function optOutErrors(half) {
  const lines = readFileSync(join(import.meta.dirname, `../fixtures/privacy/opt-out-${half}.jsonl`), 'utf8')
    .trim()
    .split('\n')
  const rows = lines.map((line) => JSON.parse(line)).map(({ text, asks }) => ({ asks, found: optOutIn(text) }))
  const { innocent, requests } = Object.groupBy(rows, ({ asks }) => (asks === 'none' ? 'innocent' : 'requests'))
  const share = (of, isWrong) => of.filter(isWrong).length / of.length
  return {
    dropped: share(innocent, ({ found }) => found),
    missed: share(requests, ({ found }) => !found),
    wrongTurn: share(requests, ({ asks, found }) => found && found !== asks),
  }
}
