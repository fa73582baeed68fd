import { signal } from '@preact/signals'
import type { Language, Translate } from '../../src/core/language.ts'
import { explain } from '../../src/core/refusal.ts'

export const language = signal<Language>('zh')

/** A component that calls this is drawn again when the language changes. */
export const t: Translate = (zh, en) => (language.value === 'zh' ? zh : en)

export const reasonFor = (error: unknown): string => explain(error, language.peek())

export const nameOf = (card: { name: string }): string => card.name || t('未命名', 'Unnamed')

/** "3 memories", for the English half of a sentence. */
export const plural = (count: number, one: string, many = `${one}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`

/** Making a format costs more than drawing the row that uses it. */
const dateFormats = new Map<string, Intl.DateTimeFormat>()

/** Takes an instant, or a `YYYY-MM-DD` or `YYYY-MM` of the user's calendar. */
export function formatDate(
  when: string | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' },
): string {
  const date = new Date(typeof when === 'string' && when.length <= 10 ? `${when}T12:00` : when)
  const key = language.value + JSON.stringify(options)
  const format = dateFormats.get(key) ?? new Intl.DateTimeFormat(language.value, options)
  dateFormats.set(key, format)
  return Number.isNaN(date.getTime()) ? '' : format.format(date)
}

export const formatTime = (when: string | number): string =>
  formatDate(when, { dateStyle: 'medium', timeStyle: 'short' })

export function formatSize(bytes: number): string {
  const [unit, size] = bytes < 2 ** 20 ? ['kB', Math.ceil(bytes / 1024)] : ['MB', bytes / 2 ** 20]
  return `${size.toLocaleString(language.value, { maximumFractionDigits: 1 })} ${unit}`
}
