import { signal } from '@preact/signals'
import { equal } from '../../src/core/equal.ts'
import { requestJson } from '../../src/core/request.ts'
import type { ConversationReply, NotesReply } from '../../src/host/contract.ts'

/** What the host last said about each conversation. Nothing else is ever shown as its state. */
export const conversations = signal<Partial<Record<string, ConversationReply>>>({})

let changes = 0

const pathOf = (id: string): string => `conversations/${encodeURIComponent(id)}`

function keep(id: string, reply: ConversationReply): void {
  if (!equal(reply, conversations.peek()[id])) conversations.value = { ...conversations.peek(), [id]: reply }
}

export async function readConversation(id: string): Promise<ConversationReply> {
  const before = changes
  const reply = await requestJson<ConversationReply>('GET', pathOf(id))
  if (changes === before) keep(id, reply)
  return reply
}

async function change(id: string, method: string, path: string, body: object): Promise<void> {
  const reply = await requestJson<ConversationReply>(method, path, body)
  changes++
  keep(id, reply)
}

export const switchTo = (id: string, card: string | null, incognito?: boolean): Promise<void> =>
  change(id, 'PUT', pathOf(id), { card, incognito })

export const answerOffer = (id: string, scope: 'all' | 'workspace' | 'none'): Promise<void> =>
  change(id, 'POST', `${pathOf(id)}/introduction`, { default: scope })

const asking = new Map<string, Promise<NotesReply>>()

/** Every turn of a long conversation may ask at once; they share one request. */
export function readNotes(id: string): Promise<NotesReply> {
  const reply = asking.get(id) ?? requestJson<NotesReply>('GET', `${pathOf(id)}/notes`).finally(() => asking.delete(id))
  asking.set(id, reply)
  return reply
}
