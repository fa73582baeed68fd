import { signal } from '@preact/signals'
import type { Card } from '../../src/core/records/schema.ts'
import { attempt } from '../ui/index.ts'

/** DSH's settings dialog, the full-size view inside DSH, or our own page. */
export type Place = 'settings' | 'full' | 'page'

/** What a view opens on, such as `entity`. */
type Params = Partial<Record<string, string>>

/** A view is mounted afresh for each card and each `navigate`. */
export interface ViewProps {
  card: Card
  params: Params
  place: Place
}

/** An unknown view stands for the first. `visit` goes up with every move. */
export const route = signal({ view: '', params: {} as Params, visit: 0 })

export function navigate(view: string, params: Params = {}): void {
  route.value = { view, params, visit: route.peek().visit + 1 }
}

/** Shows a record's dialog over whatever is on screen. */
export function openRecord(id: string): void {
  attempt(async () => (await import('../records/record-dialog.tsx')).showRecord(id))
}
