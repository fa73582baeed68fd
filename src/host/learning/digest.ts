import { derivedId } from '../../core/ids.ts'
import type { Message } from '../../core/learning/batches.ts'
import { isTrashed } from '../../core/memory/state.ts'
import { excerpt, meaningOf } from '../../core/memory/wording.ts'
import { dayOf } from '../../core/records/schema.ts'
import { localTime } from '../../core/time.ts'
import type { Preferences } from '../store/preferences.ts'
import type { Store } from '../store/store.ts'

const DIGEST = { line: 160, lines: 100, fewestTerms: 3 }

/** Adds the point that the user made to that day's digest, with no model call. */
export function addToDigest(store: Store, { t, moment }: Preferences, message: Message): void {
  const point = excerpt(message.text.trim(), DIGEST.line).replace(/\s+/g, ' ')
  if (message.speaker !== 'user' || meaningOf(point).size < DIGEST.fewestTerms) return
  const day = dayOf(message, moment.zone)
  const line = `${localTime(Date.parse(message.at), moment.zone)} ${point}`
  // Another story or a fork has pages of its own, or they would be hidden together.
  const own = [message.line ?? [], message.fork ? message.thread : []].flat()
  // A page that is full, in the trash or erased is followed by a new one.
  for (let page = 0; ; page++) {
    const id = derivedId(message.card, 'digest', day, page, ...own)
    const entry = store.get(id)
    if (!entry) {
      const title = t('这一天你说过的', 'What you said that day')
      const origin = { card: message.card, line: message.line, sources: [message.id] }
      store.add({ kind: 'diary', id, by: 'digest', day, title, text: line, ...origin })
      return
    }
    if (entry.kind !== 'diary' || isTrashed(entry) || entry.sources.length >= DIGEST.lines) continue
    if (entry.text.split('\n').some((held) => held.slice('00:00 '.length) === point)) return
    store.update(
      entry,
      { text: `${entry.text}\n${line}`, sources: [...entry.sources, message.id] },
      { editSession: id },
    )
    return
  }
}
