import { useState } from 'preact/hooks'
import type { Occurrence } from '../../../src/core/memory/agenda.ts'
import { distanceLabel, repeatLabel } from '../../../src/core/records/labels.ts'
import type { Card } from '../../../src/core/records/schema.ts'
import { formatDate, nameOf, t } from '../../data/index.ts'
import { today } from '../../records/date-fields.tsx'
import { excerptOf } from '../../records/kinds.tsx'
import { Button, Hint, Spacer, Toolbar } from '../../ui/index.ts'
import { showDateDialog } from './date-dialog.tsx'
import styles from './home.module.css'

const SHOWN = 5

function DateRow({ memory, day }: Occurrence): JSX.Element {
  const isThisYear = day.slice(0, 4) === today().slice(0, 4)
  const weekday = formatDate(day, { weekday: 'short', year: isThisYear ? undefined : 'numeric' })
  return (
    <button
      type="button"
      class={styles.date}
      data-today={day === today() || undefined}
      onClick={() => showDateDialog(memory.card, memory)}
    >
      <time dateTime={day}>{formatDate(day, { month: 'short', day: 'numeric' })}</time>
      <span>
        {excerptOf(memory)}
        <small>{[weekday, memory.time, repeatLabel(memory, t)].filter(Boolean).join(' · ')}</small>
      </span>
      <small>{distanceLabel(day, today(), t)}</small>
    </button>
  )
}

export function ComingUp({ card, dates }: { card: Card; dates: Occurrence[] }): JSX.Element {
  const [showsAll, setShowsAll] = useState(false)
  const name = nameOf(card)
  return (
    <article class={styles.box} data-keepsake="coming-up">
      <Toolbar>
        <h3>{t('接下来的日子', 'Coming up')}</h3>
        <Spacer />
        <Button icon="plus" onClick={() => showDateDialog(card.id)}>
          {t('添加日子', 'Add a date')}
        </Button>
      </Toolbar>
      {dates.length === 0 ? (
        <Hint>
          {t(
            `生日、纪念日、考试、约好的事，告诉${name}或者记在这里，到时候就会提起。`,
            `Birthdays, anniversaries, exams, promises: tell ${name} or add them here, and they come up when the day does.`,
          )}
        </Hint>
      ) : (
        <div>
          {dates.slice(0, showsAll ? undefined : SHOWN).map((date) => (
            <DateRow key={date.memory.id} {...date} />
          ))}
        </div>
      )}
      {dates.length > SHOWN && (
        <Toolbar>
          <Button look="quiet" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? t('收起', 'Show fewer') : t(`全部 ${dates.length} 个`, `Show all ${dates.length}`)}
          </Button>
        </Toolbar>
      )}
    </article>
  )
}
