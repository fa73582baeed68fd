import { describe, expect, it } from 'vitest'
import { corpus } from '../../../bench/corpus.ts'
import { activityOf } from '../../../src/core/graph/activity.ts'
import { entitiesOf, entityPage } from '../../../src/core/graph/entities.ts'
import { GROUPS } from '../../../src/core/graph/groups.ts'
import { joinNeighbours } from '../../../src/core/graph/nearest.ts'
import { layOutSky, starIdsOf } from '../../../src/core/graph/sky.ts'
import { Shelf } from '../../../src/core/memory/shelf.ts'
import { create } from '../../../src/core/records/edit.ts'
import { DAY, iso } from '../../../src/core/time.ts'

const moment = { now: Date.UTC(2027, 0, 1), zone: 'Asia/Shanghai' }
const ago = (days) => iso(moment.now - days * DAY)
const record = (draft) => create({ kind: 'memory', card: 'card', ...draft }, moment)

function shelfOf(drafts) {
  const shelf = new Shelf()
  for (const draft of drafts) shelf.put(record(draft))
  return shelf
}

const skyOf = (drafts) => layOutSky(shelfOf(drafts), moment)
const placeOf = (sky, star) => [...sky.places.subarray(star * 3, star * 3 + 3)]
const placesOf = (sky) => Object.fromEntries(sky.ids.map((id, star) => [id, placeOf(sky, star)]))
const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]))
const pairsOf = (sky, kind) =>
  Array.from(
    { length: sky[kind].length / 2 },
    (_, i) => `${sky.ids[sky[kind][i * 2]]}-${sky.ids[sky[kind][i * 2 + 1]]}`,
  )

describe('stars', () => {
  it('are one per memory and per diary day, oldest first, without the forgotten', () => {
    const drafts = [
      { id: 'new', chapter: 'works', at: ago(1) },
      { id: 'old', at: ago(9) },
      { id: 'forgotten', deleted: ago(0) },
      { id: 'morning', kind: 'diary', day: '2026-12-27', at: ago(5) },
      { id: 'evening', kind: 'diary', day: '2026-12-27', at: ago(4.5) },
      { id: 'said', kind: 'message' },
    ]
    const sky = skyOf(drafts)
    expect(sky.ids).toEqual(['old', 'morning', 'new'])
    expect([...sky.groups].map((group) => GROUPS[group])).toEqual(['you', 'diary', 'works'])
    const ids = ['evening', 'said', 'forgotten', 'unknown', 'morning', 'old']
    expect(starIdsOf(shelfOf(drafts), ids)).toEqual(['morning', 'old'])
  })

  it('are as bright as they are clear', () => {
    const sky = skyOf([
      { id: 'pinned', at: ago(900), pinned: true },
      { id: 'fading', at: ago(60), importance: 3 },
    ])
    expect(sky.light[0]).toBe(1)
    expect(sky.light[1]).toBeCloseTo(1 / Math.E)
  })

  it('stay where they are when memories come, are replaced or are forgotten', () => {
    const drafts = corpus(600, { memories: 0.9 })
    const before = placesOf(skyOf(drafts))
    const [first, second] = drafts.filter(({ kind }) => kind === 'memory')
    const shelf = shelfOf([
      ...drafts.toReversed(),
      { id: 'today', entities: first.entities },
      { id: 'backdated', at: ago(3000), entities: first.entities },
      { id: 'successor', chapter: second.chapter, supersedes: [second.id] },
    ])
    const after = placesOf(layOutSky(shelf, moment))
    expect(Object.keys(before).length).toBeGreaterThan(500)
    expect(after).toMatchObject(before)

    shelf.put(record({ ...second, deleted: ago(0) }))
    const { [second.id]: _, ...rest } = after
    expect(placesOf(layOutSky(shelf, moment))).toEqual(rest)
  })

  it('trail their successors, and a long chain stays in the sky', () => {
    const sky = skyOf(
      Array.from({ length: 3000 }, (_, i) => ({ id: `m${i}`, at: ago(3000 - i), supersedes: [`m${i - 1}`] })),
    )
    const places = placesOf(sky)
    expect(pairsOf(sky, 'trails').slice(0, 2)).toEqual(['m0-m1', 'm1-m2'])
    expect(distance(places.m0, places.m1)).toBeLessThan(0.05)
    expect(Math.max(...Object.values(places).map((place) => Math.hypot(...place)))).toBeLessThan(1.4)
  })

  it('have places even when two memories replace each other', () => {
    const sky = skyOf([
      { id: 'a', supersedes: ['b'] },
      { id: 'b', supersedes: ['a'] },
    ])
    expect([...sky.places].filter(Number.isFinite)).toHaveLength(6)
  })
})

