import { lineOf } from '../../core/prompt/lines.ts'
import type { Kind, Rec } from '../../core/records/schema.ts'
import { iso } from '../../core/time.ts'
import { type Call, recordOf } from './tool.ts'

/** Says what was done, and shows the record as it now stands on disk. */
export function report(call: Call, done: string, record: Rec): string {
  call.shown.push(record)
  return `${done}\n${lineOf(record, call)}`
}

export function moveToTrash(call: Call, id: string, kind: Kind): string {
  const record = recordOf(call, id, kind)
  call.host.update(record, { deleted: record.deleted ?? iso(call.now) })
  return call.t(`[${record.id}] 已放进回收站。`, `[${record.id}] is in the trash.`)
}
