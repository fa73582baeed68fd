import { countTokens as realTokens } from 'gpt-tokenizer'
import { expect, test } from 'vitest'
import { translator } from '../../../src/core/language.ts'
import { Shelf } from '../../../src/core/memory/shelf.ts'
import { excerpt } from '../../../src/core/prompt/excerpt.ts'
import { portrait } from '../../../src/core/prompt/portrait.ts'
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

const portraitOf = (context) => portrait(context, card, { latestSaid: [], lastActive: 0, unraised: [] })
const daysAgo = (days) => iso(moment.now - days * DAY)

test('the portrait groups what is current, dates what needs it, and leaves out what is faded, replaced or forgotten', () => {
  const { text } = portraitOf(
    prompting([
      { kind: 'message', text: 'Good night', at: daysAgo(3) },
      { text: 'Lin will see the vet', type: 'promise', due: '2026-12-01', at: daysAgo(45) },
      { text: 'Lin means to learn Dutch', type: 'promise', at: daysAgo(20) },
      { text: 'Faded', importance: 1, at: daysAgo(30) },
      { id: 'old', text: 'Suzhou' },
      { text: 'Lin lives in Xiamen', supersedes: ['old'], at: daysAgo(74) },
      { text: 'Lin hates coriander', type: 'preference' },
      { text: 'Lin is allergic to peanuts', at: daysAgo(3000) },
      { text: 'No pet names', chapter: 'voice' },
      { text: 'Lin slew a dragon', story: true, due: '2027-01-10' },
      { text: 'Forgotten', deleted: iso(moment.now), sources: ['source'] },
      { kind: 'message', id: 'source', text: 'Forgotten words' },
    ]),
  )
  const [, lead, ...lines] = text.split('\n')
  expect(lead).toMatch(/^It is 2027-01-10 Sunday 12:00\. .* 3000 days\. You last talked 3 days ago\./)
  expect(lines).toEqual([
    ...['What matters most:', '- Lin is allergic to peanuts'],
    ...['Who you are, and how to be with them:', '- No pet names'],
    ...['Their likes and dislikes:', '- Lin hates coriander'],
    'Dates and promises:',
    ...['- (due 2026-12-01, 40 days ago) Lin will see the vet', '- (noted 2026-12-21) Lin means to learn Dutch'],
    ...['Noted in 2026-10:', '- Lin lives in Xiamen'],
    ...['In a role-play, not in real life:', '- Lin slew a dragon'],
    ...['How the last conversation ended:', '- 2027-01-07 (they said) Good night'],
    '</recollections>',
  ])
})

test('among thousands of vital memories, an old allergy and the news of the week both keep their place', () => {
  const vital = Array.from({ length: 3000 }, (_, i) => ({ text: `Milestone number ${i}`, importance: 5 }))
  const drafts = [{ text: '我对花生过敏', at: daysAgo(900) }, ...vital, { text: 'Lin has a cold', importance: 2 }]
  expect(portraitOf(prompting(drafts)).text).toMatch(/What matters most:\n- 我对花生过敏[\s\S]*Lin has a cold/)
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
    [portraitOf(full), 4300],
    [recallNote(full, hits), 400],
  ]) {
    // Rare characters cost a little more than the estimate.
    expect(realTokens(note.text)).toBeLessThanOrEqual(budget * 1.05)
    expect(realTokens(note.text)).toBeGreaterThan(budget * 0.6)
    for (const { id } of note.items) expect(note.text).toContain(full.shelf.get(id).text)
  }
})

test('when the portrait is short of room, the least important goes first', () => {
  const drafts = [1, 2, 3, 4, 5].map((importance) => ({
    id: `m${importance}`,
    importance,
    text: `Importance ${importance} ${'word '.repeat(16)}`,
  }))
  const { text } = portraitOf(prompting(drafts, { openingTokens: 200 }))
  expect(text).toContain('Importance 5')
  expect(text).not.toContain('Importance 1')
})

test('traits and the news of the month come before older events of the same importance', () => {
  const events = Array.from({ length: 50 }, (_, i) => ({ text: `Lin went on outing ${i}`, at: daysAgo(40) }))
  const trait = { text: 'Lin hates coriander', type: 'preference', at: daysAgo(200) }
  const news = { text: 'Lin has a cold', importance: 2, at: daysAgo(1) }
  const { text } = portraitOf(prompting([...events, trait, news], { openingTokens: 200 }))
  expect(text).toMatch(/hates coriander[\s\S]*has a cold/)
})

test('a record too long for the note is shown around the words that matched', () => {
  const more = 'More and more. '.repeat(400)
  const long = prompting([{ kind: 'diary', title: 'Kiln', text: `${more}The celadon bowl cracked. ${more}` }])
  const { text } = recallNote(long, bringToMind(long, 'What happened to the celadon bowl?', []))
  expect(text).toMatch(/\(diary, Kiln\) \[…\].* The celadon bowl cracked\. More.*\[…\]\n/)
})

test.each([
  ['sentences', `${'今天很平常。'.repeat(500)}青瓷碗裂了。${'后来下雨了。'.repeat(500)}`],
  ['no punctuation', `${'平常'.repeat(3000)}青瓷碗${'🫖'.repeat(3000)}`],
  ['lines', `${'平常\n\n'.repeat(500)}青瓷碗\n${'下雨\n'.repeat(500)}`],
])('an excerpt of a text with %s is short, whole and to the point', (_, text) => {
  const part = excerpt(text, 160, ['青瓷'])
  expect([part.includes('青瓷'), part.isWellFormed(), part.length < 250]).toEqual([true, true, true])
})

test.each(['zh', 'en'])('every built-in weight has five bands of its own wording (%s)', (language) => {
  const sentence = (key, value) => weightSentence({ key, title: 'Bookish', value }, translator(language))
  const all = [...WEIGHT_KEYS, null].flatMap((key) => [0, 21, 41, 61, 81].map((value) => sentence(key, value)))
  expect(new Set(all).size).toBe(35)
  expect([sentence('memes', 20), sentence('memes', 100)]).toEqual([sentence('memes', 0), sentence('memes', 81)])
  expect(sentence(null, 50)).toContain('Bookish')
})
