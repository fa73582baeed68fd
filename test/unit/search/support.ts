import { Shelf } from '../../../src/core/memory/shelf.ts'
import { create } from '../../../src/core/records/edit.ts'

/** A Wednesday, at 10:00 in Shanghai. */
export const MOMENT = { now: Date.parse('2027-03-17T02:00:00Z'), zone: 'Asia/Shanghai' }
export const UNASKED = { unasked: true }

const LAST_MONTH = '2027-02-20T04:00:00.000Z'

export const record = (kind, id, text, fields = {}) =>
  create({ kind, id, text, card: 'card', at: LAST_MONTH, ...fields }, MOMENT)

export const memory = (id, text, fields = {}) => record('memory', id, text, fields)

/** Turns of one thread, with ids such as `chat0`. */
export const thread = (name, texts, fields = {}) =>
  texts.map((text, order) =>
    record('message', name + order, text, {
      thread: name,
      order,
      speaker: order % 2 ? 'assistant' : 'user',
      ...fields,
    }),
  )

export function shelve(records) {
  const shelf = new Shelf()
  for (const each of records) shelf.put(each)
  return shelf
}

/** Each memory's id is its text. */
export const remember = (...texts) => shelve(texts.map((text) => memory(text, text)))

export const search = (shelf, text, options = {}, scope = undefined) =>
  shelf.search({ ...MOMENT, text, limit: 8, ...options }, scope)

export const found = (...args) => search(...args).map((hit) => hit.record.id)
