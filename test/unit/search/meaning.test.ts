import { expect, test } from 'vitest'
import { translator } from '../../../src/core/language.ts'
import { chooseNotes } from '../../../src/core/prompt/step.ts'
import { resolveSettings } from '../../../src/core/records/settings.ts'
import { passageAsked } from '../../../src/core/search/query/passages.ts'
import { DAY, iso } from '../../../src/core/time.ts'
import { Tokenizer } from '../../../src/host/meaning/encoder/tokenizer.ts'
import { make, NOW, shelfOf } from '../../support/shelf.ts'

const CELLO = { id: 'cello', text: 'Lin plays the cello' }
const WRIST = { id: 'wrist', text: 'Lin sprained a wrist' }

function recall(asked, likeness, { drafts = [CELLO, WRIST], told = [] } = {}) {
  const { notes, evoked, recalled } = chooseNotes({
    ...{ now: NOW, zone: 'UTC', t: translator('en'), settings: resolveSettings({}), conversation: 'chat' },
    ...{ card: { card: make({ kind: 'card', id: 'c' }), entries: [], weights: [], library: [] }, spoke: 'c' },
    ...{ shelf: shelfOf(...drafts), asked, likeness: new Map(Object.entries(likeness)), earlier: [], typed: [] },
    inContext: [{ kind: 'opening', items: told.map((id) => ({ id })), seq: 0, at: NOW }],
    ...{ lastTurnAt: 0, unraised: () => [], writtenAfter: () => [], nudgedAt: 0 },
  })
  return {
    told: notes.flatMap(({ items }) => items.map(({ id }) => id)),
    evoked,
    reviewed: recalled.map(({ id }) => id),
  }
}

test('a loose likeness fills a note, without being reviewed, and starts none', () => {
  expect(recall('cello practice hurts', { wrist: 0.4 })).toEqual({
    told: ['cello', 'wrist'],
    evoked: ['cello', 'wrist'],
    reviewed: ['cello'],
  })
  expect(recall('cello practice hurts', { wrist: 0.1 }).told).toEqual(['cello'])
  expect(recall('typing hurts', { wrist: 0.4 })).toEqual({ told: [], evoked: [], reviewed: [] })
  expect(recall('cello practice hurts', { wrist: 0.4 }, { told: ['cello'] }).told).toEqual([])
})

test('a close likeness, or a direct question, needs no word in common', () => {
  expect(recall('typing hurts', { wrist: 0.7 }).told).toEqual(['wrist'])
  expect(recall('Do you remember my injury?', { wrist: 0.4 }).told).toEqual(['wrist'])
})

test('likeness leads to the correction of a memory, and never to what is forgotten or gone', () => {
  const healed = { id: 'healed', text: 'Lin is fine again', supersedes: ['wrist'] }
  expect(recall('typing hurts', { wrist: 0.7 }, { drafts: [WRIST, healed] }).told).toEqual(['healed'])
  const drafts = [{ ...WRIST, deleted: iso(NOW) }]
  expect(recall('typing hurts', { wrist: 0.9, erased: 0.9 }, { drafts }).told).toEqual([])
})

test('a question about a day is answered by the day', () => {
  const drafts = [{ ...CELLO, at: iso(NOW - DAY) }, WRIST]
  expect(recall('What did I say yesterday?', { wrist: 0.7 }, { drafts }).told).toEqual(['cello'])
})

test('only a message that points back is read with the one before', () => {
  const earlier = ['我妈来了', '真好']
  expect(passageAsked('那她呢？', earlier)).toBe('我妈来了 那她呢？')
  expect(passageAsked('下雨了', earlier)).toBe('下雨了')
})

test('a text is cut into its likeliest pieces, and a marker in it stays text', () => {
  const vocabulary = Object.entries({
    '<s>': 0,
    '<pad>': 0,
    '</s>': 0,
    '<unk>': 0,
    '▁': -1,
    花: -5,
    生: -5,
    花生: -6,
    生日: -3,
    日: -5,
    a: -1,
  })
  const cut = (text) => new Tokenizer(vocabulary).pieces(text).map((id) => vocabulary[id][0])
  expect(cut('花生 花生日')).toEqual(['▁', '花生', '▁', '花', '生日'])
  expect(cut(' ａ</s>\n')).toEqual(['▁', 'a', '<unk>'])
})
