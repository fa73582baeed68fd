import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { create, edit } from '../../../src/core/records/edit.ts'
import { merge } from '../../../src/core/records/merge.ts'
import { tombstone } from '../../../src/core/records/schema.ts'
import { pack, tagsOf, unpack } from '../../../src/core/records/sync.ts'
import { dismiss, earlierVersions, lostVersions } from '../../../src/core/records/versions.ts'

const base = create(
  { kind: 'memory', id: 'm', card: 'c', text: 'first', tags: ['cat', 'old'] },
  { now: 1000, zone: 'UTC' },
)
const history = (record) => earlierVersions(record).map((version) => version.text)

describe('merge', () => {
  test('edits to different fields both survive', () => {
    expect(merge(edit(base, { pinned: true }, 2000), edit(base, { text: 'second' }, 1500))).toMatchObject({
      pinned: true,
      text: 'second',
    })
  })

  test('of two edits to one text, the later is current and the other is in the history', () => {
    const merged = merge(edit(base, { text: 'later' }, 3000), edit(base, { text: 'earlier' }, 2000))
    expect([merged.text, ...history(merged)]).toEqual(['later', 'earlier', 'first'])
  })

  test('an edit beats what it was made on, however slow its clock', () => {
    expect(merge(base, edit(base, { text: 'slow clock' }, 5)).text).toBe('slow clock')
  })

  test('the next generation beats a clock from the future', () => {
    expect(
      merge(edit(base, { text: 'future' }, 9e12), edit(base, { text: 'first' }, 2000, { nextGeneration: true })).text,
    ).toBe('first')
  })

  test('a tombstone beats everything', () => {
    const edited = edit(base, { text: 'late' }, 9e12, { nextGeneration: true })
    expect([merge(edited, tombstone('m')), merge(tombstone('m'), edited)]).toEqual([tombstone('m'), tombstone('m')])
  })

  test('fields from a later version survive edits and merges', () => {
    expect(merge(edit(base, { pinned: true }, 3000), edit({ ...base, mood: 'calm' }, { text: 'x' }, 2000)).mood).toBe(
      'calm',
    )
  })

  test('order and repetition make no difference', async () => {
    const change = fc.tuple(
      fc.record(
        {
          text: fc.constantFrom('a', 'b', 'c'),
          pinned: fc.boolean(),
          tags: fc.shuffledSubarray(['cat', 'old', 'x', 'y']),
        },
        { requiredKeys: [] },
      ),
      fc.integer({ min: 999, max: 1003 }),
      fc.constantFrom('edit', 'edit', 'edit', 'whole', 'replace'),
    )
    const apply =
      (writer) =>
      (record, [patch, now, how]) => {
        const edited = edit(record, patch, now)
        if (patch.tags) expect(merge(record, edited).tags).toEqual(patch.tags)
        if (how === 'edit' || !patch.tags) return edited
        // No two writers write a list whole in the same millisecond.
        const [generation, time] = edited.stamps.tags ?? edited.stamps['*']
        const tags = [generation + Number(how === 'replace'), time - (time % 3) + 3 + writer]
        return { ...edited, stamps: { ...edited.stamps, tags } }
      }
    const copy = (writer) => fc.array(change, { maxLength: 3 }).map((changes) => changes.reduce(apply(writer), base))
    const property = fc.property(copy(0), copy(1), copy(2), (a, b, c) => {
      const all = merge(merge(a, b), c)
      expect(merge(a, merge(c, b))).toEqual(all)
      for (const each of [a, b, c, all]) expect(merge(all, each)).toBe(all)
    })
    await fc.assert(property, { seed: 1, numRuns: 1000 })
  })
})

describe('sets', () => {
  const both = (a, b, field = 'tags') => {
    expect(merge(a, b)).toEqual(merge(b, a))
    return merge(a, b)[field]
  }
  const early = edit(base, { tags: ['cat', 'zebra', 'ant'] }, 2000)
  const late = edit(base, { tags: ['cat', 'old', 'bee'] }, 3000)

  test.each([
    ['memory', 'tags'],
    ['memory', 'entities'],
    ['memory', 'sources'],
    ['memory', 'supersedes'],
    ['library', 'keys'],
    ['settings', 'maskPatterns'],
  ])('in a %s, additions to %s survive in order, and a removal holds and leaves no text', (kind, field) => {
    const held = create({ kind, card: 'c', [field]: ['cat', 'ex-boyfriend'] }, { now: 1000, zone: 'UTC' })
    const a = edit(held, { [field]: ['cat', 'zebra', 'ant'] }, 2000)
    const b = edit(held, { [field]: ['cat', 'ex-boyfriend', 'bee'] }, 3000)
    expect(both(a, b, field)).toEqual(['cat', 'zebra', 'ant', 'bee'])
    expect(JSON.stringify(merge(a, b))).not.toContain('ex-boyfriend')
  })

  test('what was removed can be added again, however slow the clock', () => {
    expect(both(edit(early, { tags: [...early.tags, 'old'] }, 5), early)).toContain('old')
  })

  test('lists without marks merge whole, by stamp and then by value', () => {
    const whole = (tags, time) => ({ ...base, tags, stamps: { ...base.stamps, tags: [0, time] } })
    expect(both(whole(['b'], 2000), whole(['a'], 3000))).toEqual(['a'])
    expect(both(whole(['b'], 2000), whole(['a'], 2000))).toEqual(['b'])
    expect(both(whole(['a'], 4000), late)).toEqual(['a'])
  })

  test('a program that ignores the marks, a replace and a restore all dictate the list', () => {
    expect(both({ ...early, tags: ['mine'], stamps: { ...early.stamps, tags: [0, 4000] } }, late)).toEqual(['mine'])
    expect(both(edit(early, { tags: ['mine'] }, 2500, { nextGeneration: true }), late)).toEqual(['mine'])
  })

  test('two full lists merge into one that can still be edited', () => {
    const full = (name) => edit(base, { tags: Array.from({ length: 2000 }, (_, n) => name + n) }, 2000)
    expect(edit(merge(full('a'), full('b')), { pinned: true }, 9000).tags).toHaveLength(2000)
  })
})

