import { useMemo, useState } from 'preact/hooks'
import type { DayCounts } from '../../../src/core/graph/activity.ts'
import type { Card } from '../../../src/core/records/schema.ts'
import { addDays } from '../../../src/core/time.ts'
import { api, formatDate, language, plural, t, useData } from '../../data/index.ts'
import type { ViewProps } from '../../shell/navigation.ts'
import { Await, Empty, Hint, Select, Spacer, Toolbar } from '../../ui/index.ts'
import { useDayCursor } from '../../ui/month.tsx'
import styles from './calendar.module.css'
import { showDay } from './day.tsx'

type Activity = Record<string, DayCounts>

const LEVELS = 4

const amountOf = ({ diary, memory, message }: DayCounts): number => diary + memory + message

/** Shades go by rank among the user's own days, so that one huge import doesn't pale the rest. */
function levelsOf(activity: Activity): (counts: DayCounts | undefined) => number {
  const amounts = Object.values(activity)
    .map(amountOf)
    .sort((a, b) => a - b)
  const steps = Array.from(
    { length: LEVELS - 1 },
    (_, i) => amounts[Math.floor((amounts.length * (i + 1)) / LEVELS)] ?? 0,
  )
  return (counts) => (counts ? 1 + steps.filter((step) => amountOf(counts) > step).length : 0)
}

function describe({ diary, memory, message }: DayCounts): string[] {
  return [
    diary && t(`${diary} 篇日记`, plural(diary, 'diary entry', 'diary entries')),
    memory && t(`${memory} 条记忆`, plural(memory, 'memory', 'memories')),
    message && t(`${message} 句话`, plural(message, 'message')),
  ].filter((part) => part !== 0)
}

function Year({ card, year, activity }: { card: Card; year: string; activity: Activity }): JSX.Element {
  const days = Array.from({ length: 366 }, (_, n) => addDays(`${year}-01-01`, n)).filter((day) => day.startsWith(year))
  const { setCursor, propsOf } = useDayCursor(days.findLast((day) => activity[day]) ?? `${year}-01-01`, year)
  const levelOf = useMemo(() => levelsOf(activity), [activity])
  // One formatter for all: making one for each day would stall the page.
  const long = new Intl.DateTimeFormat(language.value, { dateStyle: 'long', timeZone: 'UTC' })

  function cell(day: string): JSX.Element {
    const counts = activity[day]
    const label = [long.format(new Date(day)), ...(counts ? describe(counts) : [])].join(' · ')
    return (
      <button
        key={day}
        type="button"
        {...propsOf(day, { '--level': levelOf(counts) })}
        title={label}
        aria-label={label}
        data-date={Number(day.slice(8))}
        data-blank={counts ? undefined : ''}
        data-diary={counts?.diary ? '' : undefined}
        onClick={() => {
          setCursor(day)
          showDay(card, day)
        }}
      />
    )
  }

  return (
    <div class={styles.year}>
      {[...Map.groupBy(days, (day) => day.slice(0, 7))].map(([month, own]) => (
        <div key={month} class={styles.month}>
          <h3>{formatDate(month, { month: 'long' })}</h3>
          {own.map(cell)}
        </div>
      ))}
    </div>
  )
}

function HeatMap({ card, activity }: { card: Card; activity: Activity }): JSX.Element {
  const years = useMemo(() => Map.groupBy(Object.keys(activity).sort(), (day) => day.slice(0, 4)), [activity])
  const [chosen, choose] = useState('')
  const year = years.has(chosen) ? chosen : [...years.keys()].at(-1)
  if (!year) {
    const hint = t(
      '聊过天、记下事、写过日记的日子，都会在这里亮起来。',
      'Days with a chat, a memory or a diary entry light up here.',
    )
    return <Empty icon="calendar" title={t('日历还是空的', 'The calendar is still empty')} hint={hint} />
  }
  const options = Object.fromEntries([...years.keys()].map((each) => [each, t(`${each} 年`, each)]))
  const count = years.get(year)?.length ?? 0
  return (
    <>
      <Toolbar>
        <Select label={t('年份', 'Year')} value={year} options={options} onChange={choose} />
        <Hint>{t(`这一年一起度过了 ${count} 天`, `${plural(count, 'day')} together`)}</Hint>
        <Spacer />
        <small class={styles.key} aria-hidden="true">
          {t('少', 'Less')}
          {Array.from({ length: LEVELS }, (_, level) => (
            <i key={level} style={{ '--level': level + 1 }} />
          ))}
          {t('多', 'More')}
          <i style={{ '--level': 1 }} data-diary />
          {t('有日记', 'Diary')}
        </small>
      </Toolbar>
      <Year key={year} card={card} year={year} activity={activity} />
    </>
  )
}

export default function Calendar({ card }: ViewProps): JSX.Element {
  const loaded = useData(() => api.insights.activity(card.id), [])
  return <Await loaded={loaded}>{(activity) => <HeatMap card={card} activity={activity} />}</Await>
}
