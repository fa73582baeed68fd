import { expect, test } from 'vitest'
import { quickPlayer, readLife, score } from '../../../bench/recall-lives.ts'
import { MOMENT } from './support.ts'

// A little under today's figures, so that a change which costs recall has to say so here.
test.each([
  ['dev', true, 0.89, 0.05],
  ['dev', false, 0.75, 0.04],
  ['en', true, 0.88, 0.08],
  ['en', false, 0.75, 0.05],
  ['south', true, 0.87, 0.11],
  ['south', false, 0.82, 0.06],
])('the life %s, with cues: %s', async (name, cues, reached, needless) => {
  const life = readLife(name, { cues, now: MOMENT.now })
  const scored = await score(life, quickPlayer(life))
  expect(scored.reached).toBeGreaterThanOrEqual(reached)
  expect(scored.needless).toBeLessThanOrEqual(needless)
})
