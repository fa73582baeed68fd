import type { Source } from './actions.ts'

/** Shows each source's preview in turn. A source with no card of its own goes to `card` unless the user says otherwise. */
export async function startImport(sources: Source[], card?: string): Promise<void> {
  if (sources.length > 0) (await import('./import-dialog.tsx')).showImport(sources, card)
}
