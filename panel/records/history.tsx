import type { ComponentChildren } from 'preact'
import type { Rec } from '../../src/core/records/schema.ts'
import { earlierVersions } from '../../src/core/records/versions.ts'
import type { Row } from '../../worker/contract.ts'
import { api, formatTime, t, useData } from '../data/index.ts'
import { Badge, Button, Hint, Quote, Section, Spacer, Toolbar } from '../ui/index.ts'
import { saverOf } from './fields.tsx'
import { lookOf } from './kinds.tsx'

import { RecordRow } from './record-row.tsx'

const fieldLabels = (): Record<string, string> => ({
  title: t('标题', 'Title'),
  name: t('名字', 'Name'),
  greeting: t('开场白', 'Greeting'),
  userAbout: t('你是谁', 'Who you are'),
})

/** Where a record came from, what it replaced, and what it used to say. */
export function History({ record, open }: { record: Rec; open: (id: string) => unknown }): JSX.Element {
  const { data: links, error } = useData(() => api.read.links(record.id), [record.id])
  const versions = earlierVersions(record)
  const { noHistory } = lookOf(record)
  const related = (title: string, rows: Row[] = []): ComponentChildren =>
    rows.length > 0 && (
      <Section title={title}>
        <div>
          {rows.map((row) => (
            <RecordRow key={row.record.id} row={row} open={open} showKind={!lookOf(row.record).badges} />
          ))}
        </div>
      </Section>
    )
  return (
    <>
      {error && <Hint>{error}</Hint>}
      {related(t('来自这些话', 'The words it came from'), links?.sources)}
      {related(t('后来变成了', 'Replaced by'), links?.later)}
      {related(t('它取代了', 'It replaced'), links?.earlier)}
      {versions.length === 0 && noHistory && <Hint>{noHistory()}</Hint>}
      {versions.length > 0 && (
        <Section title={t('历史版本', 'Earlier versions')}>
          {versions.map(({ field, text, stamp: [, time] }) => (
            <Quote key={field + text} as="div">
              <Toolbar>
                {field !== 'text' && <Badge>{fieldLabels()[field]}</Badge>}
                <Hint>{time > Date.parse(record.at) ? formatTime(time) : t('最初', 'At first')}</Hint>
                <Spacer />
                <Button look="quiet" icon="undo" onClick={() => saverOf(record)({ [field]: text })}>
                  {t('恢复这一版', 'Restore this version')}
                </Button>
              </Toolbar>
              {text}
            </Quote>
          ))}
        </Section>
      )}
    </>
  )
}
