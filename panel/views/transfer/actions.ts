import { signal } from '@preact/signals'
import { request, requestJson } from '../../../src/core/request.ts'
import type { Peer } from '../../../src/host/contract.ts'
import { api, refresh } from '../../data/api.ts'

/** Something that can be previewed and then brought in. */
export interface Source {
  name: string
  route: string
  body?: Blob
  isBackup?: boolean
}

export const peers = signal<Peer[] | undefined>(undefined)

export async function findPeers(): Promise<void> {
  peers.value = await requestJson<Peer[]>('GET', 'peers')
}

export const fromFile = (file: File): Source => ({ name: file.name, route: 'import', body: file })

export const fromPeer = ({ id, plugin }: Peer): Source => ({ name: plugin, route: `peers/${id}/import` })

/** Shows each source's preview in turn. A source with no card of its own goes to `card` unless the user says otherwise. */
export async function startImport(sources: Source[], card?: string): Promise<void> {
  if (sources.length > 0) (await import('./import-dialog.tsx')).showImport(sources, card)
}

export async function undoImport(id: string): Promise<void> {
  await api.sync()
  await requestJson('POST', `imports/${id}/undo`)
  await api.sync()
  refresh()
}

/** Left to the browser, which writes a download of any size straight to disk. */
export async function download(query: Record<string, string>): Promise<void> {
  await api.sync()
  // A download that fails says nothing, so ask first whether the host is there.
  await request('status')
  const href = `/keepsake/api/export?${new URLSearchParams(query)}`
  Object.assign(document.createElement('a'), { href, download: '' }).click()
}
