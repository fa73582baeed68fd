import { expect, test } from 'vitest'
import { droppingVersions, holdersOf, silencedBy } from '../../../src/core/memory/erasing.ts'
import { edit } from '../../../src/core/records/edit.ts'
import { earlierVersions } from '../../../src/core/records/versions.ts'
import { make, NOW, shelfOf } from '../../support/shelf.ts'

/** Each holder's id, with a tick where it goes unasked. */
const plan = (target, shelf, edited) =>
  holdersOf([target], shelf, edited)
    .map(({ record, isWhole }) => record.id + (isWhole ? ' ✓' : ''))
    .sort()

test('only copies and whole sources are ticked, and whatever else tells of it is shown', () => {
  const shelf = shelfOf(
    { id: 'memory', text: '喜欢吃香菜', sources: ['source', 'mixed'] },
    { id: 'source', kind: 'message', text: '香菜多放点' },
    { id: 'mixed', kind: 'message', text: '多放香菜，明天我去北京' },
    { id: 'copy', kind: 'message', text: '我喜欢吃香菜！' },
    { id: 'reply', kind: 'message', speaker: 'assistant', text: '好嘞', sources: ['source'] },
    { id: 'mother', text: '妈妈不喜欢吃香菜' },
    { id: 'opposite', text: '不喜欢吃香菜' },
    { id: 'diary', kind: 'diary', text: '今天去了海边。原来她喜欢吃香菜。晚上看了烟花。' },
    { id: 'unrelated', kind: 'message', text: '喜欢吃火锅' },
  )
  expect(plan(shelf.get('memory'), shelf)).toEqual([
    'copy ✓',
    'diary',
    'mixed',
    'mother',
    'opposite',
    'reply',
    'source ✓',
  ])
  expect(holdersOf([shelf.get('memory')], shelf).find(({ record }) => record.id === 'diary').words).toBe(
    '原来她喜欢吃香菜',
  )
})

test("erasing a diary entry ticks none of its batch's messages", () => {
  const shelf = shelfOf(
    { id: 'diary', kind: 'diary', text: 'We talked of geese and of her exam.', sources: ['a', 'b'] },
    { id: 'a', kind: 'message', text: 'Geese scare me' },
    { id: 'b', kind: 'message', text: 'I passed' },
  )
  expect(plan(shelf.get('diary'), shelf)).toEqual(['a', 'b'])
})

test('a very short text is traced, and so is the desk note behind a memory that was edited since', () => {
  const memory = edit(make({ id: 'memory', text: 'Owes Wen 300 yuan' }), { text: '离婚了' }, NOW + 1)
  const shelf = shelfOf(
    memory,
    { id: 'desk', kind: 'note', text: 'owes wen 300 yuan' },
    { id: 'said', kind: 'message', text: '我离婚了' },
    { id: 'diary', kind: 'diary', text: '她说离婚了，想去旅行。' },
  )
  expect(plan(memory, shelf)).toEqual(['desk ✓', 'diary', 'said ✓'])
})

test('an earlier version of another record can go, while the record and the links to it stay', () => {
  const texts = ['Lin has lupus', 'Lin has a cough', 'Lin is well']
  const edited = texts.reduce((held, text, i) => edit(held, { text }, NOW + i), make({ id: 'edited', text: texts[0] }))
  const shelf = shelfOf(
    edited,
    { id: 'target', text: 'Lin has lupus.' },
    { id: 'newer', text: 'Lin runs', supersedes: ['edited'] },
  )
  const [holder, ...others] = holdersOf([shelf.get('target')], shelf, [edited])
  expect([holder.record.id, holder.isWhole, others]).toEqual(['edited', true, []])
  const [{ add: successor }, ...rest] = droppingVersions(edited, holder.versions, shelf)
  expect([successor.text, ...earlierVersions(successor).map(({ text }) => text)]).toEqual([
    'Lin is well',
    'Lin has a cough',
  ])
  expect(rest).toEqual([
    { add: { id: 'edited', kind: 'erased' } },
    { id: 'newer', patch: { supersedes: [successor.id] } },
  ])
})

test('erasing something of a story retires the recaps written since, which may hold it in other words', () => {
  const at = (day) => `2027-01-0${day}T00:00:00.000Z`
  const shelf = shelfOf(
    { id: 'before', kind: 'recap', text: '上路了', at: at(1) },
    { id: 'memory', text: '她患了狼疮', story: true, at: at(2) },
    { id: 'since', kind: 'recap', text: '她身染怪病，继续赶路', at: at(3) },
    { id: 'apart', kind: 'recap', text: '上课了', at: at(3), line: 'campus' },
  )
  expect(silencedBy([shelf.get('memory')], shelf).map(({ id }) => id)).toEqual(['since'])
})
