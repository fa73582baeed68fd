import { isFor, stateOf } from '../../src/core/memory/state.ts'
import type { Rec } from '../../src/core/records/schema.ts'
import type { Row } from '../../worker/contract.ts'
import { api, plural, t } from '../data/index.ts'
import type { IconName } from '../ui/index.ts'
import { isOffered, toast } from '../ui/toast.tsx'
import { eraseCard, eraseRecord } from './erase.tsx'
import { lookOf } from './kinds.tsx'

export interface Action {
  icon: IconName
  label: string
  danger?: boolean
  run: () => unknown
}

/** All that has gone while the undo stayed on screen. */
let trashed: string[] = []
const untrash = (): Promise<void> => api.write.untrash(trashed)

export function trashAction(record: Rec): Action {
  const { fades } = lookOf(record)
  return {
    icon: 'trash',
    label: fades ? t('忘掉', 'Forget') : t('删除', 'Delete'),
    async run() {
      const ids = await api.write.trash([record.id])
      trashed = isOffered(untrash) ? [...trashed, ...ids] : ids
      const done = fades ? t('已忘掉', 'Forgotten') : t('已放进回收站', 'Moved to the trash')
      const count = trashed.length
      toast(count > 1 ? t(`${done} ${count} 条`, `${done}: ${plural(count, 'item')}`) : done, untrash)
    },
  }
}

export const eraseAction = (record: Rec): Action => ({
  icon: 'warning',
  label: t('彻底抹除…', 'Erase for good…'),
  danger: true,
  run: () => (record.kind === 'card' ? eraseCard(record) : eraseRecord(record)),
})

/** For an unsure memory, this is the user's yes. */
export function restoreAction(record: Rec): Action {
  const restore = (done: string) => () => api.write.restore(record.id).then(() => toast(done))
  return stateOf(record) === 'unsure'
    ? { icon: 'check', label: t('对，记住', 'Yes, remember it'), run: restore(t('记住了', 'Remembered')) }
    : { icon: 'undo', label: t('恢复', 'Restore'), run: restore(t('已恢复', 'Restored')) }
}

/** A message or diary entry that is superseded or silenced follows its memory, so it has no Restore of its own. */
export const canRestore = ({ record, state }: Row): boolean =>
  isFor('trash', state) || Boolean(lookOf(record).fades && state !== 'current')

/** What can be done to a record as it stands, apart from editing and pinning. */
export function actionsFor({ record, state }: Row): Action[] {
  if (isFor('trash', state)) return [restoreAction(record), eraseAction(record)]
  const review: Action = {
    icon: 'refresh',
    label: t('复习', 'Review'),
    run: () =>
      api.write.review(record.id).then(() => toast(t('复习过了，又清晰起来了', 'Reviewed; it is clear again'))),
  }
  const freshen = lookOf(record).fades ? [state === 'current' ? review : restoreAction(record)] : []
  return [...freshen, trashAction(record), eraseAction(record)]
}
