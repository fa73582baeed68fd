// The records that one chat of an export adds to a card.
import { derivedId } from '../../core/ids.ts'
import type { Message } from '../../core/learning/batches.ts'
import { UNTRASH } from '../../core/memory/forgetting.ts'
import { isTrashed, stateOf } from '../../core/memory/state.ts'
import { create } from '../../core/records/edit.ts'
import { isRecord, type Rec, type Stored } from '../../core/records/schema.ts'
import { NEVER_EDITED } from '../../core/records/stamps.ts'
import type { Moment } from '../../core/time.ts'
import type { StagedChat } from '../../formats/bundle.ts'
import type { Exchange } from '../dsh-port.ts'
import { partsOf } from '../learning/capture.ts'
import type { Occasion } from '../privacy/masking.ts'
import { nudge } from './reconcile.ts'

const stamps = { '*': NEVER_EDITED }

export const chatMessageId = (card: string, key: string): string => derivedId(card, 'chat', key)

export const storyId = ({ card, story }: StagedChat): string | undefined => story && derivedId(card, 'story', story)

/** What the user forgot or erased is `gone`, and stays so. What an undo removed is added again. */
export function outcomeOf(held: Stored | undefined): 'added' | 'duplicate' | 'gone' {
  if (!isRecord(held)) return held ? 'gone' : 'added'
  return stateOf(held) === 'withdrawn' ? 'added' : isTrashed(held) ? 'gone' : 'duplicate'
}

export interface Surroundings {
  get(id: string): Stored | undefined
  mask(text: string, occasion: Occasion): string
  moment: Moment
  /** The highest `order` in each thread. It is kept up to date here. */
  ends: Map<string, number>
  /** The card's first story is empty, so its next conversation may as well continue an imported one. */
  isFresh: boolean
}

type Place = Pick<Message, 'thread' | 'line' | 'fork' | 'order'>

/** A message follows the one before it. Where that has another sequel here, as a redone reply has, it begins a fork. */
function placeAfter({ thread, line, fork, order, at }: Message, id: string, ends: Surroundings['ends']): Place {
  const isLast = Math.floor(ends.get(thread) ?? 0) <= order
  return { line, order: order + 1, ...(isLast ? { thread, fork } : { thread: id, fork: { thread, at } }) }
}

function storyRecord(chat: StagedChat, id: string, { get, mask, moment, isFresh }: Surroundings): Rec[] {
  const held = get(id)
  if (outcomeOf(held) !== 'added') return []
  if (isRecord(held)) return [nudge(held, UNTRASH)]
  const { card, title, from, to } = chat
  const playedAt = (isFresh && to) || undefined
  return [
    create({ kind: 'story', id, card, name: mask(title, { card }), at: from ?? undefined, playedAt, stamps }, moment),
  ]
}

/** A page at a time. Messages are masked and linked as a live turn's are. */
export function* recordsOf(chat: StagedChat, around: Surroundings): Generator<Rec[]> {
  const { get, mask, moment, ends } = around
  const { card } = chat
  const asMessage = (held: Stored | undefined): Message | undefined => (held?.kind === 'message' ? held : undefined)
  let last = chat.after ? asMessage(get(chatMessageId(card, chat.after))) : undefined
  let turn: Exchange = { user: '', assistant: '' }
  let before: Exchange | undefined
  let asked: string[] = last?.speaker === 'user' ? [last.id] : []
  for (const read of chat.pages) {
    const records: Rec[] = []
    const lines = new Set<string | undefined>()
    for (const { key, speaker, text, at } of read()) {
      const id = chatMessageId(card, key)
      if (speaker === 'user') [before, turn, asked] = [turn, { user: text, assistant: '' }, [id]]
      else turn.assistant = text
      const held = get(id)
      // Two stories may open with the same greeting.
      if (last || speaker === 'user') last = asMessage(held) ?? last
      if (outcomeOf(held) !== 'added') continue
      const place = last ? placeAfter(last, id, ends) : { thread: chat.id, line: storyId(chat), order: 0 }
      const parts = partsOf(mask(text, { card, user: turn.user, before })).map((text, part): Message => {
        const own =
          part > 0 ? { id: derivedId(id, part), sources: [id] } : { id, sources: speaker === 'user' ? [] : asked }
        const withdrawn = asMessage(get(own.id))
        if (withdrawn) return nudge(withdrawn, UNTRASH) as Message
        const order = place.order + part / 1000
        return create({ kind: 'message', ...place, ...own, card, speaker, text, at, order, stamps }, moment)
      })
      last = parts[0] as Message
      ends.set(last.thread, Math.max(last.order, ends.get(last.thread) ?? 0))
      lines.add(last.line)
      records.push(...parts)
    }
    yield [...[...lines].flatMap((line) => (line ? storyRecord(chat, line, around) : [])), ...records]
  }
}
