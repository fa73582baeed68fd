import type { Language } from '../src/core/language.ts'
import { explain, Refusal } from '../src/core/refusal.ts'

/** Words the browser's own storage errors for people. */
export function understand(error: unknown): unknown {
  const name = error instanceof DOMException && error.name
  if (name === 'QuotaExceededError') {
    return new Refusal(
      'unavailable',
      '浏览器的存储空间满了，这次修改没有保存。请腾出些磁盘空间。',
      "The browser's storage is full, so this change was not saved. Please free some disk space.",
    )
  }
  if (name === 'VersionError' || name === 'InvalidStateError') {
    return new Refusal('unavailable', '这个标签页已经过时，请刷新。', 'This tab is out of date; please reload it.')
  }
  return error
}

export const explainHere = (error: unknown, language: Language): string => explain(understand(error), language)
