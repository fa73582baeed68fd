import { countTokens as realTokens } from 'gpt-tokenizer'
import { expect, test } from 'vitest'
import { translator } from '../../../src/core/language.ts'
import { Shelf } from '../../../src/core/memory/shelf.ts'
import { openingNote } from '../../../src/core/prompt/opening.ts'
import { bringToMind, recallNote } from '../../../src/core/prompt/recall.ts'
import { weightSentence } from '../../../src/core/prompt/weights.ts'
import { create } from '../../../src/core/records/edit.ts'
import { WEIGHT_KEYS } from '../../../src/core/records/kinds.ts'
import { resolveSettings } from '../../../src/core/records/settings.ts'
import { DAY, iso } from '../../../src/core/time.ts'

const moment = { now: Date.parse('2027-01-10T12:00:00Z'), zone: 'UTC' }
const card = create({ kind: 'card', id: 'c', at: iso(moment.now - 40 * DAY) }, moment)

function prompting(drafts, settings = {}) {
  const shelf = new Shelf()
  for (const draft of drafts) shelf.put(create({ kind: 'memory', card: 'c', ...draft }, moment))
  return { ...moment, shelf, t: translator('en'), settings: resolveSettings(settings), isKnown: () => false }
}

test('the opening note tells how long it has been, what falls due, and leaves out what is faded, replaced or forgotten', () => {
  const { text } = openingNote(
    prompting([
      { kind: 'message', text: 'Good night', at: iso(moment.now - 3 * DAY) },
      { text: 'Call the vet', type: 'promise', due: '2027-01-10' },
      { text: 'Faded', importance: 1, at: iso(moment.now - 30 * DAY) },
      { id: 'old', text: 'Suzhou' },
      { text: 'Xiamen', supersedes: ['old'] },
      { text: 'Forgotten', deleted: iso(moment.now), sources: ['source'] },
      { kind: 'message', id: 'source', text: 'Forgotten words' },
    ]),
    card,
  )
  expect(text).toMatch(
    /known each other for 40 days\. You last talked 3 days ago\.[\s\S]*Falling due:\n.*Call the vet[\s\S]*Xiamen[\s\S]*Good night/,
  )
  expect(text).not.toMatch(/Faded|Suzhou|Forgotten/)
})

test.each([
  ['English', (i) => `On walk ${i} Lin saw a heron by the old mill and stood still for a long while.`],
  ['Chinese', (i) => `第 ${i} 次散步时，晚舟在旧磨坊旁边看见一只苍鹭，站着看了很久。`],
])('notes keep within their budgets in real tokens, with whole items only (%s)', (_, sentence) => {
  const full = prompting(
    Array.from({ length: 3000 }, (_, i) => ({ text: sentence(i), pinned: i % 10 === 0 })),
    { recallCount: 50 },
  )
  const hits = full.shelf
    .all('memory')
    .slice(0, 50)
    .map((record) => ({ record, words: [] }))
  for (const [note, budget] of [
    [openingNote(full, card), 3000],
    [recallNote(full, hits), 400],
  ]) {
    expect(realTokens(note.text)).toBeLessThanOrEqual(budget)
    expect(realTokens(note.text)).toBeGreaterThan(budget * 0.6)
    for (const { id } of note.items) expect(note.text).toContain(full.shelf.get(id).text)
  }
})

test('when the opening note is short of room, the least important goes first', () => {
  const drafts = [1, 2, 3, 4, 5].map((importance) => ({
    id: `m${importance}`,
    importance,
    text: `Importance ${importance} ${'word '.repeat(16)}`,
  }))
  const { text } = openingNote(prompting(drafts, { openingTokens: 200 }), card)
  expect(text).toContain('Importance 5')
  expect(text).not.toContain('Importance 1')
})

test('a record too long for the note is pointed to, not cut', () => {
  const long = prompting([
    { kind: 'diary', title: 'Kiln', text: `The celadon bowl cracked in the kiln. ${'More and more. '.repeat(400)}` },
  ])
  const { text } = recallNote(long, bringToMind(long, 'What happened to the celadon bowl in the kiln?', []))
  expect(text).toContain('(diary, Kiln) [too long')
  expect(text).not.toContain('cracked')
})

test.each(['zh', 'en'])('every built-in weight has five bands of its own wording (%s)', (language) => {
  const sentence = (key, value) => weightSentence({ key, title: 'Bookish', value }, translator(language))
  const all = [...WEIGHT_KEYS, null].flatMap((key) => [0, 21, 41, 61, 81].map((value) => sentence(key, value)))
  expect(new Set(all).size).toBe(35)
  expect([sentence('memes', 20), sentence('memes', 100)]).toEqual([sentence('memes', 0), sentence('memes', 81)])
  expect(sentence(null, 50)).toContain('Bookish')
})
