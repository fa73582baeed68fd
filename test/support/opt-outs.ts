import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { optOutIn } from '../../src/core/privacy/opt-out.ts'

/** The innocent messages that are dropped, the requests left to the model, and those that reach too far or not far enough back. */
export function optOutErrors(half) {
  const lines = readFileSync(join(import.meta.dirname, `../fixtures/privacy/opt-out-${half}.jsonl`), 'utf8')
    .trim()
    .split('\n')
  const rows = lines.map((line) => JSON.parse(line)).map(({ text, asks }) => ({ asks, found: optOutIn(text) }))
  const { innocent, requests } = Object.groupBy(rows, ({ asks }) => (asks === 'none' ? 'innocent' : 'requests'))
  return {
    innocent,
    requests,
    dropped: innocent.filter(({ found }) => found),
    missed: requests.filter(({ found }) => !found),
    wrongTurn: requests.filter(({ asks, found }) => found && found !== asks),
  }
}
