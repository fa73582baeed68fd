import * as v from 'valibot'
import { expect, test } from 'vitest'
import { lenient } from '../../../src/core/lenient.ts'
import { Day, Time } from '../../../src/core/records/fields.ts'

const fields = v.partial(
  v.object({
    tags: v.array(v.string()),
    count: v.number(),
    flag: v.boolean(),
    action: v.picklist(['take_back']),
    day: Day,
    time: Time,
    id: v.string(),
  }),
).entries

test.each([
  [
    'tags',
    ['猫, 宠物', '猫，宠物', '猫、宠物、', '["猫","宠物"]', "['猫', '宠物']", ['猫', null, '宠物']],
    ['猫', '宠物'],
  ],
  ['tags', ['New York', ['New York']], ['New York']],
  ['count', ['5', ' ５ ', [5]], 5],
  ['flag', ['False', 'no', 0], false],
  ['action', ['Take back', 'TAKE-BACK'], 'take_back'],
  ['day', ['2027/3/5', '2027.03.05', '2027年3月5日', '2027-03-05T00:00:00'], '2027-03-05'],
  ['time', ['15：00', '15:00:00', '3pm', '3:00 PM'], '15:00'],
  ['time', ['0:00', '12 am'], '00:00'],
  ['id', [null, '', ' ', []], undefined],
])('%s: %j mean %j', (field, spellings, meant) => {
  for (const value of spellings) expect(lenient(fields, { [field]: value })[field]).toEqual(meant)
})

test.each([
  { day: '3/5/2027' },
  { day: '2027-03-05T23:00:00Z' },
  { time: '3' },
  { count: '3-5' },
  { flag: 'maybe' },
  { id: ['a', 'b'] },
  { constructor: 'x' },
])('%j is left for the schema to refuse', (input) => expect(lenient(fields, input)).toEqual(input))
