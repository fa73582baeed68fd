import { signal } from '@preact/signals'
import { host, linkTo, type Reply, read } from '../../../src/client/host.ts'
import { api, formatTime, refresh, synced } from '../../data/index.ts'

export type ImportReply = Reply<typeof host.import.$post>
export type BackupInfo = Reply<typeof host.backups.$get>[number]
export type Peer = Reply<typeof host.peers.$get>[number]

/** Something that can be previewed and then brought in. */
export interface Source {
  name: string
  from: 'file' | 'peer' | 'backup'
  /** Has the host read it. */
  send(query: Record<string, string>): Promise<ImportReply>
  onImported?: () => void
}

export const peers = signal<Peer[] | undefined>(undefined)

export async function findPeers(): Promise<void> {
  peers.value = await read(host.peers.$get())
}

export const fromFile = (file: File): Source => ({
  name: file.name,
  from: 'file',
  send: (query) => read(host.import.$post({ query: { ...query, name: file.name } }, { init: { body: file } })),
})

export const fromPeer = ({ id, plugin }: Peer): Source => ({
  name: plugin,
  from: 'peer',
  send: (query) => read(host.peers[':id'].import.$post({ param: { id }, query })),
})

export const fromBackup = ({ id, at }: BackupInfo): Source => ({
  name: formatTime(at),
  from: 'backup',
  send: (query) => read(host.backups[':id'].restore.$post({ param: { id }, query })),
})

export async function undoImport(id: string): Promise<void> {
  await synced(() => host.imports[':id'].undo.$post({ param: { id } }))
  refresh()
}

/** Left to the browser, which writes a download of any size straight to disk. */
export async function download(query: Record<string, string>): Promise<void> {
  await api.sync()
  // A download that fails says nothing, so ask first whether the host is there.
  await host.status.$get()
  const href = linkTo(host.export.$path({ query: { format: 'auto', ...query } }))
  Object.assign(document.createElement('a'), { href, download: '' }).click()
}