describe('links', () => {
  it('join every star to its nearest neighbour, without loops', () => {
    const sky = skyOf(Array.from({ length: 400 }, (_, i) => ({ id: `m${i}` })))
    const stars = [...sky.ids.keys()]
    const pairs = joinNeighbours(stars, sky.places, new Float32Array(stars.length))
    const joined = new Set(pairs.flatMap(([a, b]) => [`${a}-${b}`, `${b}-${a}`]))
    expect(pairs.length).toBeLessThan(stars.length)
    for (const star of stars) {
      const distances = stars.map((other) => (other === star ? 9 : distance(placeOf(sky, star), placeOf(sky, other))))
      expect(joined).toContain(`${star}-${distances.indexOf(Math.min(...distances))}`)
    }
  })

  it('join neighbours only within a constellation', () => {
    const sky = skyOf(corpus(300, { memories: 0.9 }))
    const groups = [...sky.near].map((star) => sky.groups[star])
    expect(groups.length).toBeGreaterThan(400)
    expect(groups.filter((_, i) => i % 2 === 0)).toEqual(groups.filter((_, i) => i % 2 === 1))
  })

  it('join stars that share an entity or a rare word, but not a common word or a chance pair of characters', () => {
    const texts = {
      a: '外婆做的桂花糕',
      b: '楼下的桂花开了',
      c: 'Plays the Cellos',
      d: 'Sold her cello',
      e: '今天买伞',
      f: '今天想买伞',
      ...Object.fromEntries([...'ghijk'].map((id) => [id, '咖啡 coffee'])),
    }
    const sky = skyOf([
      ...Object.entries(texts).map(([id, text]) => ({ id, text })),
      { id: 'x', text: 'One', entities: ['Lin', 'Kyoto'] },
      { id: 'y', text: 'Two', entities: ['Lin', 'Kyoto'] },
    ])
    expect(pairsOf(sky, 'kin').sort()).toEqual(['a-b', 'c-d', 'x-y'])
  })

  it('grow in step with the stars when all name one entity', () => {
    const sky = skyOf(Array.from({ length: 2000 }, (_, i) => ({ id: `m${i}`, entities: ['Lin'] })))
    expect(sky.kin.length / 2).toBe(1999)
  })
})

describe('entities', () => {
  const memories = [
    { entities: ['Lin', 'Kyoto', 'Lin'], project: '/a', at: ago(3) },
    { entities: ['Lin', 'Kyoto', '__proto__'], project: '/b', at: ago(8) },
    { entities: ['Lin'], project: '/b' },
    { entities: ['Maya', ''] },
  ].map(record)

  it('are counted once per memory', () => {
    expect(entitiesOf(memories).map(({ name, count }) => `${name} ${count}`)).toEqual([
      'Lin 3',
      'Kyoto 2',
      'Maya 1',
      '__proto__ 1',
    ])
  })

  it('have a page across projects', () => {
    expect(entityPage(memories, 'Lin')).toEqual({
      count: 3,
      since: ago(8),
      related: [
        { name: 'Kyoto', count: 2 },
        { name: '__proto__', count: 1 },
      ],
      projects: [
        { name: '/b', count: 2 },
        { name: '/a', count: 1 },
      ],
    })
  })
})

it("counts activity by the user's own days", () => {
  const shelf = shelfOf([
    { at: '2026-12-30T16:30:00Z' },
    { at: '2026-12-30T16:30:00Z', deleted: ago(0) },
    { kind: 'message', at: '2026-12-30T15:30:00Z' },
    { kind: 'diary', day: '2026-12-30' },
  ])
  expect(activityOf(shelf, moment.zone)).toEqual({
    '2026-12-30': { diary: 1, memory: 0, message: 1 },
    '2026-12-31': { diary: 0, memory: 1, message: 0 },
  })
})
