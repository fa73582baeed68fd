import type { Rec } from '../../src/core/records/schema.ts'
import { lostVersions } from '../../src/core/records/versions.ts'
import { api, t } from '../data/index.ts'
import { Banner, Button, Quote, Toolbar } from '../ui/index.ts'
import { saverOf } from './fields.tsx'
import styles from './record.module.css'

export function ConflictButton({ record, open }: { record: Rec; open: (id: string) => unknown }): JSX.Element | false {
  return (
    lostVersions(record).length > 0 && (
      <Button look="danger" onClick={() => open(record.id)}>
        {t('有冲突', 'Conflict')}
      </Button>
    )
  )
}

/** Each text that lost to an edit made elsewhere, until the user has chosen between the two. */
export function Conflicts({ record }: { record: Rec }): JSX.Element[] {
  return lostVersions(record).map((version) => (
    <Banner key={version.field + version.text} problem>
      <div class={styles.conflict}>
        {t(
          '这条内容在两个地方都改过，下面这一版没有用上。不管选哪个，另一版都会留在历史版本里。',
          'This was edited in two places, and the text below was left out. The one that you pass over stays in the earlier versions.',
        )}
        <Quote as="p">{version.text}</Quote>
        <Toolbar>
          <Button onClick={() => saverOf(record)({ [version.field]: version.text })}>
            {t('改用这一版', 'Use this text')}
          </Button>
          <Button onClick={() => api.write.dismiss(record.id, version)}>
            {t('保留现在的', 'Keep the current one')}
          </Button>
        </Toolbar>
      </div>
    </Banner>
  ))
}
