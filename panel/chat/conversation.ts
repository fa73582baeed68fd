import { signal } from '@preact/signals'
import type { Reply } from '../../src/client/host.ts'
import { host, read } from '../../src/client/host.ts'
import { equal } from '../../src/core/equal.ts'
import type { Mode } from '../../src/core/prompt/mode.ts'
import { t } from '../data/language.ts'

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

export async function turnOn(id: string, card: string | undefined): Promise<void> {
  if (!card) throw new Error(t('还没有人物卡，先到念念里新建一张吧。', 'There is no card yet; create one in Keepsake.'))
  await switchTo(id, card)
  if (conversations.peek()[id]?.enabled) return
  throw new Error(
    t('念念的总开关关着，请先在“参数”里打开。', "Keepsake's master switch is off; turn it on in its settings."),
  )
}

export const switchMode = (id: string, card: string, mode: Mode): Promise<void> =>
  change(id, route.$put({ param: { id }, json: { card, mode } }))

/** `story` is an id, or `new`. */
export const switchStory = (id: string, card: string, story: string): Promise<void> =>
  change(id, route.$put({ param: { id }, json: { card, story } }))

/** An empty name declines. */
export const tellName = (id: string, name: string): Promise<void> =>
  change(id, route.name.$post({ param: { id }, json: { name } }))

export const allowFirstWord = (id: string, speaksFirst: boolean): Promise<void> =>
  change(id, route['first-word'].$post({ param: { id }, json: { speaksFirst } }))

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
