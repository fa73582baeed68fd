import { useEffect, useRef } from 'preact/hooks'
import { create } from '../../src/core/records/edit.ts'
import { kindLabels } from '../../src/core/records/labels.ts'
import type { Draft, Rec } from '../../src/core/records/schema.ts'
import type { Row } from '../../worker/contract.ts'
import { api, connect, formatTime, t, useData } from '../data/index.ts'
import { attempt, Badge, Banner, Button, Dialog, Hint, Spacer, showLayer, Toolbar } from '../ui/index.ts'
import { actionsFor } from './actions.ts'
import { Conflicts } from './conflict.tsx'
import { FadingCurve } from './fading-curve.tsx'
import type { Saver } from './fields.tsx'
import { controlsFor, saverOf } from './fields.tsx'
import { History } from './history.tsx'
import { excerptOf, lookOf, stateLabel } from './kinds.tsx'

function authorOf(record: Rec): string | undefined {
  if (!('by' in record && record.by)) return lookOf(record).author?.(record)
  return {
    user: t('你写的', 'Written by you'),
    model: t('角色记下的', 'Noted by the character'),
    digest: t('自动整理的', 'From a digest'),
  }[record.by]
}

function RecordDialog({ first, save, close }: { first: Row; save: Saver; close: () => void }): JSX.Element {
  const { data, error } = useData(() => Promise.all([api.read.get([first.record.id]), api.read.settings()]), [])
  const [[stored] = [], settings] = data ?? []
  const wasStored = useRef(false)
  useEffect(() => {
    if (wasStored.current && !stored) close()
    wasStored.current = Boolean(stored)
  }, [stored])

  const row = stored ?? first
  const { record } = row
  const { editor } = lookOf(record)
  const state = stateLabel(row)
  const footer = (
    <>
      {stored &&
        actionsFor(row).map(({ icon, label, run }) => (
          <Button key={label} look="quiet" icon={icon} onClick={run}>
            {label}
          </Button>
        ))}
      <Spacer />
      <Button look="primary" onClick={close}>
        {t('完成', 'Done')}
      </Button>
    </>
  )
  return (
    <Dialog title={kindLabels(t)[record.kind]} size="large" onClose={close} footer={footer}>
      {error && <Banner problem>{error}</Banner>}
      <Conflicts record={record} />
      <Toolbar>
        {state && <Badge accent>{state}</Badge>}
        <Hint>
          {[authorOf(record), formatTime(record.at), t('修改会自动保存', 'Edits save by themselves')]
            .filter(Boolean)
            .join(' · ')}
        </Hint>
      </Toolbar>
      {editor ? editor(record, controlsFor(record, save)) : <p>{excerptOf(record)}</p>}
      {'reviews' in record && settings && <FadingCurve memory={record} threshold={settings.fadeThreshold} />}
      <History record={record} open={(id) => attempt(() => showRecord(id))} />
    </Dialog>
  )
}

export async function showRecord(id: string): Promise<void> {
  await connect()
  const [row] = await api.read.get([id])
  if (!row) throw new Error(t('这条内容已经不在了', 'That record is gone'))
  showLayer((close) => <RecordDialog first={row} save={saverOf(row.record)} close={close} />)
}

/** The record is stored with its first edit, so a dialog closed untouched leaves nothing behind. */
export function showDraft(draft: Draft): void {
  const record = create(draft)
  const save: Saver = async (patch, editSession) => {
    // Adding it again merges into what is there, and changes nothing.
    await api.write.add([record])
    await api.write.update(record.id, patch, editSession)
  }
  showLayer((close) => <RecordDialog first={{ record, state: 'current' }} save={save} close={close} />)
}
