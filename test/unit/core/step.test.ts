import { expect, test } from 'vitest'
import { messageId } from '../../../src/core/ids.ts'
import { translator } from '../../../src/core/language.ts'
import { chooseNotes } from '../../../src/core/prompt/step.ts'
import { resolveSettings } from '../../../src/core/records/settings.ts'
import { DAY, iso, MINUTE } from '../../../src/core/time.ts'
import { make, NOW, shelfOf } from '../../support/shelf.ts'

const CELLO = { id: 'cello', text: 'Lin plays the cello', sources: ['said'] }
const SAID = { id: 'said', kind: 'message', text: 'I play the cello' }
const sent = (notes, at = NOW) => notes.map((note) => ({ items: [], seq: 0, at, ...note }))
const OPENED = sent([{ kind: 'opening' }])

const cardWith = (fields = {}, more = {}) => ({
  card: make({ kind: 'card', id: 'c', name: 'Mo', greeting: 'There you are.', ...fields }),
  ...{ entries: [], weights: [], library: [], ...more },
})

const choose = (facts) =>
  chooseNotes({
    ...{ now: NOW, zone: 'UTC', t: translator('en'), settings: resolveSettings({}), conversation: 'chat' },
    ...{ card: cardWith(), shelf: shelfOf(CELLO, SAID), spoke: 'c', isBlank: false, asked: 'How is my cello going?' },
    ...{
      turn: 1,
      earlier: [],
      said: [],
      typed: [],
      inContext: OPENED,
      reread: false,
      lastTurnAt: 0,
      unraised: () => [],
      writtenAfter: () => [],
      latestSaid: () => [],
      nudgedAt: 0,
      guard: (work) => work(),
    },
    ...facts,
  })
const due = (stage) => () => [{ memory: make({ text: 'Pills' }), day: '2027-01-10', stage }]
const kindsOf = (facts) => choose(facts).notes.map(({ kind }) => kind)

test('a guess at a direct question is told, but not reviewed', () => {
  const shelf = shelfOf(CELLO, { id: 'guess', text: 'Lin is in the first row' })
  const { notes, recalled } = choose({ shelf, asked: 'Remember my first cello?' })
  expect(notes).toMatchObject([{ items: [{ id: 'cello' }, { id: 'guess' }] }])
  expect(recalled.map(({ id }) => id)).toEqual(['cello'])
})

test('a weak match fills a note that goes anyway, but starts none and is not reviewed', () => {
  const shelf = shelfOf(CELLO, { id: 'weak', text: 'Lin likes a long morning' })
  const asked = 'A slow morning with the cello'
  const { notes, recalled } = choose({ shelf, asked })
  expect(notes).toMatchObject([{ items: [{ id: 'cello' }, { id: 'weak' }] }])
  expect(recalled.map(({ id }) => id)).toEqual(['cello'])
  expect(kindsOf({ shelf, asked: 'A slow morning' })).toEqual([])
  expect(kindsOf({ shelf, asked, inContext: sent([{ kind: 'opening', items: [{ id: 'cello' }] }]) })).toEqual([])
})

test('a first turn gets the greeting and the portrait, and nothing twice', () => {
  const { notes, recalled } = choose({ isBlank: true, spoke: null, inContext: [] })
  expect(notes.map(({ kind }) => kind)).toEqual(['greeting', 'opening'])
  expect(recalled.map(({ id }) => id)).toContain('cello')
})

test('a memory is told without the message that it came from, and not while it is in the context', () => {
  expect(choose({}).notes).toMatchObject([{ kind: 'recall', items: [{ id: 'cello' }] }])
  const again = choose({ inContext: [...OPENED, ...sent([{ kind: 'recall', items: [{ id: 'cello' }] }])] })
  expect(again).toMatchObject({ notes: [], recalled: [{ id: 'cello' }], evoked: expect.arrayContaining(['cello']) })
})

test('what was learned from messages that are still in view is not told', () => {
  const id = messageId('c', 'turn', 'user')
  expect(kindsOf({ typed: ['turn'], shelf: shelfOf({ ...CELLO, sources: [id] }, { ...SAID, id }) })).toEqual([])
})

