import { describe, expect, test } from 'vitest'
import { partsToRead } from '../../../src/core/learning/batches.ts'
import { asksForNewStory } from '../../../src/core/learning/cues.ts'
import { heldBy } from '../../../src/core/memory/erasing.ts'
import { restoring } from '../../../src/core/memory/forgetting.ts'
import { playable } from '../../../src/core/memory/lines.ts'
import { isPlaying } from '../../../src/core/memory/recaps.ts'
import { remember } from '../../../src/core/memory/remember.ts'
import { iso } from '../../../src/core/time.ts'
import { Forks } from '../../../src/host/turns/forks.ts'
import { apply, make, NOW, shelfOf } from '../../support/shelf.ts'

const at = (minute) => iso(NOW + minute * 60_000)
const said = (id, thread, minute, more) => ({ kind: 'message', id, text: id, thread, at: at(minute), ...more })
const seen = (shelf, kind) =>
  shelf
    .seenBy('believed', kind)
    .map(({ id }) => id)
    .sort()

describe('branches', () => {
  const fromRoot = { fork: { thread: 'root', at: at(1) } }
  const tree = [
    said('r1', 'root', 1),
    said('r2', 'root', 2),
    said('a1', 'a', 3, fromRoot),
    said('a2', 'a', 4, fromRoot),
    said('b1', 'b', 5, { fork: { thread: 'a', at: at(3) } }),
    said('x', 'unrelated', 6),
  ]

  test.each([
    ['root', 'r1 r2 x'],
    ['a', 'a1 a2 r1 x'],
    ['b', 'a1 b1 r1 x'],
    ['unrelated', 'a1 b1 r1 x'],
  ])('%s sees %s, in whichever order they arrive', (thread, ids) => {
    for (const drafts of [tree, tree.toReversed()])
      expect(seen(shelfOf(...drafts).from({ thread }), 'message').join(' ')).toBe(ids)
  })

  test('a fork that has said nothing yet sets nothing aside for others, nor does the character by writing first', () => {
    const shelf = shelfOf(...tree.slice(0, 2))
    expect(seen(shelf.from({ thread: 'new', ...fromRoot }), 'message')).toEqual(['r1'])
    expect(seen(shelf, 'message')).toEqual(['r1', 'r2'])
    expect(seen(shelfOf(...tree, said('r3', 'root', 9, { speaker: 'assistant' })), 'message')).toContain('b1')
  })

  test('a memory stays if it was also said where it is seen, and not for what merely led up to it', () => {
    const learned = (id, ...sources) => ({ id, text: id, thread: 'root', at: at(2), sources })
    const shelf = shelfOf(...tree, learned('answer', 'r1', 'r2'), learned('repeated', 'r2', 'x'))
    expect(seen(shelf, 'memory')).toEqual(['repeated'])
    apply(shelf, restoring(shelf.get('answer'), shelf, NOW))
    expect(seen(shelf, 'memory')).toEqual(['answer', 'repeated'])
  })

  test('forgetting what a redone turn taught holds in the branch that was left, but deleting the old copy only tidies', () => {
    const withForgotten = (thread) =>
      shelfOf(
        ...tree.slice(0, 3),
        ...[
          { id: 'old', text: '对方对花生过敏', thread: 'root', at: at(2) },
          { id: 'new', text: '对方花生过敏', thread: 'a', at: at(3) },
        ].map((draft) => (draft.thread === thread ? { ...draft, deleted: at(9) } : draft)),
      )
    expect(seen(withForgotten('a').from({ thread: 'root' }), 'memory')).toEqual([])
    expect(seen(withForgotten('root'), 'memory')).toEqual(['new'])
  })

  test('erasing all that a fork said brings its parent back, and forks in a ring end', () => {
    const shelf = shelfOf(...tree.slice(0, 3))
    shelf.remove('a1')
    expect(seen(shelf, 'message')).toEqual(['r1', 'r2'])
    const ring = shelfOf(
      said('p', 'p', 1, { fork: { thread: 'q', at: at(5) } }),
      said('q', 'q', 2, { fork: { thread: 'p', at: at(5) } }),
    )
    expect(seen(ring, 'message')).toEqual(['p', 'q'])
  })

  test('no call reads across a fork point or two stories', () => {
    const shelf = shelfOf(...tree, said('y', 'other', 7), said('z', 'other', 8, { line: 's' }))
    const parts = Map.groupBy(shelf.all('message'), partsToRead(shelf))
    expect([...parts.values()].map((part) => part.map(({ id }) => id).join('+')).join(' ')).toBe('r1 r2 a1 a2 b1 x+y z')
  })

  test('where DSH names no parent, the last inherited turn that we know does', async () => {
    const turns = ['one', 'two', 'unknown'].map((id, place) => ({ id, endedAt: NOW + place * 60_000 }))
    const forks = new Forks({
      dsh: { inherited: async () => ({ turns }) },
      store: { cards: () => [] },
      decisions: new Map([
        ['one', { conversation: 'grandparent' }],
        ['two', { conversation: 'parent' }],
      ]),
    })
    expect(await forks.pointOf('fork')).toEqual({ thread: 'parent', at: at(1) })
  })
})

