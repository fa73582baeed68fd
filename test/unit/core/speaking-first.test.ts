import { expect, test } from 'vitest'
import { agenda } from '../../../src/core/memory/agenda.ts'
import { reasonToSpeak } from '../../../src/core/memory/speaking-first.ts'
import { HOUR } from '../../../src/core/time.ts'
import { shelfOf } from '../../support/shelf.ts'

const at = (clock, day = 12) => Date.parse(`2027-01-${day}T${clock}+08:00`)
const INTERVIEW = { text: '面试', type: 'promise', due: '2027-01-12' }
const pills = (time) => ({ text: '吃药', type: 'promise', due: '2027-01-12', time })
const spoke = (clock, more) => ({ turn: clock, at: at(clock), about: [], wasAsked: false, after: 'older', ...more })

function reason(memory, clock, more = {}) {
  const moment = { now: at(clock), zone: 'Asia/Shanghai' }
  const last = { id: 'last', at: moment.now - 5 * HOUR }
  return reasonToSpeak({
    ...moment,
    items: agenda(shelfOf(memory), moment),
    hasArrived: true,
    last,
    earlier: [],
    ...more,
  })
}

test('it speaks to someone who is back after hours, when something is due', () => {
  expect(reason(INTERVIEW, '09:00')).toMatchObject({ wasAsked: false, after: 'last' })
  expect(
    reason(INTERVIEW, '21:00', { earlier: [spoke('08:00'), spoke('12:00'), spoke('15:00', { wasAsked: true })] }),
  ).toBeDefined()
})

test.each([
  ['with nothing due', { text: '喜欢猫' }, '09:00', {}],
  ['to an empty room', INTERVIEW, '09:00', { hasArrived: false }],
  ['soon after a talk', INTERVIEW, '09:00', { last: { id: 'last', at: at('07:00') } }],
  ['late at night', INTERVIEW, '22:00', {}],
  ['before morning', INTERVIEW, '07:59', {}],
  ['twice unanswered', INTERVIEW, '15:00', { earlier: [spoke('09:00', { after: 'last' })] }],
  ['a fourth time in a day', INTERVIEW, '21:00', { earlier: ['08:00', '12:00', '16:00'].map((clock) => spoke(clock)) }],
  ["before a reminder's time", pills('15:00'), '14:59', {}],
  ['at night, of a reminder long missed', pills('15:00'), '23:30', {}],
])('it keeps quiet %s', (_, memory, clock, more) => expect(reason(memory, clock, more)).toBeUndefined())

test.each(['00:10', '03:00', '23:50'])('a reminder that was asked for comes at %s, whatever else holds', (clock) => {
  const earlier = ['08:00', '12:00', '16:00'].map((each) => spoke(each, { after: 'last' }))
  expect(reason(pills(clock), clock, { hasArrived: false, earlier })).toMatchObject({ wasAsked: true })
})
