import { signal } from '@preact/signals'

/** Whether the full-size view lies over the page, in a DSH that has no main panels. */
export const isOverlaid = signal(false)

export function setOverlaid(value: boolean): void {
  isOverlaid.value = value
}
