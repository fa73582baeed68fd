import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { addDays, localDay, systemZone } from '../../src/core/time.ts'
import { formatDate, t } from '../data/language.ts'
import { IconButton } from './button.tsx'
import styles from './month.module.css'

export const today = (): string => localDay(Date.now(), systemZone())

const firstOfMonth = (day: string): string => `${day.slice(0, 7)}-01`
export const ARROW_DAYS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 }

interface MonthProps {
  /** Days with a count above zero are marked. */
  counts: Record<string, number>
  selected?: string
  onSelect: (day: string) => void
}

/** A month's calendar, Monday first. It opens on the selected day or today, and arrow keys move through it. */
export function Month({ counts, selected, onSelect }: MonthProps): JSX.Element {
  const [cursor, setCursor] = useState(selected ?? today())
  const grid = useRef<HTMLDivElement>(null)
  const isMoving = useRef(false)
  useLayoutEffect(() => setCursor((now) => selected ?? now), [selected])
  useLayoutEffect(() => {
    if (isMoving.current) grid.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus()
    isMoving.current = false
  }, [cursor])

  const first = firstOfMonth(cursor)
  const blanks = (new Date(first).getUTCDay() + 6) % 7
  const days = Array.from({ length: 31 }, (_, n) => addDays(first, n)).filter((day) => firstOfMonth(day) === first)

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROW_DAYS[event.key]
    if (!step) return
    event.preventDefault()
    isMoving.current = true
    setCursor(addDays(cursor, step))
  }
  const turnTo = (days: number) => (): void => setCursor(firstOfMonth(addDays(first, days)))

  return (
    <div class={styles.month}>
      <div class={styles.head}>
        <IconButton icon="left" label={t('上个月', 'Previous month')} onClick={turnTo(-1)} />
        <span aria-live="polite">{formatDate(first, { year: 'numeric', month: 'long' })}</span>
        <IconButton icon="right" label={t('下个月', 'Next month')} onClick={turnTo(31)} />
      </div>
      <div ref={grid} class={styles.days}>
        {Array.from({ length: 7 }, (_, n) => (
          <small key={n}>{formatDate(addDays(first, n - blanks), { weekday: 'narrow' })}</small>
        ))}
        {days.map((day, n) => (
          <button
            key={day}
            type="button"
            tabIndex={day === cursor ? 0 : -1}
            style={{ gridColumn: ((blanks + n) % 7) + 1 }}
            aria-label={formatDate(day, { dateStyle: 'long' }) + (counts[day] ? ` (${counts[day]})` : '')}
            aria-pressed={day === selected}
            aria-current={day === today() ? 'date' : undefined}
            data-marked={counts[day] ? '' : undefined}
            onKeyDown={onKeyDown}
            onClick={() => onSelect(day)}
          >
            {n + 1}
          </button>
        ))}
      </div>
    </div>
  )
}
