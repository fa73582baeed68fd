import { useState } from 'preact/hooks'
import type { Rec } from '../../../src/core/records/schema.ts'
import type { Row } from '../../../worker/contract.ts'
import { api, t } from '../../data/index.ts'
import { doneLabel, noteTypeLabels } from '../../records/editors.tsx'
import { saverOf } from '../../records/fields.tsx'
import { RecordList } from '../../records/record-list.tsx'
import { RecordRow } from '../../records/record-row.tsx'
import { openRecord, type ViewProps } from '../../shell/navigation.ts'
import { Button, Checkbox, Composer, Empty, Segments, toast } from '../../ui/index.ts'
import { SharedFiles } from './shared-files.tsx'

type Note = Rec<'note'>

const wording = (): Record<Note['type'], { prompt: string; empty: string; hint: string }> => ({
  inbox: {
    prompt: t('随手记一笔', 'Jot something down'),
    empty: t('还没有随手记', 'Nothing to sort'),
    hint: t('来不及细想的先记在这里，回头再变成记忆。', 'Put quick notes here, and turn them into memories later.'),
  },
  task: {
    prompt: t('要做什么？', 'What needs doing?'),
    empty: t('没有待办', 'No tasks'),
    hint: t('你和角色都可以往这里加，做完打个勾。', 'You and the character can both add some and tick them off.'),
  },
  idea: {
    prompt: t('有什么点子？', 'Got an idea?'),
    empty: t('还没有点子', 'No ideas yet'),
    hint: t('用过的打个勾，角色就不会再用第二次。', 'Tick the used ones, so that none is used twice.'),
  },
})

async function makeMemory(note: Note): Promise<void> {
  await api.write.remember(note.card, note.text, [note.id])
  await saverOf(note)({ done: true })
  toast(t('已变成记忆', 'It is a memory now'))
}

function NoteRow({ row }: { row: Row }): JSX.Element {
  const note = row.record as Note
  const tick = <Checkbox label={doneLabel(note)} value={note.done} onChange={(done) => saverOf(note)({ done })} />
  const promote = note.type === 'inbox' && !note.done && (
    <Button look="quiet" onClick={() => makeMemory(note)}>
      {t('变成记忆', 'Make it a memory')}
    </Button>
  )
  return <RecordRow row={row} open={openRecord} lead={tick} actions={promote} />
}

export default function Desk({ card }: ViewProps): JSX.Element {
  const [part, setPart] = useState<Note['type'] | 'files'>('inbox')
  const options = { ...noteTypeLabels(), files: t('共享文件', 'Shared files') }
  return (
    <>
      <Segments label={t('书桌', 'Desk')} value={part} options={options} onChange={setPart} />
      {part === 'files' ? (
        <SharedFiles card={card.id} />
      ) : (
        <RecordList
          kind="note"
          card={card}
          query={{ type: part }}
          above={
            <Composer
              name={`${card.id}.${part}`}
              label={wording()[part].prompt}
              onAdd={(text) => api.write.add([{ kind: 'note', card: card.id, type: part, text }])}
            />
          }
          empty={<Empty icon="desk" title={wording()[part].empty} hint={wording()[part].hint} />}
        >
          {(row) => <NoteRow row={row} />}
        </RecordList>
      )}
    </>
  )
}
