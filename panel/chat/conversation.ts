import { signal } from '@preact/signals'
import type { Reply } from '../../src/client/host.ts'
import { host, read } from '../../src/client/host.ts'
import { equal } from '../../src/core/equal.ts'

type Conversation = Reply<typeof route.$get>
export type Note = Reply<typeof route.notes.$get>[number]

const route = host.conversations[':id']

/** What the host last said about each conversation. Nothing else is ever shown as its state. */
export const conversations = signal<Partial<Record<string, Conversation>>>({})

let changes = 0

function keep(id: string, reply: Conversation): void {
  if (!equal(reply, conversations.peek()[id])) conversations.value = { ...conversations.peek(), [id]: reply }
}

export async function readConversation(id: string): Promise<Conversation> {
  const before = changes
  const reply = await read(route.$get({ param: { id } }))
  if (changes === before) keep(id, reply)
  return reply
}

async function change(id: string, call: Promise<{ json(): Promise<Conversation> }>): Promise<void> {
  const reply = await read(call)
  changes++
  keep(id, reply)
}

export const switchTo = (id: string, card: string | null, incognito?: boolean): Promise<void> =>
  change(id, route.$put({ param: { id }, json: { card, incognito } }))

export const answerOffer = (id: string, scope: 'all' | 'workspace' | 'none'): Promise<void> =>
  change(id, route.introduction.$post({ param: { id }, json: { default: scope } }))

export const keepTurn = (id: string, turn: string): Promise<void> =>
  change(id, route.keep.$post({ param: { id }, json: { turn } }))

const asking = new Map<string, Promise<Note[]>>()

/** Every turn of a long conversation may ask at once; they share one request. */
export function readNotes(id: string): Promise<Note[]> {
  const reply = asking.get(id) ?? read(route.notes.$get({ param: { id } })).finally(() => asking.delete(id))
  asking.set(id, reply)
  return reply
}