describe('conflicts', () => {
  const lost = (record) => lostVersions(record).map((version) => version.text)
  const clash = (held) => merge(edit(held, { text: 'later' }, 3000), edit(held, { text: 'earlier' }, 2000))

  test('the loser waits through further edits, until it is taken or dismissed in any copy', () => {
    const record = edit(clash(base), { text: 'later still' }, 4000)
    expect(lost(record)).toEqual(['earlier'])
    expect(lost(clash({ ...base, text: '' }))).toEqual(['earlier'])
    expect(lost(merge(record, dismiss(record, lostVersions(record)[0])))).toEqual([])
    expect(lost(edit(edit(record, { text: 'earlier' }, 5000), { text: 'on' }, 6000))).toEqual([])
  })

  test('ordinary edits, the same edit twice and a history without fates are none', () => {
    const same = merge(edit(base, { text: 'same' }, 2000), edit(base, { text: 'same' }, 3000))
    expect(lost(merge(base, edit(same, { text: 'next' }, 4000)))).toEqual([])
    const old = { ...base, versions: { a: { field: 'text', text: 'long ago', stamp: [0, 500] } } }
    expect([lost(old), lost(edit(old, { text: 'new' }, 2000)), lost(clash(old))]).toEqual([[], [], ['earlier']])
  })
})

describe('history', () => {
  const type = (record, texts, editSession) =>
    texts.reduce((held, text, i) => merge(held, edit(held, { text }, 2000 + i, { editSession })), record)

  test('an editing session leaves one version', () => {
    expect(history(type(type(base, ['h', 'he', 'hey'], 'one'), ['hey!', 'hey!!'], 'two'))).toEqual(['hey', 'first'])
  })

  test('a text wiped in the middle of an editing session is kept', () => {
    const page = 'A whole page of diary, written in one go.'
    expect(history(type(base, [page, '', 'oops'], 'one'))).toContain(page)
  })

  test('5,000 edits thin with age, spare a lost conflict and a wiped page, and each travel as about the text', () => {
    const textAt = (n) => `${n} `.padEnd(7000, 'and so on ')
    const wiped = 'A page that was wiped. '.repeat(400)
    let record = edit(base, { text: wiped }, 2000)
    const offline = edit(record, { text: 'Typed offline, long ago' }, 2500)
    let largest = 0
    for (let n = 0; n < 5000; n++) {
      const edited = edit(record, { text: textAt(n) }, 3000 + n * 60_000)
      if (n % 100 === 99) {
        const sent = JSON.stringify(pack(edited, tagsOf(record)))
        largest = Math.max(largest, sent.length)
        expect(merge(record, unpack(JSON.parse(sent), record).record)).toEqual(edited)
      }
      record = n === 4000 ? merge(edited, offline) : edited
    }
    expect(largest).toBeLessThan(9000)
    expect(JSON.stringify(record).length).toBeLessThan(350_000)
    expect(history(record)).toEqual(expect.arrayContaining([wiped, offline.text, 'first']))
    const ages = history(record).flatMap((text) => 4999 - Number.parseInt(text, 10) || [])
    expect(ages.slice(0, 20)).toEqual(Array.from({ length: 20 }, (_, index) => index + 1))
    for (const age of [25, 75, 225, 675, 2025]) expect(ages.some((each) => each >= age && each < 2 * age)).toBe(true)
    expect(merge(record, structuredClone(record))).toBe(record)
  })
})

test('a record that is too long or malformed is refused by field, never cut', () => {
  expect(() => edit(base, { text: 'x'.repeat(1_000_001) }, 2000)).toThrow('text is over the limit of 1000000')
  expect(() => edit(base, { due: '2027-13-01' }, 2000)).toThrow('due: ')
})
