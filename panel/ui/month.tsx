import type { ComponentProps } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { addDays, localDay, systemZone } from '../../src/core/time.ts'
import { formatDate, t } from '../data/language.ts'
import { IconButton } from './button.tsx'
import styles from './month.module.css'

export const today = (): string => localDay(Date.now(), systemZone())

const firstOfMonth = (day: string): string => `${day.slice(0, 7)}-01`
const ARROW_DAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 }

/** For a grid of days, Monday first: only the cursor's is in the tab order, and arrow keys move it, within `period`. */
export function useDayCursor(start: string, period = '') {
  const [cursor, setCursor] = useState(start)
  const moving = useRef<string>(null)
  const now = today()
  const propsOf = (day: string, style = {}): ComponentProps<'button'> => ({
    tabIndex: day === cursor ? 0 : -1,
    style: { ...style, gridColumn: new Date(day).getUTCDay() || 7 },
    'aria-current': day === now ? 'date' : undefined,
    ref(button) {
      if (!button || day !== moving.current) return
      moving.current = null
      button.focus()
    },
    onKeyDown(event) {
      const step = ARROW_DAYS[event.key]
      if (!step) return
      event.preventDefault()
      const next = addDays(moving.current ?? day, step)
      if (!next.startsWith(period)) return
      moving.current = next
      setCursor(next)
    },
  })
  return { cursor, setCursor, propsOf }
}

interface MonthProps {
  /** Days with a count above zero are marked. */
  counts: Record<string, number>
  selected?: string
  onSelect: (day: string) => void
}

/** A month's calendar, Monday first. It opens on the selected day or today, and arrow keys move through it. */
export function Month({ counts, selected, onSelect }: MonthProps): JSX.Element {
  const { cursor, setCursor, propsOf } = useDayCursor(selected ?? today())
  useLayoutEffect(() => setCursor((now) => selected ?? now), [selected])

  const first = firstOfMonth(cursor)
  const blanks = (new Date(first).getUTCDay() + 6) % 7
  const days = Array.from({ length: 31 }, (_, n) => addDays(first, n)).filter((day) => firstOfMonth(day) === first)
  const turnTo = (days: number) => (): void => setCursor(firstOfMonth(addDays(first, days)))

  return (
    <>
      <div class={styles.head}>
        <IconButton icon="left" label={t('上个月', 'Previous month')} onClick={turnTo(-1)} />
        <span aria-live="polite">{formatDate(first, { year: 'numeric', month: 'long' })}</span>
        <IconButton icon="right" label={t('下个月', 'Next month')} onClick={turnTo(31)} />
      </div>
      <div class={styles.days}>
        {Array.from({ length: 7 }, (_, n) => (
          <small key={n}>{formatDate(addDays(first, n - blanks), { weekday: 'narrow' })}</small>
        ))}
        {days.map((day, n) => (
          <button
            key={day}
            type="button"
            {...propsOf(day)}
            aria-label={formatDate(day, { dateStyle: 'long' }) + (counts[day] ? ` (${counts[day]})` : '')}
            aria-pressed={day === selected}
            data-marked={counts[day] ? '' : undefined}
            onClick={() => onSelect(day)}
          >
            {n + 1}
          </button>
        ))}
      </div>
    </>
  )
}
