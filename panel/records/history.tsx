import type { JSX } from 'preact'
import type { Rec } from '../../src/core/records/schema.ts'
import { earlierVersions } from '../../src/core/records/versions.ts'
import type { Row } from '../../worker/contract.ts'
import { api, useData } from '../data/api.ts'
import { formatTime, t } from '../data/language.ts'
import { Button } from '../ui/button.tsx'
import { Badge, Hint, Section, Spacer, Toolbar } from '../ui/layout.tsx'
import { attempt } from '../ui/toast.tsx'
import { saverOf } from './actions.ts'
import styles from './record.module.css'
import { RecordRow } from './record-row.tsx'

const fieldLabels = (): Record<string, string> => ({
  title: t('标题', 'Title'),
  name: t('名字', 'Name'),
  greeting: t('开场白', 'Greeting'),
  userAbout: t('你是谁', 'Who you are'),
})

function Related({ title, rows = [] }: { title: string; rows?: Row[] }): JSX.Element | null {
  if (rows.length === 0) return null
  return (
    <Section title={title}>
      <div>
        {rows.map((row) => (
          <RecordRow key={row.record.id} row={row} showKind={row.record.kind === 'diary'} />
        ))}
      </div>
    </Section>
  )
}

/** Where a record came from, what it replaced, and what it used to say. */
export function History({ record }: { record: Rec }): JSX.Element {
  const { data: links, error } = useData(() => api.read.links(record.id), [record.id])
  const versions = earlierVersions(record)
  return (
    <>
      {error && <Hint>{error}</Hint>}
      <Related title={t('来自这些话', 'The words it came from')} rows={links?.sources} />
      <Related title={t('后来变成了', 'Replaced by')} rows={links?.later} />
      <Related title={t('它取代了', 'It replaced')} rows={links?.earlier} />
      {versions.length > 0 && (
        <Section title={t('历史版本', 'Earlier versions')}>
          {versions.map(({ field, text, stamp: [, time] }) => (
            <div key={field + text} class={styles.quote}>
              <Toolbar>
                {field !== 'text' && <Badge>{fieldLabels()[field]}</Badge>}
                <Hint>{time > Date.parse(record.at) ? formatTime(time) : t('最初', 'At first')}</Hint>
                <Spacer />
                <Button look="quiet" icon="undo" onClick={() => attempt(() => saverOf(record)({ [field]: text }))}>
                  {t('恢复这一版', 'Restore this version')}
                </Button>
              </Toolbar>
              {text}
            </div>
          ))}
        </Section>
      )}
    </>
  )
}
