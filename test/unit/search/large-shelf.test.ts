import { expect, test } from 'vitest'
import { seeded } from '../../../bench/corpus.ts'
import { Shelves } from '../../../src/core/memory/shelves.ts'
import { create } from '../../../src/core/records/edit.ts'
import { tombstone } from '../../../src/core/records/schema.ts'
import { Postings } from '../../../src/core/search/index/postings.ts'
import { temporaryOverflow } from '../../../src/host/store/overflow.ts'
import { MOMENT } from './support.ts'

test('postings that overflow read as those in memory, through adding, asking and dropping', () => {
  const [spilled, plain] = [new Postings(temporaryOverflow(), 0), new Postings()]
  const random = seeded(3)
  const live = new Map()
  for (let slot = 1; slot < 2 ** 24 && live.size < 6000; slot += Math.ceil(20_000 ** random() / 4)) {
    const terms = [1, 2, 3].filter((term) => random() < 1 / term)
    const impact = Math.ceil(random() * 255)
    live.set(slot, terms)
    for (const postings of [spilled, plain]) for (const term of terms) postings.add(term, slot, impact)
    if (live.size % 2500 === 0) expect(spilled.impact(1, slot)).toBe(impact & 127)
  }
  expect(spilled.list(2)).toEqual(plain.list(2))
  for (const [slot, terms] of [...live].filter(() => random() < 0.7)) {
    live.delete(slot)
    for (const postings of [spilled, plain]) for (const term of terms) postings.drop(term, (other) => live.has(other))
  }
  for (const term of [1, 2, 3]) {
    expect(plain.count(term)).toBeGreaterThan(400)
    expect([spilled.count(term), spilled.list(term)]).toEqual([plain.count(term), plain.list(term)])
  }
})

test('a text that a full shelf leaves in storage is found, and follows an edit and an erasure', async () => {
  const stored = new Map()
  let reads = 0
  const shelves = new Shelves(async function* () {}, {
    textOf: (id) => ++reads && (stored.get(id) ?? ''),
    overflow: temporaryOverflow(),
  })
  const shelf = await shelves.of('card')
  function say(id, text, more = {}) {
    stored.set(id, text)
    shelves.apply([create({ kind: 'message', card: 'card', id, text, ...more }, MOMENT)])
  }
  const found = (text) => shelf.search({ text, limit: 5, ...MOMENT }, 'user').map(({ record }) => record.text)
  for (let n = 0; n < 8; n++) say(`filler ${n}`, '.'.repeat(1e6), { deleted: '2026-01-01T00:00:00.000Z' })
  const [kite, boat] = ['风筝', '帆船'].map((thing) => `${'那天天气很好。'.repeat(40)}我找到了${thing}`)

  say('long', kite)
  expect(found('风筝')).toEqual([kite])
  expect(reads).toBeGreaterThan(0)
  say('long', boat)
  expect([found('风筝'), found('帆船')]).toEqual([[], [boat]])
  stored.delete('long')
  shelves.apply([tombstone('long')])
  expect(found('帆船')).toEqual([])
})