test.each([
  ['a later step of the turn', { asked: undefined, isMidTurn: true, now: NOW + DAY }, []],
  ['a pause of under an hour', { now: NOW + 59 * MINUTE }, ['recall']],
  ['a pause of an hour', { now: NOW + 60 * MINUTE }, ['catch-up', 'recall']],
  ['hours of talk without a pause', { now: NOW + 300 * MINUTE, lastTurnAt: NOW + 290 * MINUTE }, ['recall']],
  ['talking past midnight', { now: NOW + 721 * MINUTE, lastTurnAt: NOW + 719 * MINUTE }, ['catch-up', 'recall']],
  ['a plan in the middle of a talk', { unraised: due('near') }, ['recall']],
  ['a reminder in the middle of a talk', { unraised: due('now') }, ['catch-up', 'recall']],
  ['a turn that no person began', { asked: undefined, unraised: due('near') }, ['catch-up']],
  ['an opening note of an older version', { inContext: sent([{ kind: 'opening' }], 0) }, ['opening']],
  ['a reread', { reread: true }, ['opening']],
  ['a context that was compacted', { inContext: [] }, ['opening']],
  ['a shelf that is still filling', { shelf: undefined, isBlank: true }, ['greeting']],
  ['a card with recall off', { card: cardWith({ recall: false }), inContext: [] }, []],
  ['notes switched off', { settings: resolveSettings({ notes: false }), inContext: [] }, []],
  ['a switch of card', { spoke: 'other' }, ['farewell', 'return', 'recall']],
  ['switching on again', { spoke: null, wasDropped: true }, ['return', 'recall']],
  ['switching off', { card: undefined }, ['farewell']],
  ['a conversation that was never on', { card: undefined, spoke: null }, []],
])('%s', (_, facts, kinds) => expect(kindsOf(facts)).toEqual(kinds))

test('under a preset that replaces the prompt, the card goes as a note until it changes', () => {
  const step = (text, inContext) => choose({ card: cardWith({ recall: false }, { text }), inContext }).notes
  const first = step('You are Mo.', [])
  expect(first).toMatchObject([{ kind: 'card', text: 'You are Mo.' }])
  expect([step('You are Mo.', first).length, step('You are Yun.', first).length]).toEqual([0, 1])
})

test('lore fires by its key, once', () => {
  const library = [make({ kind: 'library', id: 'tower', type: 'lore', keys: ['tower'], text: 'It rings in rain.' })]
  const facts = { card: cardWith({}, { library }), asked: 'Is the tower there?' }
  const { notes } = choose(facts)
  expect(notes).toMatchObject([{ kind: 'lore', items: [{ id: 'tower', words: ['tower'] }] }])
  expect(kindsOf({ ...facts, inContext: [...OPENED, ...sent(notes)] })).toEqual([])
})

test.each([
  ['short instructions', 'post_history_instructions', 20, [1, 2, 3, 4, 5, 6, 7, 8]],
  ['longer ones', 'post_history_instructions', 300, [1, 4, 7]],
  ['very long ones', 'post_history_instructions', 5000, [1, 7]],
  ['a note at depth 4', 'depth_prompt', 20, [1, 4, 7]],
  ['the description', 'description', 20, []],
])('when a chat repeats %s', (_, cardField, length, turns) => {
  const entries = [make({ kind: 'entry', cardField, text: '字'.repeat(length) })]
  const card = cardWith({ recall: false }, { entries, mode: 'chat' })
  const inContext = []
  for (let turn = 1; turn <= 8; turn++)
    for (const isMidTurn of [false, true])
      inContext.push(...choose({ card, turn, isMidTurn, inContext }).notes.map((note) => ({ ...note, turn })))
  expect(inContext.map(({ turn }) => turn)).toEqual(turns)
  expect(kindsOf({ card: { ...card, mode: 'work' } })).toEqual([])
})

test('the nudge rides along with a note, keeps its gap, and outlives a clock that was put back', () => {
  const shelf = shelfOf(CELLO, { kind: 'note', text: 'Sort me' })
  const isNudged = (facts) => choose({ shelf, ...facts }).nudged
  expect([{}, { asked: 'Hi' }, { nudgedAt: NOW - MINUTE }, { nudgedAt: NOW + 300 * DAY }].map(isNudged)).toEqual([
    true,
    false,
    false,
    true,
  ])
})

test('imported history ends with its last words that are not dated in the future', () => {
  const shelf = shelfOf(
    { ...SAID, thread: 'a' },
    { kind: 'message', thread: 'b', text: 'From next year', at: iso(NOW + 365 * DAY) },
  )
  const [{ text }] = choose({ shelf, inContext: [], asked: undefined }).notes
  expect([text.includes(SAID.text), text.includes('next year')]).toEqual([true, false])
})

test('a long entry that was told in part is told again for another part, but not for the same', () => {
  const filler = 'The afternoon went slowly by. '.repeat(80)
  const text = `${filler}The celadon bowl cracked in the kiln. ${filler}Wen brought a persimmon tart. ${filler}`
  const shelf = shelfOf({ kind: 'diary', text })
  let inContext = []
  const [portrait, bowl, again, tart] = ['Hi', 'The celadon bowl?', 'That celadon bowl', 'The persimmon tart?'].map(
    (asked) => {
      const { notes } = choose({ shelf, asked, inContext })
      inContext = [...inContext, ...sent(notes)]
      return notes.map((note) => note.text).join()
    },
  )
  expect(portrait).toMatch(/went slowly by\.\[…\] The afternoon/)
  expect([bowl, again, tart]).toEqual([expect.stringContaining('cracked'), '', expect.stringContaining('Wen brought')])
})
