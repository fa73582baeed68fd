import { expect, test } from 'vitest'
import { holdersOf } from '../../../src/core/memory/erasing.ts'
import { Shelf } from '../../../src/core/memory/shelf.ts'
import { create } from '../../../src/core/records/edit.ts'

test('erasing a memory offers its source, the reply and diary entry made from that, and whatever quotes it', () => {
  const shelf = new Shelf()
  for (const draft of [
    { kind: 'memory', id: 'memory', text: 'Lin fears geese', sources: ['asked'] },
    { kind: 'message', id: 'asked', text: 'Geese scare me, and I like tea' },
    { kind: 'message', id: 'reply', text: 'Those birds!', sources: ['asked', 'sibling'] },
    { kind: 'diary', id: 'diary', text: 'She told me about the birds.', sources: ['asked'] },
    { kind: 'library', id: 'quote', text: 'In-joke: Lin fears geese' },
    { kind: 'diary', id: 'titled', title: 'Lin fears geese', text: 'We took the long way.' },
    { kind: 'memory', id: 'sibling', text: 'Lin likes tea', sources: ['asked'] },
    { kind: 'message', id: 'unrelated', text: 'Good night' },
  ]) {
    shelf.put(create({ card: 'c', ...draft }, { now: 0, zone: 'UTC' }))
  }
  const holders = (id) =>
    holdersOf(shelf.get(id), shelf)
      .map((record) => record.id)
      .sort()
  expect(holders('memory')).toEqual(['asked', 'diary', 'quote', 'reply', 'titled'])
  expect(holders('reply')).toEqual([])
})
