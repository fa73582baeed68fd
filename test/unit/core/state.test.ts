import { describe, expect, test } from 'vitest'
import { silencedBy } from '../../../src/core/memory/erasing.ts'
import { forget, restoring, takingBack, withdraw } from '../../../src/core/memory/forgetting.ts'
import { remember } from '../../../src/core/memory/remember.ts'
import { isShared } from '../../../src/core/memory/state.ts'
import { DAY, iso } from '../../../src/core/time.ts'
import { apply, make, NOW, shelfOf } from '../../support/shelf.ts'

const FADING = { now: NOW, fadeThreshold: 0.1 }
const FORGOTTEN = { deleted: iso(NOW) }
const statesOf = (shelf, ...ids) => ids.map((id) => shelf.stateOf(shelf.get(id), FADING))

test('each audience gets its states', () => {
  const shelf = shelfOf(
    { id: 'current', text: 'Xiamen', supersedes: ['superseded'] },
    { id: 'faded', text: 'Drizzle', importance: 1, at: iso(NOW - 60 * DAY) },
    { id: 'superseded', text: 'Suzhou' },
    { id: 'silenced', text: 'Ningbo', silenced: true },
    { id: 'forgotten', text: 'Celery', ...FORGOTTEN },
    { id: 'withdrawn', text: 'Kale', ...withdraw(NOW) },
  )
  const seenBy = (audience) => shelf.seenBy(audience, 'memory', FADING).map(({ id }) => id)
  for (const { id } of shelf.all('memory')) expect(statesOf(shelf, id)).toEqual([id])
  expect(seenBy('unprompted')).toEqual(['current'])
  expect(seenBy('asked')).toEqual(['current', 'faded', 'superseded'])
  expect(seenBy('showcase')).toEqual(seenBy('asked'))
  expect(seenBy('user')).toEqual([...seenBy('asked'), 'silenced'])
  expect(seenBy('trash')).toEqual(['forgotten', 'withdrawn'])
})

describe('forgetting', () => {
  const story = [
    { id: 'memory', text: 'Lin is allergic to peanuts', sources: ['asked', 'desk'] },
    { id: 'asked', kind: 'message', text: 'Nuts do me in' },
    { id: 'desk', kind: 'note', text: 'epipen!' },
    { id: 'reply', kind: 'message', speaker: 'assistant', text: 'Noted.', sources: ['asked'] },
    { id: 'diary', kind: 'diary', text: 'A scare today.', sources: ['asked'] },
    {
      id: 'earlier',
      kind: 'message',
      speaker: 'assistant',
      text: "Right, you're allergic to peanuts, so skip the satay.",
    },
    { id: 'correction', kind: 'message', text: "I'm not allergic to peanuts" },
    { id: 'near', kind: 'message', text: "I'm allergic to cats" },
  ]
  const TOLD = ['asked', 'desk', 'reply', 'diary', 'earlier']

  test.each([
    ['first', story],
    ['last', story.toReversed()],
  ])('silences its sources and echoes when the memory came %s, until it is restored', (_, drafts) => {
    const shelf = shelfOf(...drafts)
    apply(shelf, [{ id: 'memory', patch: forget(shelf.get('memory'), NOW) }])
    expect(statesOf(shelf, ...TOLD)).toEqual(TOLD.map(() => 'silenced'))
    expect(statesOf(shelf, 'correction', 'near')).toEqual(['current', 'current'])
    expect(
      silencedBy([shelf.get('memory')], shelf)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(TOLD.toSorted())
    apply(shelf, restoring(shelf.get('memory'), shelf, NOW))
    expect(statesOf(shelf, ...TOLD)).toEqual(TOLD.map(() => 'current'))
  })

  test.each([
    ['对方对花生过敏', '说起来，我对花生过敏。', 'silenced'],
    ['喜欢吃香菜', '妈妈不喜欢吃香菜', 'current'],
    ['对方的生日是3月5日', '我的生日是3月6日', 'current'],
  ])('%s leaves “%s” %s', (text, said, state) => {
    expect(statesOf(shelfOf({ text, ...FORGOTTEN }, { id: 'said', kind: 'message', text: said }), 'said')).toEqual([
      state,
    ])
  })

  test('what a restore or an undo removed silences nothing, until the user forgets it too', () => {
    const shelf = shelfOf(...story)
    apply(shelf, [{ id: 'memory', patch: withdraw(NOW) }])
    expect(statesOf(shelf, ...TOLD)).toEqual(TOLD.map(() => 'current'))
    apply(shelf, [{ id: 'memory', patch: forget(shelf.get('memory'), NOW + 1) }])
    expect(statesOf(shelf, 'memory', 'asked')).toEqual(['forgotten', 'silenced'])
  })

  test("a forgotten correction doesn't revive the error; restoring the old memory does", () => {
    const shelf = shelfOf(
      { id: 'old', text: 'Has lupus' },
      { id: 'new', text: 'Has arthritis', supersedes: ['old'], ...FORGOTTEN },
    )
    expect(statesOf(shelf, 'old')).toEqual(['silenced'])
    expect(silencedBy([shelf.get('new')], shelf)).toEqual([shelf.get('old')])
    apply(shelf, restoring(shelf.get('old'), shelf, NOW))
    expect(statesOf(shelf, 'old', 'new')).toEqual(['current', 'forgotten'])
  })

  test('a take-back takes what rests on that turn alone', () => {
    const shelf = shelfOf(...story, { id: 'only', text: 'Fears nuts', sources: ['asked', 'reply'] })
    apply(shelf, takingBack('asked', shelf, NOW))
    expect(statesOf(shelf, 'asked', 'only', 'diary', 'memory')).toEqual([
      'forgotten',
      'forgotten',
      'forgotten',
      'current',
    ])
  })
})

test.each([
  ['current', {}, 'known', 'known'],
  ['forgotten', FORGOTTEN, 'known', 'refused'],
  ['withdrawn', withdraw(NOW), 'known', 'new'],
  ['superseded', { id: 'old' }, 'new', 'known'],
])('remembering what is %s', (_, held, ...outcomes) => {
  for (const [index, how] of ['asked', 'found'].entries()) {
    const shelf = shelfOf({ text: 'Lin likes tea.', ...held }, { text: 'Lin gave up tea', supersedes: ['old'] })
    const { outcome, id, changes } = remember(make({ text: 'lin likes TEA' }), shelf, { how, now: NOW })
    expect(outcome).toBe(outcomes[index])
    apply(shelf, changes)
    if (how === 'asked') expect(statesOf(shelf, id)).toEqual(['current'])
    expect(shelf.all('memory')).toHaveLength(outcome === 'new' ? 3 : 2)
  }
})

test('a shared card holds only what the user wrote as part of the character', () => {
  const shared = [{ kind: 'entry' }, { kind: 'weight' }, { kind: 'sticker' }, { kind: 'library', type: 'lore' }]
  const kept = [
    { kind: 'entry', by: 'model' },
    { kind: 'library', keys: ['ex'] },
    { kind: 'library', type: 'lore', by: 'model' },
    { kind: 'entry', ...FORGOTTEN },
    {},
    { kind: 'diary' },
  ]
  expect([...shared, ...kept].filter((draft) => isShared(make(draft)))).toEqual(shared)
})
