import { dayWith, type LunarDay, lunarDateOf, lunarNames } from '../../src/core/lunar.ts'
import { nextOccurrence } from '../../src/core/memory/occurrences.ts'
import type { Memory } from '../../src/core/records/schema.ts'
import { localDay, systemZone } from '../../src/core/time.ts'
import { formatDate, t } from '../data/index.ts'
import { Columns, Field, Hint, Segments, Select, TextField } from '../ui/index.ts'

export type When = Pick<Memory, 'due' | 'time' | 'repeats'>

interface Props {
  when: When
  onChange: (patch: Partial<When>) => unknown
}

export const today = (): string => localDay(Date.now(), systemZone())

const counting = (length: number): number[] => Array.from({ length }, (_, index) => index + 1)

/** Only the second to the tenth month have been doubled in living memory. */
const MONTHS = [
  ...counting(12).map((month) => ({ month, isLeapMonth: false })),
  ...counting(9).map((before) => ({ month: before + 1, isLeapMonth: true })),
]
const keyOf = ({ month, isLeapMonth }: Omit<LunarDay, 'day'>): string => `${isLeapMonth ? 'leap' : 'month'} ${month}`

/** For someone who knows only 八月十五: any year that has the day will do as `due`. */
function LunarFields({ when, onChange }: Props): JSX.Element | null {
  const date = lunarDateOf(when.due ?? '') ?? lunarDateOf(today())
  if (!date) return null
  const thisYear = Number(today().slice(0, 4))
  function pick(part: Partial<LunarDay> = {}): unknown {
    const picked = { ...date, ...part } as LunarDay & { year: number }
    return onChange({ due: dayWith(picked, picked.year) ?? dayWith(picked, thisYear) })
  }
  const months = [...MONTHS, date].map((month) => [
    keyOf(month),
    t(lunarNames({ ...month, day: 1 })[0] ?? '', `${month.isLeapMonth ? 'Leap month' : 'Month'} ${month.month}`),
  ])
  const days = counting(30).map((day) => [day, t(lunarNames({ ...date, day })[1] ?? '', `Day ${day}`)])
  return (
    <>
      <Field label={t('农历月份', 'Lunar month')}>
        <Select<string>
          value={keyOf(date)}
          options={Object.fromEntries(months)}
          onChange={(key) => pick(MONTHS.find((month) => keyOf(month) === key))}
        />
      </Field>
      <Field label={t('农历日子', 'Lunar day')}>
        <Select<string>
          value={String(date.day)}
          options={Object.fromEntries(days)}
          onChange={(day) => pick({ day: Number(day) })}
        />
      </Field>
    </>
  )
}

/** A memory's day, how it repeats, and the time of its reminder. */
export function DateFields({ when, onChange }: Props): JSX.Element {
  const { due, time, repeats } = when
  const next = repeats && nextOccurrence(when, today())
  const nextDate = next && formatDate(next, { dateStyle: 'full' })
  const options = {
    never: t('不重复', 'Never'),
    yearly: t('每年（公历）', 'Yearly'),
    lunar: t('每年（农历）', 'Lunar yearly'),
  }
  return (
    <>
      <Field label={t('重复', 'Repeats')}>
        <Segments
          value={repeats ?? 'never'}
          options={options}
          onChange={(how) =>
            onChange(how === 'never' ? { repeats: null, due: next || due } : { repeats: how, due: due ?? today() })
          }
        />
      </Field>
      <Columns>
        {repeats === 'lunar' && due ? (
          <LunarFields when={when} onChange={onChange} />
        ) : (
          <Field label={t('日期', 'Date')}>
            <TextField type="date" value={due ?? ''} onSave={(day) => onChange({ due: day || null })} whenDone />
          </Field>
        )}
        {due && (
          <Field label={t('提醒时间（可不填）', 'Remind at (optional)')}>
            <TextField type="time" value={time ?? ''} onSave={(at) => onChange({ time: at || null })} whenDone />
          </Field>
        )}
      </Columns>
      {nextDate && <Hint>{t(`下一次是 ${nextDate}`, `Next on ${nextDate}`)}</Hint>}
    </>
  )
}
