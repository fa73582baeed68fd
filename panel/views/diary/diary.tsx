import { useState } from 'preact/hooks'
import { lineField } from '../../../src/core/memory/lines.ts'
import type { Rec } from '../../../src/core/records/schema.ts'
import type { Row } from '../../../worker/contract.ts'
import { api, chosenLines, formatDate, t, useData } from '../../data/index.ts'
import { lineLabel, stateLabel } from '../../records/kinds.tsx'
import { Matched } from '../../records/matched.tsx'
import { showDraft } from '../../records/record-dialog.tsx'
import { RecordList } from '../../records/record-list.tsx'
import { RowActions, Tags } from '../../records/record-row.tsx'
import { openRecord, type ViewProps } from '../../shell/navigation.ts'
import { Badge, Button, Empty, IconButton } from '../../ui/index.ts'
import { Markdown } from '../../ui/markdown.tsx'
import { Month, today } from '../../ui/month.tsx'
import styles from './diary.module.css'

const monthOf = (row: Row | undefined): string | undefined => (row?.record as Rec<'diary'> | undefined)?.day.slice(0, 7)

function Entry({ row, previous }: { row: Row; previous: Row | undefined }): JSX.Element {
  const entry = row.record as Rec<'diary'>
  return (
    <>
      {monthOf(row) !== monthOf(previous) && (
        <h3 class={styles.month}>{formatDate(entry.day, { year: 'numeric', month: 'long' })}</h3>
      )}
      <article class={styles.entry} data-record={entry.id}>
        <time dateTime={entry.day}>
          <b>{Number(entry.day.slice(8))}</b>
          {formatDate(entry.day, { weekday: 'short' })}
        </time>
        <h4>{entry.title || formatDate(entry.day, { month: 'long', day: 'numeric' })}</h4>
        <RowActions row={row} open={openRecord} showEdit />
        <div class={styles.body}>
          <Markdown text={entry.text} />
          <small class={styles.tags}>
            {[row.state === 'aside' && stateLabel(row), lineLabel(row)].map(
              (mark) => mark && <Badge key={mark}>{mark}</Badge>,
            )}
            <Matched words={row.words} />
            <Tags record={entry} />
          </small>
        </div>
      </article>
    </>
  )
}

export default function Diary({ card }: ViewProps): JSX.Element {
  const [day, setDay] = useState<string>()
  const [isUnfolded, setUnfolded] = useState(false)
  const { data: counts = {} } = useData(() => api.insights.diaryDays(card.id), [card.id])
  const line = card.voice ? lineField(chosenLines.value[card.id]) : undefined
  const tools = (
    <>
      {day && (
        <Button icon="close" aria-pressed title={t('显示所有日子', 'Show every day')} onClick={() => setDay(undefined)}>
          {formatDate(day)}
        </Button>
      )}
      <Button
        look="primary"
        icon="plus"
        onClick={() => showDraft({ kind: 'diary', card: card.id, day: day ?? today(), line })}
      >
        {t('写日记', 'Write')}
      </Button>
      <span class={styles.unfold}>
        <IconButton
          icon="calendar"
          label={t('日历', 'Calendar')}
          aria-pressed={isUnfolded}
          onClick={() => setUnfolded(!isUnfolded)}
        />
      </span>
    </>
  )
  const calendar = (
    <div class={styles.calendar} data-unfolded={isUnfolded}>
      <Month counts={counts} selected={day} onSelect={(picked) => setDay(picked === day ? undefined : picked)} />
    </div>
  )
  const empty = (
    <Empty
      icon="diary"
      title={day ? t('这一天没有日记', 'Nothing written on this day') : t('还没有日记', 'No diary yet')}
      hint={t(
        '角色会把值得留下的片刻写在这里，你也可以自己写。',
        'The character writes down moments worth keeping, and so can you.',
      )}
    />
  )
  return (
    <RecordList kind="diary" card={card} query={{ day }} tools={tools} aside={calendar} empty={empty}>
      {(row, previous) => <Entry row={row} previous={previous} />}
    </RecordList>
  )
}
