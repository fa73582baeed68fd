import type { Source } from './actions.ts'
import type { Brought } from './bring-dialog.tsx'

/** Shows each source's preview in turn. A source with no card of its own goes to `card` unless the user says otherwise. */
export async function startImport(sources: Source[], card?: string): Promise<void> {
  if (sources.length > 0) (await import('./import-dialog.tsx')).showImport(sources, card)
}

/** Asks for files or pasted text, and then previews that. */
export async function startBringing(what: Brought, card?: string): Promise<void> {
  const { showBring } = await import('./bring-dialog.tsx')
  showBring(what, (sources) => startImport(sources, card))
}
