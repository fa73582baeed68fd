import { textOf } from '../../../src/core/records/schema.ts'
import type { Row } from '../../../worker/contract.ts'
import { api, t, useData } from '../../data/index.ts'
import { restoreAction } from '../../records/actions.ts'
import { excerptOf } from '../../records/kinds.tsx'
import { openRecord } from '../../shell/navigation.ts'
import { Button, Hint, Section, toast } from '../../ui/index.ts'
import styles from './unsure.module.css'

/** The next ones move up as these are answered. */
const SHOWN = 3

async function decline(id: string): Promise<void> {
  await api.write.withdraw([id])
  toast(t('好，不记这条', 'Not kept'), () => api.write.untrash([id]))
}

function Question({ row: { record } }: { row: Row<'memory'> }): JSX.Element {
  const { data: replaced = [] } = useData(() => api.read.get(record.supersedes), [record.supersedes.join()])
  const older = replaced.map((row) => textOf(row.record)).join(t('；', '; '))
  return (
    <li class={styles.question}>
      <div>
        <button type="button" onClick={() => openRecord(record.id)}>
          {excerptOf(record)}
        </button>
        {older && <Hint>{t(`会取代：${older}`, `Would replace: ${older}`)}</Hint>}
      </div>
      <Button onClick={restoreAction(record).run}>{t('对', 'Yes')}</Button>
      <Button onClick={() => decline(record.id)}>{t('不对', 'No')}</Button>
    </li>
  )
}

/** The memories that wait for the user's yes or no. */
export function Unsure({ card }: { card: string }): JSX.Element | null {
  const { data } = useData(() => api.read.list({ card, kinds: ['memory'], show: 'unsure' }, 0, SHOWN), [card])
  if (!data?.total) return null
  return (
    <Section
      title={t(`这些记得对吗？（${data.total}）`, `Is this right? (${data.total})`)}
      tip={t(
        '在你的原话里没能核实。你点头之前，角色不会用到它们。点开可以修改，或看看出处。',
        "These couldn't be checked against your own words, and the character won't use them until you say yes. Open one to edit it or see where it came from.",
      )}
    >
      <ul class={styles.questions} data-keepsake="unsure">
        {data.rows.map((row) => (
          <Question key={row.record.id} row={row as Row<'memory'>} />
        ))}
      </ul>
    </Section>
  )
}
