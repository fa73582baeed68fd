import { setImmediate } from 'node:timers/promises'
import { LIMITS } from '../../core/limits.ts'
import { create } from '../../core/records/edit.ts'
import { checkPicture } from '../../core/records/pictures.ts'
import type { Draft, Rec } from '../../core/records/schema.ts'
import { NEVER_EDITED } from '../../core/records/stamps.ts'
import { Refusal } from '../../core/refusal.ts'
import { iso, type Moment } from '../../core/time.ts'
import { inRecord } from '../../formats/archive.ts'
import type { Bundle } from '../../formats/bundle.ts'
import { damaged, paced, sha256 } from '../../formats/bytes.ts'
import { slicesOf } from './staging.ts'

const BETWEEN_PAUSES = 5000
const UNEDITED = { '*': NEVER_EDITED }

/** One record of a source: what the source says, and the whole record that it makes if it is new here. */
export interface Arrival {
  draft: Draft
  record: Rec
}

/** A bundle whose records are valid. */
export type Source = Omit<Bundle, 'drafts'> & { arrivals: Arrival[] }

function arrivalOf(draft: Draft, moment: Moment): Arrival {
  const record = create(draft, moment)
  if (draft.stamps) return { draft: record, record }
  record.stamps = UNEDITED
  // Otherwise an old memory that never had a clarity would arrive already faded.
  if (record.kind === 'memory' && record.strength === null) record.reviewedAt ??= iso(moment.now)
  return { draft, record }
}

/** Validates every draft, letting chats run in between. One bad record refuses the lot. */
export async function checkBundle(
  { drafts, ...rest }: Bundle,
  name: string,
  moment: Moment,
  onProgress?: (fraction: number) => void,
): Promise<Source> {
  const arrivals: Arrival[] = []
  for (const draft of drafts) {
    if (arrivals.length % BETWEEN_PAUSES === 0) await setImmediate(onProgress?.(arrivals.length / drafts.length))
    try {
      arrivals.push(arrivalOf(draft, moment))
    } catch (error) {
      throw inRecord(error, arrivals.length, draft.id, name)
    }
  }
  return { ...rest, arrivals }
}

/** What a backup holds of one card, as if that card alone had been exported. */
export function onlyCard(source: Source, card: string): Source {
  const arrivals = source.arrivals.filter(({ record }) => record.card === card)
  if (arrivals.length === 0)
    throw new Refusal('not-found', 'card：这份备份里没有这张人物卡', 'card: this backup does not hold that card')
  const files = source.files.filter((file) => file.card === card)
  const conversations = source.conversations.filter((conversation) => conversation.card === card)
  return { ...source, scope: { card }, arrivals, files, conversations }
}

/** An archive's pictures must be what it says they are. */
export async function checkPictures({ pictures }: Source, name: string): Promise<void> {
  for await (const [hash, content] of paced(pictures)) {
    const bytes = slicesOf(content).subarray(0, LIMITS.avatarSize + 1)
    if (bytes.length <= LIMITS.avatarSize && sha256(bytes) !== hash)
      throw damaged(name, `pictures: ${hash.slice(0, 64)}`)
    checkPicture(hash.slice(0, 64), bytes, LIMITS.avatarSize)
  }
}