describe('stories', () => {
  const drafts = [
    { kind: 'story', id: 's', name: 'Campus' },
    { id: 'real', text: 'Lives in Suzhou', line: 's' },
    { id: 'old', text: 'The smith is alive', story: true },
    { id: 'new', text: 'The smith is dead', story: true, line: 's', supersedes: ['old', 'real'] },
    { id: 'moved', text: 'Lives in Hangzhou', supersedes: ['new'] },
  ]

  test('nothing supersedes across lines, and the same words are a memory in each', () => {
    const shelf = shelfOf(...drafts)
    expect(seen(shelf.from({ line: 'first' }), 'memory')).toEqual(['moved', 'old', 'real'])
    expect(seen(shelf.from({ line: 's' }), 'memory')).toEqual(['moved', 'new', 'real'])
    const again = make({ text: 'The smith is alive', story: true, line: 's' })
    expect(remember(again, shelf, { how: 'found', now: NOW }).outcome).toBe('new')
  })

  test('a recap means that they play, until twenty messages have followed it', () => {
    const talk = (length) => Array.from({ length }, (_, i) => said(`m${i}`, 't', i + 2))
    const playsAfter = (length) =>
      isPlaying(shelfOf(said('m', 't', 1), { kind: 'recap', text: 'Ashore', at: at(1) }, ...talk(length)))
    expect([playsAfter(19), playsAfter(20)]).toEqual([true, false])
  })

  test('erasing one takes its fiction and leaves the real facts', () => {
    const shelf = shelfOf(...drafts, said('words', 't', 1, { line: 's' }))
    expect(heldBy(shelf.get('s'), shelf).map(({ id }) => id)).toEqual(['new', 'words'])
  })

  test("an imported one is not continued unasked, and undoing an import can't take the first away", () => {
    const undone = make({ kind: 'story', first: true, deleted: at(1), withdrawn: at(1) })
    expect(playable([make({ kind: 'story', id: 's' }), undone])).toEqual(['first', 's'])
    expect(seen(shelfOf(undone, ...drafts), 'memory')).toContain('old')
  })

  test.each([
    ['新开一局，校园AU', false, true],
    ['我们开个新故事吧', false, true],
    ["Let's start a new story: pirates", false, true],
    ['新开一局吧', true, true],
    ['新开一局吧', false, false],
    ['讲个新故事吧', false, false],
    ['讲个新故事吧', true, true],
    ['来个新故事，校园AU', false, true],
    ['新开一局王者荣耀输了', true, false],
    ['我不想新开一局，接着讲', true, false],
    ['A new story came out in the paper', true, false],
  ])('%s, from someone who plays (%s), asks for a new story: %s', (text, plays, expected) => {
    expect(asksForNewStory(text, () => plays)).toBe(expected)
  })
})
