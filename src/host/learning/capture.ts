import { create } from '../../core/edit.ts'
import { derivedId, messageId } from '../../core/ids.ts'
import type { Message } from '../../core/learning/batches.ts'
import { isOffTheRecord } from '../../core/learning/cues.ts'
import { excerpt, meaningOf } from '../../core/learning/words.ts'
import { LIMITS } from '../../core/limits.ts'
import { dayOf } from '../../core/prompt/lines.ts'
import type { Card } from '../../core/records.ts'
import { iso, localTime } from '../../core/time.ts'
import type { Turn } from '../dsh-port.ts'
import type { Host } from '../host.ts'

/** A finished turn of a conversation that is on and not incognito. */
export interface Heard {
  card: Card
  conversation: string
  project: string
  turn: Turn
  /** The records that the turn brought to mind. */
  evoked: string[]
}

const DIGEST = { line: 160, lines: 100, fewestTerms: 3 }

/** The turn's messages that the store lacks, masked. Live and old turns get the same ids, so none is kept twice. */
export function newMessages(host: Host, heard: Heard, mask: (text: string) => string): Message[] {
  const { card, conversation, project, turn, evoked } = heard
  const asked = messageId(card.id, turn.id, 'user')
  if (host.store.get(asked) || isOffTheRecord(turn.user)) return []
  const sides = [
    { speaker: 'user', text: turn.user, at: iso(turn.at) },
    { speaker: 'assistant', text: turn.assistant, at: iso(turn.answeredAt), order: 1, sources: [asked, ...evoked] },
  ] satisfies Partial<Message>[]
  return sides
    .map((side) => ({ ...side, id: messageId(card.id, turn.id, side.speaker as 'user' | 'assistant') }))
    .filter(({ id, text }) => text.trim() && !host.store.get(id))
    .map((side) => {
      const masked = mask(side.text)
      const text = masked.length > LIMITS.text ? excerpt(masked, LIMITS.text - 10) : masked
      return create({ ...side, kind: 'message', card: card.id, thread: conversation, project, text }, host.moment)
    })
}

/** Adds the point that the user made to that day's digest, with no model call. */
export function addToDigest(host: Host, message: Message): void {
  const { store, t, moment } = host
  const point = excerpt(message.text.trim(), DIGEST.line).replace(/\s+/g, ' ')
  if (message.speaker !== 'user' || meaningOf(point).size < DIGEST.fewestTerms) return
  const day = dayOf(message, moment.zone)
  const line = `${localTime(Date.parse(message.at), moment.zone)} ${point}`
  // A page that is full, in the trash or erased is followed by a new one.
  for (let page = 0; ; page++) {
    const id = derivedId(message.card, 'digest', day, page)
    const entry = store.get(id)
    if (!entry) {
      const title = t('这一天你说过的', 'What you said that day')
      host.add({ kind: 'diary', id, card: message.card, by: 'digest', day, title, text: line, sources: [message.id] })
      return
    }
    if (entry.kind !== 'diary' || entry.deleted || entry.sources.length >= DIGEST.lines) continue
    if (entry.text.split('\n').some((held) => held.slice('00:00 '.length) === point)) return
    host.update(entry, { text: `${entry.text}\n${line}`, sources: [...entry.sources, message.id] }, { spell: id })
    return
  }
}
