import { host } from '../src/client/host.ts'
import { request } from '../src/client/request.ts'
import { LIMITS } from '../src/core/limits.ts'
import { isRecord, type Stored } from '../src/core/records/schema.ts'
import { pack, type Sent, type SyncReply, type SyncRequest } from '../src/core/records/sync.ts'
import { thinned } from '../src/core/records/versions.ts'
import { Refusal, tooLarge } from '../src/core/refusal.ts'
import type { Replica, Waiting } from './replica.ts'

const BATCH = { records: 2000, characters: 8_000_000 }

/** The way to the host. */
export interface Line {
  exchange(request: SyncRequest): Promise<SyncReply>
  /** Undefined when the host doesn't have it yet. */
  picture(hash: string): Promise<Blob | undefined>
}

export const TO_HOST: Line = {
  async exchange(asked) {
    const body = JSON.stringify(asked)
    // The host hangs up on such a body, which would look like being offline.
    if (new Blob([body]).size > LIMITS.requestSize) throw tooLarge(LIMITS.requestSize)
    return (await request('sync', { method: 'POST', body })).json()
  },
  picture: (hash) =>
    host.pictures[':hash'].$get({ param: { hash } }).then(
      (response) => response.blob(),
      () => undefined,
    ),
}

/** Why the host refused a record or picture, by its id or hash. These are not sent again. */
export type Refused = Map<string, Refusal>

interface Parcel {
  id: string
  record?: Stored
  sent?: Sent
  picture?: Blob
}

async function base64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer())
  let binary = ''
  for (let i = 0; i < bytes.length; i += 8192) binary += String.fromCharCode(...bytes.subarray(i, i + 8192))
  return btoa(binary)
}

/** As much as makes one request, and always the first. Tombstones all go at once: each request with any costs a rewrite. */
async function batchOf(replica: Replica, waiting: Waiting[], wanted: string[]): Promise<Parcel[]> {
  const batch: Parcel[] = []
  let size = 0
  function add(parcel: Parcel): void {
    if (parcel.record?.kind !== 'erased') size += JSON.stringify(parcel.sent ?? '').length + (parcel.picture?.size ?? 0)
    batch.push(parcel)
  }
  for (const { record, known } of waiting) {
    if (size > BATCH.characters) break
    // A sticker is nothing without its picture. An avatar waits to be asked for, or every edit of its card would carry it.
    const picture = record.kind === 'sticker' ? await replica.picture(record.picture ?? '') : undefined
    add({ id: record.id, record, sent: pack(isRecord(record) ? thinned(record) : record, known), picture })
  }
  for (const id of wanted) {
    const picture = size > BATCH.characters ? undefined : await replica.picture(id)
    if (picture) add({ id, picture })
  }
  return batch
}

/** The host refuses a request whole, so a refused one is halved until it gets through or its cause is alone. */
async function send(
  line: Line,
  cursor: SyncRequest['cursor'],
  batch: Parcel[],
  refused: Refused,
): Promise<{ reply: SyncReply; sent: Stored[] }> {
  const pictures = await Promise.all(batch.flatMap(({ picture }) => picture ?? []).map(base64))
  const records = batch.flatMap(({ sent }) => sent ?? [])
  try {
    const reply = await line.exchange({ cursor, records, pictures, packed: true })
    const answered = new Set(reply.records.map(({ id }) => id))
    // It would be sent for ever: the host knows it by a mended id.
    for (const { id } of records) if (!answered.has(id)) refused.set(id, new Refusal('invalid', 'id 不对', 'bad id'))
    return { reply, sent: batch.flatMap(({ record }) => record ?? []) }
  } catch (error) {
    const [first] = batch
    if (!first || !(error instanceof Refusal && ['invalid', 'too-large'].includes(error.code))) throw error
    if (batch.length === 1) refused.set(first.id, error)
    return send(line, cursor, batch.slice(0, batch.length >> 1), refused)
  }
}

/** Exchanges records until neither side has more for the other. */
export async function syncRecords(
  replica: Replica,
  line: Line,
  refused: Refused,
  onPage: (changed: Stored[], remaining: number) => void,
): Promise<void> {
  let last: SyncReply | undefined
  let ahead: Promise<SyncReply> | undefined
  for (;;) {
    const { cursor, waiting } = await replica.outbox(BATCH.records, refused)
    const batch = await batchOf(replica, waiting, last?.wanted.filter((hash) => !refused.has(hash)) ?? [])
    if (batch.length === 0 && last?.remaining === 0) return
    const { reply, sent } =
      ahead && last && batch.length === 0 ? { reply: await ahead, sent: [] } : await send(line, cursor, batch, refused)
    // The next page travels while this one is written. It is dropped if there turns out to be something to send.
    ahead = reply.remaining > 0 ? line.exchange({ cursor: reply.cursor, records: [], pictures: [] }) : undefined
    ahead?.catch(() => {})
    const changed = await replica.apply(cursor, sent, reply)
    if (changed) onPage(changed, reply.remaining)
    last = changed && reply
  }
}

/** Fetches the pictures that the replica lacks, so that they show offline and can refill the host. */
export async function syncPictures(replica: Replica, line: Line): Promise<Record<'fetched' | 'missing', number>> {
  const count = { fetched: 0, missing: 0 }
  for (const hash of await replica.settlePictures()) {
    const blob = await line.picture(hash)
    if (blob) await replica.keepPicture(hash, blob)
    count[blob ? 'fetched' : 'missing']++
  }
  return count
}
