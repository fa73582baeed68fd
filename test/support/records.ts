import { expect } from 'vitest'

/** Stores a card with the given records, and returns its id. */
export async function addCard(dsh, card, ...parts) {
  const id = `card-${crypto.randomUUID().slice(0, 8)}`
  await dsh.add({ kind: 'card', id, ...card }, ...parts.flat().map((part) => ({ card: id, ...part })))
  return id
}

export const memory = (text, more = {}) => ({ kind: 'memory', text, ...more })

export const idIn = (result) => /\[([^\]]+)\]/.exec(result)[1]

/** The provider's prefix cache holds only if a request starts with the one before it. */
export function expectToExtend(later, earlier) {
  expect(JSON.stringify(later.body.tools)).toBe(JSON.stringify(earlier.body.tools))
  expect(later.body.messages.slice(0, earlier.body.messages.length)).toEqual(earlier.body.messages)
}

export const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==',
  'base64',
)
