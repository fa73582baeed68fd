import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { corpus, queries } from '../../../bench/corpus.ts'
import { create } from '../../../src/core/records/edit.ts'
import { Catalog } from '../../../src/core/search/index/catalog.ts'
import { understand } from '../../../src/core/search/query/question.ts'
import { Scores } from '../../../src/core/search/rank/scores.ts'
import { TUNING } from '../../../src/core/search/tuning.ts'
import { found, MOMENT, record, search, shelve } from './support.ts'

/** In no word list and each its own stem, so that the naive scorer needs to know nothing about language. */
const WORDS = ['zork', 'blip', 'quux', 'frob', 'grok', 'plugh', 'wump', 'snark']
const words = (maxLength) => fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength })

const change = (ids) =>
  fc.record({
    id: fc.nat(ids).map(String),
    remove: fc.nat(3).map((roll) => roll === 0),
    kind: fc.constantFrom('note', 'memory', 'message', 'message'),
    text: words(6).map((list) => list.join(' ')),
    thread: fc.constantFrom('a', 'b'),
    order: fc.nat(5),
  })
const changes = (ids, maxLength) => fc.array(change(ids), { maxLength, size: 'max' })

/** Applies the changes to an index, and returns the records that are left. */
function apply(list, index) {
  const left = new Map()
  for (const { id, remove, kind, text, ...place } of list) {
    if (remove) {
      left.delete(id)
      index.remove(id)
    } else {
      left.set(id, record(kind, id, text, place))
      index.put(left.get(id))
    }
  }
  return [...left.values()]
}

function naiveScores(records, asked) {
  const { saturation, lengthEffect, usualLength, next, previous, distant } = TUNING
  const count = (each, word) => each.text.split(' ').filter((other) => other === word).length
  const weight = (word) => {
    const holders = records.filter((each) => count(each, word) > 0).length
    return Math.log(1 + (records.length - holders + 0.5) / (holders + 0.5)) ** TUNING.rarity
  }
  const own = (each, word) => {
    if (!each) return 0
    const damping = saturation * (1 - lengthEffect + (lengthEffect * each.text.split(' ').length) / usualLength)
    return (weight(word) * Math.ceil((127 * count(each, word)) / (count(each, word) + damping))) / 127
  }
  const sum = (score) => asked.reduce((total, word) => total + score(word), 0)
  const turnsOf = (name) =>
    records
      .filter((each) => each.kind === 'message' && each.thread === name)
      .sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1))
  const sitting = (name) =>
    sum((word) => {
      const holders = turnsOf(name).filter((turn) => count(turn, word) > 0).length
      return (weight(word) * holders) / (holders + saturation)
    })
  const scoreOf = (each) => {
    if (each.kind !== 'message') return sum((word) => own(each, word)) * (each.kind === 'memory' ? TUNING.distilled : 1)
    const turns = turnsOf(each.thread)
    const at = turns.indexOf(each)
    const shares = { '-4': distant, '-3': distant, '-2': next, '-1': next, 0: 1, 1: previous, 2: distant }
    const spread = sum((word) =>
      Math.max(...Object.entries(shares).map(([step, share]) => share * own(turns[at + Number(step)], word))),
    )
    const context = 1 - TUNING.sitting + (TUNING.sitting * sitting(each.thread)) / Math.max(sitting('a'), sitting('b'))
    return spread * context * (at === 0 ? TUNING.opener : 1)
  }
  return new Map(records.map((each) => [each.id, scoreOf(each)]).filter(([, score]) => score > 0))
}

test('scores equal those of a naive scorer after any adds, edits and removals', async () => {
  let compared = 0
  const property = fc.property(changes(40, 150), words(3), (list, query) => {
    const asked = [...new Set(query)]
    const catalog = new Catalog()
    const expected = naiveScores(apply(list, catalog), asked)
    const scores = new Scores(catalog)
    const { turns, others } = scores.compute(understand({ ...MOMENT, text: asked.join(' '), limit: 8 }, catalog), 'UTC')
    const actual = new Map([...turns, ...others].map((slot) => [catalog.records[slot].id, scores.of[slot]]))
    expect([...actual.keys()].sort()).toEqual([...expected.keys()].sort())
    for (const [id, score] of expected) expect(actual.get(id)).toBeCloseTo(score, 4)
    compared += expected.size
  })
  await fc.assert(property, { seed: 4, numRuns: 200 })
  expect(compared).toBeGreaterThan(1000)
})

test('in a larger store, a word finds exactly the records that hold it', async () => {
  const property = fc.property(changes(600, 2500), (list) => {
    const shelf = shelve([])
    const left = apply(list, shelf)
    for (const word of WORDS) {
      const holders = left.filter((each) => each.text.includes(word)).map((each) => each.id)
      expect(found(shelf, word, { limit: 1000 }, 'user').sort()).toEqual(holders.sort())
    }
  })
  await fc.assert(property, { seed: 5, numRuns: 12 })
})

test('the ranking depends on what is stored, and not on how it came to be', async () => {
  const records = corpus(1500).map((draft) => create(draft, MOMENT))
  const ranking = (shelf) =>
    queries(40).flatMap((text) =>
      [{}, { typing: true }, { unasked: true }].map((options) =>
        search(shelf, text.slice(0, -2), options).map((hit) => [hit.record.id, hit.score, hit.words]),
      ),
    )
  const expected = ranking(shelve(records))
  expect(expected.flat().length).toBeGreaterThan(500)
  const property = fc.property(fc.shuffledSubarray(records, { minLength: records.length }), (shuffled) => {
    const drafts = shuffled.slice(0, 700).map((each, i) => ({ ...each, text: records[i].text }))
    const strays = corpus(500, { seed: 9 }).map((draft) => create(draft, MOMENT))
    const shelf = shelve([...drafts, ...strays, ...shuffled])
    for (const stray of strays) shelf.remove(stray.id)
    expect(ranking(shelf)).toEqual(expected)
  })
  await fc.assert(property, { seed: 6, numRuns: 4, endOnFailure: true })
})

test('any text can be stored and searched for', async () => {
  const property = fc.property(fc.string({ unit: 'binary', maxLength: 40 }), fc.boolean(), (text, typing) => {
    const shelf = shelve([record('note', 'n', `${text} zork`)])
    expect(search(shelf, text, { typing }).every((hit) => hit.score > 0 && Number.isFinite(hit.score))).toBe(true)
    expect(found(shelf, 'zork')).toEqual(['n'])
  })
  await fc.assert(property, { seed: 7, numRuns: 500 })
})
