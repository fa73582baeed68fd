import type { Stored } from '../src/core/records/schema.ts'
import type { Cursor, SyncReply, SyncRequest } from '../src/core/records/sync.ts'
import type { Outbox, Replica } from './replica.ts'

const BATCH = { records: 2000, characters: 8_000_000 }

/** The way to the host. */
export interface Line {
  exchange(request: SyncRequest): Promise<SyncReply>
  /** Undefined when the host doesn't have it yet. */
  picture(hash: string): Promise<Blob | undefined>
}

/** As many items as make one request, and always the first. */
function batchOf<Item>(items: Item[], sizeOf: (item: Item) => number): Item[] {
  let size = 0
  const over = items.findIndex((item) => {
    size += sizeOf(item)
    return size > BATCH.characters
  })
  return over < 0 ? items : items.slice(0, Math.max(1, over))
}

async function base64(blob: Blob): Promise<string> {
  const bytes = new Uint8Array(await blob.arrayBuffer())
  let binary = ''
  for (let i = 0; i < bytes.length; i += 8192) binary += String.fromCharCode(...bytes.subarray(i, i + 8192))
  return btoa(binary)
}

interface Parcel {
  record: Stored
  picture?: Blob
}

const sizeOf = ({ record, picture }: Parcel): number => JSON.stringify(record).length + (picture?.size ?? 0)

/** A sticker is nothing without its picture. An avatar waits to be asked for, or every edit of its card would carry it. */
const withPictures = (replica: Replica, records: Stored[]): Promise<Parcel[]> =>
  Promise.all(
    records.map(async (record) => ({
      record,
      picture: record.kind === 'sticker' ? await replica.picture(record.picture ?? '') : undefined,
    })),
  )

async function picturesNamed(replica: Replica, hashes: string[]): Promise<Blob[]> {
  const blobs = (await Promise.all(hashes.map((hash) => replica.picture(hash)))).filter((blob) => blob !== undefined)
  return batchOf(blobs, (blob) => blob.size)
}

async function send(replica: Replica, line: Line, { cursor, records }: Outbox, wanted: Blob[]): Promise<SyncReply> {
  const batch = batchOf(await withPictures(replica, records), sizeOf)
  const pictures = await Promise.all([...batch.flatMap(({ picture }) => picture ?? []), ...wanted].map(base64))
  return line.exchange({ cursor, records: batch.map(({ record }) => record), pictures })
}

/** Exchanges records until neither side has more for the other. Returns the cursor reached. */
export async function syncRecords(
  replica: Replica,
  line: Line,
  onPage: (written: Stored[], remaining: number) => void,
): Promise<Cursor> {
  let wanted: Blob[] = []
  let outbox = await replica.outbox(BATCH.records)
  let ahead: Promise<SyncReply> | undefined
  for (;;) {
    const reply: SyncReply = await (ahead ?? send(replica, line, outbox, wanted))
    // The next page travels while this one is written. It is dropped if there turns out to be something to send.
    ahead = reply.remaining > 0 ? line.exchange({ cursor: reply.cursor, records: [], pictures: [] }) : undefined
    ahead?.catch(() => {})
    const written = await replica.apply(outbox.cursor, reply)
    if (written) onPage(written, reply.remaining)
    wanted = await picturesNamed(replica, reply.wanted)
    outbox = await replica.outbox(BATCH.records)
    if (!written || outbox.records.length > 0 || wanted.length > 0) ahead = undefined
    else if (reply.remaining === 0) return reply.cursor
  }
}

/** Fetches the pictures that the replica lacks, so that they show offline and can refill the host. Returns how many are still missing. */
export async function syncPictures(replica: Replica, line: Line): Promise<number> {
  let missing = 0
  for (const hash of await replica.settlePictures()) {
    const blob = await line.picture(hash)
    if (blob) await replica.keepPicture(hash, blob)
    else missing++
  }
  return missing
}
