import { derivedId, messageId } from '../../core/ids.ts'
import type { Message } from '../../core/learning/batches.ts'
import { isOffTheRecord } from '../../core/learning/cues.ts'
import { LIMITS } from '../../core/limits.ts'
import { excerpt, meaningOf, restates } from '../../core/memory/wording.ts'
import { dayOf } from '../../core/prompt/lines.ts'
import { create } from '../../core/records/edit.ts'
import { type Card, newestFirst } from '../../core/records/schema.ts'
import { iso, localTime } from '../../core/time.ts'
import { top } from '../../core/top.ts'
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

/** How many of the latest notes a reply may still be echoing, beside the opening note. */
const ECHOED_NOTES = 20
const DIGEST = { line: 160, lines: 100, fewestTerms: 3 }

/** The turn's messages that the store lacks, masked. Live and old turns get the same ids, so none is kept twice. */
export function newMessages(host: Host, heard: Heard, mask: (text: string) => string): Message[] {
  const { card, conversation, project, turn, evoked } = heard
  const asked = messageId(card.id, turn.id, 'user')
  if (host.store.get(asked) || isOffTheRecord(turn.user)) return []
  const sides = [
    { speaker: 'user', text: turn.user, at: iso(turn.at) },
    {
      speaker: 'assistant',
      text: turn.assistant,
      at: iso(turn.answeredAt),
      order: 1,
      sources: [asked, ...evoked].slice(0, LIMITS.list),
    },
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

/** Adds the memories that the reply repeats unasked, from the opening note or an earlier turn. */
export function withEchoes({ noteLog, store }: Host, heard: Heard): Heard {
  const notes = noteLog
    .of(heard.conversation)
    .filter(
      ({ card, kind }, i, all) => card === heard.card.id && (kind === 'opening' || i >= all.length - ECHOED_NOTES),
    )
  const told = new Set(notes.flatMap((note) => note.items.map(({ id }) => id)))
  const isRepeated = restates(heard.turn.assistant)
  const echoed = [...told].filter((id) => isRepeated(store.find('memory', id)?.text ?? ''))
  return { ...heard, evoked: [...new Set([...heard.evoked, ...echoed])] }
}

/** Forgets the user's last message in the conversation, and the memories that rest on that turn alone. */
export async function takeBackLast(host: Host, { card, conversation }: Heard): Promise<void> {
  const shelf = await host.shelves.of(card.id)
  const said = shelf.all('message').filter(({ thread, speaker }) => thread === conversation && speaker === 'user')
  const [last] = top(said, 1, newestFirst)
  if (!last || last.deleted) return
  const isOfThatTurn = (id: string): boolean => {
    const source = shelf.get(id)
    return id === last.id || (source?.kind === 'message' && source.sources.includes(last.id))
  }
  const learned = shelf.live('memory').filter(({ sources }) => sources.length > 0 && sources.every(isOfThatTurn))
  host.db.transaction(() => {
    for (const record of [last, ...learned]) host.update(record, { deleted: iso(Date.now()) })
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
