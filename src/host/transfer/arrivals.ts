import { setImmediate } from 'node:timers/promises'
import { create } from '../../core/records/edit.ts'
import type { Draft, Rec } from '../../core/records/schema.ts'
import { NEVER_EDITED } from '../../core/records/stamps.ts'
import { explain, Refusal } from '../../core/refusal.ts'
import { iso, type Moment } from '../../core/time.ts'

const BETWEEN_PAUSES = 5000
const UNEDITED = { '*': NEVER_EDITED }

/** One record of a source: what the source says, and the whole record that it makes if it is new here. */
export interface Arrival {
  draft: Draft
  record: Rec
}

function complete(draft: Draft, moment: Moment): Rec {
  const record = create(draft, moment)
  if (draft.stamps) return record
  record.stamps = UNEDITED
  // Otherwise an old memory that never had a clarity would arrive already faded.
  if (record.kind === 'memory' && record.strength === null) record.reviewedAt ??= iso(moment.now)
  return record
}

/** Validates every draft, letting chats run in between. One bad record refuses the lot. */
export async function checkDrafts(
  drafts: Draft[],
  name: string,
  moment: Moment,
  onProgress: (fraction: number) => void,
): Promise<Arrival[]> {
  const arrivals: Arrival[] = []
  for (const draft of drafts) {
    if (arrivals.length % BETWEEN_PAUSES === 0) {
      onProgress(arrivals.length / drafts.length)
      await setImmediate()
    }
    try {
      arrivals.push({ draft, record: complete(draft, moment) })
    } catch (error) {
      const which = `${arrivals.length + 1} (${draft.id?.slice(0, 100)})`
      throw new Refusal(
        error instanceof Refusal ? error.code : 'invalid',
        `${name} 的记录 ${which}：${explain(error, 'zh')}`,
        `Record ${which} of ${name}: ${explain(error, 'en')}`,
      )
    }
  }
  return arrivals
}
