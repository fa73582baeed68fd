import { signal } from '@preact/signals'
import { attempt } from '../ui/toast.tsx'

/** What a view opens on, such as `day`, `entity`, `record` or `text`. */
export type Params = Partial<Record<string, string>>

/** An unknown view stands for the first. `visit` goes up with every move. */
export const route = signal({ view: '', params: {} as Params, visit: 0 })

export function navigate(view: string, params: Params = {}): void {
  route.value = { view, params, visit: route.peek().visit + 1 }
}

/** Shows a record's dialog over whatever is on screen. */
export function openRecord(id: string): void {
  attempt(async () => (await import('../records/record-dialog.tsx')).showRecord(id))
}
