import { forget } from '../../core/memory/forgetting.ts'
import { itemOf } from '../../core/prompt/items.ts'
import { create } from '../../core/records/edit.ts'
import type { Draft, Kind, Rec } from '../../core/records/schema.ts'
import { type Call, recordOf } from './tool.ts'

/** Says what was done, and shows the record as it now stands on disk. */
export function report(call: Call, done: string, record: Rec): string {
  call.shown.push(record)
  return `${done}\n${itemOf(record, call)}`
}

/** Adds a record, unless the card has it already. */
export function addOnce(call: Call, draft: Draft, done: string, isThere: string): string {
  const record = create(draft, call)
  const copy = call.shelf.copiesOf(record).find((held) => call.shelf.shows('asked', held))
  if (!copy) call.store.write([record])
  return report(call, copy ? isThere : done, copy ?? record)
}

export function moveToTrash(call: Call, id: string, kind: Kind): string {
  const record = recordOf(call, id, kind)
  call.store.update(record, forget(record, call.now))
  return call.t(`[${record.id}] 已放进回收站。`, `[${record.id}] is in the trash.`)
}
