import { describe, expect, test } from 'vitest'
import { translator } from '../../../src/core/language.ts'
import { forget, withdraw } from '../../../src/core/memory/forgetting.ts'
import { stateOf } from '../../../src/core/memory/state.ts'
import { create, edit } from '../../../src/core/records/edit.ts'
import { tombstone } from '../../../src/core/records/schema.ts'
import { resolveSettings } from '../../../src/core/records/settings.ts'
import { planImport } from '../../../src/host/transfer/plan.ts'
import { checkBundle } from '../../../src/host/transfer/source.ts'
import { summarise } from '../../../src/host/transfer/summary.ts'

const NOW = Date.UTC(2027, 0, 2)
const context = { moment: { now: NOW, zone: 'UTC' }, t: translator('en'), settings: resolveSettings({}), config: {} }

const stored = (draft) => create(draft, { now: NOW - 1000, zone: 'UTC' })
const card = (id, name = id) => ({ kind: 'card', id, name })
const memory = (id, text, more = {}) => ({ kind: 'memory', card: 'c', id, text, ...more })
const forgotten = (record) => edit(record, forget(record, NOW - 1), NOW - 1)
const withdrawn = (record) => edit(record, withdraw(NOW - 1), NOW - 1)
const mine = stored(card('c'))

/** Also checks that planning changes nothing that it is given, since a source is planned again for each preview. */
async function planned(
  records,
  drafts,
  { starter = undefined, format = 'keepsake', scope = undefined, ...choices } = {},
) {
  const bundle = {
    format,
    scope,
    drafts,
    missingCards: [],
    pictures: new Map(),
    files: [],
    conversations: [],
    skipped: [],
  }
  const source = await checkBundle(bundle, 'file', context.moment)
  const held = {
    get: (id) => records.find((record) => record.id === id),
    all: (card, kind) => records.filter((record) => record.card === card && record.kind === kind),
    cards: records.filter(({ kind }) => kind === 'card'),
    starter,
  }
  const given = structuredClone([records, source])
  const plan = planImport(held, source, { mode: 'merge', ...choices }, context)
  expect([records, source]).toEqual(given)
  const after = Object.fromEntries(plan.steps.map(({ after }) => [after.id, after]))
  return { ...summarise(held.cards, plan, context.t), after, displaced: plan.displaced }
}

describe('a merge', () => {
  const tea = stored(memory('held', 'Likes tea.'))

  test.each([
    ['current', tea, {}, 0],
    ['forgotten', forgotten(tea), {}, 1],
    ['withdrawn', withdrawn(tea), { memory: 1 }, 0],
  ])('meets a %s memory, under its own id or another', async (_, held, added, notices) => {
    for (const id of ['held', 'other']) {
      const plan = await planned([mine, held], [card('c'), memory(id, 'likes TEA')])
      expect([plan.added, plan.skipped.length]).toEqual([added, notices])
    }
  })

  test('has links follow a duplicate and an id that is taken', async () => {
    const drafts = [
      card('c'),
      memory('a', 'likes tea'),
      memory('gone', 'x'),
      memory('b', 'y', { supersedes: ['a', 'gone'] }),
    ]
    const { after } = await planned([mine, tea, tombstone('gone')], drafts)
    expect(after.b.supersedes.map((id) => after[id].text)).toEqual(['Likes tea.', 'x'])
  })

  test.each([
    [[0, NOW], 'theirs'],
    [[0, NOW - 2000], 'ours'],
    [[3, NOW - 2000], 'ours'],
    [undefined, 'ours'],
  ])('lets the later edit win, whatever the generations: %j', async (stamp, text) => {
    const held = stored(memory('m', 'ours', { stamps: { '*': [1, NOW - 1000] } }))
    const { after } = await planned(
      [mine, held],
      [card('c'), memory('m', 'theirs', { stamps: stamp && { '*': stamp } })],
    )
    expect(after.m.text).toBe(text)
  })

  test('counts what arrives in the trash as trashed, and it stays forgotten', async () => {
    const plan = await planned([], [card('c'), forgotten(tea)])
    expect([plan.added, plan.trashed, stateOf(plan.after.held)]).toEqual([{ card: 1 }, { memory: 1 }, 'forgotten'])
  })

  test('holds back weaker privacy until it is wanted', async () => {
    const drafts = [{ kind: 'settings', maskPersonal: false, recallCount: 3 }]
    expect((await planned([], drafts)).after.settings).not.toHaveProperty('maskPersonal')
    expect((await planned([], drafts, { weaken: true })).after.settings.maskPersonal).toBe(false)
  })
})

test('a replace withdraws what the source lacks, and names the cards among it', async () => {
  const held = [mine, stored(card('later', 'Later')), stored(memory('m', 'x')), forgotten(stored(memory('f', 'y')))]
  const plan = await planned(held, [card('c')], { mode: 'replace', scope: {} })
  expect([stateOf(plan.after.m), stateOf(plan.after.later), plan.after.f]).toEqual([
    'withdrawn',
    'withdrawn',
    undefined,
  ])
  expect(plan.trashedCards).toEqual([{ id: 'later', name: 'Later' }])
})

test('an update keeps the id of an equal entry, and the past', async () => {
  const entry = (id, owner, text) => ({ kind: 'entry', id, card: owner, text })
  const held = [mine, ...[entry('same', 'c', 'a'), entry('old', 'c', 'b'), memory('m', 'x')].map(stored)]
  const drafts = [card('v2'), entry('equal', 'v2', 'a'), entry('new', 'v2', 'c')]
  const { after } = await planned(held, drafts, { format: 'character-card', card: 'c' })
  const states = Object.values(after).map((record) => `${record.id} ${stateOf(record)}`)
  expect(states).toEqual(['c current', 'same current', 'new current', 'old withdrawn'])
})

test('a restore leaves out what has been erased', async () => {
  const { after } = await planned([mine, tombstone('m')], [card('c'), memory('m', 'x')], { mode: 'restore', scope: {} })
  expect(Object.keys(after)).toEqual(['c'])
})

test.each([
  ['an export of everything', card('mo'), {}, 'starter'],
  ['an exported starter', card('theirs', 'Nian'), { card: 'theirs' }, 'starter'],
  ['another card', card('mo'), { card: 'mo' }, undefined],
  ['an export of itself', card('starter', 'Nian'), {}, undefined],
])('the unused starter and %s', async (_, draft, scope, displaced) => {
  const starter = stored(card('starter', 'Nian'))
  expect(await planned([starter], [draft], { starter, scope })).toMatchObject({ displaced, namesakes: [] })
})
