import type { JSX } from 'preact'
import { kindLabels } from '../../src/core/labels.ts'
import { textOf } from '../../src/core/records.ts'
import { api, useData } from '../data/api.ts'
import { t } from '../data/language.ts'
import { Dialog } from '../ui/dialog.tsx'
import { showLayer } from '../ui/layer.tsx'

function RecordDialog({ id, close }: { id: string; close: () => void }): JSX.Element | null {
  const record = useData(() => api.read.get([id]), [id]).data?.[0]?.record
  if (!record) return null
  return (
    <Dialog title={kindLabels(t)[record.kind]} size="large" onClose={close}>
      {textOf(record)}
    </Dialog>
  )
}

export const showRecord = (id: string): unknown => showLayer((close) => <RecordDialog id={id} close={close} />)
