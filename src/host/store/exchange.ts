import { check } from '../../core/check.ts'
import { LIMITS } from '../../core/limits.ts'
import { checkPicture } from '../../core/records/pictures.ts'
import { StoredSchema } from '../../core/records/schema.ts'
import { isPacked, pack, type SyncReply, type SyncRequest, tagsOf, unpack } from '../../core/records/sync.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Store } from './store.ts'

const PAGE = { records: 5000, characters: 8_000_000 }
/** A first edit leaves two versions, both new to other browsers. */
const SENT_WHOLE = 2

/**
 * We know which versions a browser has of a record that it sent. Of any other it is taken to have them all, and it
 * sends the record if it hasn't.
 */
function packRow(json: string, known: string[] | undefined): string {
  if (!json.includes('"versions":')) return json
  const record = JSON.parse(json)
  const tags = tagsOf(record)
  return JSON.stringify(pack(record, known ?? (tags.length > SENT_WHOLE ? tags : [])))
}

/** One round of sync: takes a browser's edits, and answers with a `SyncReply` as JSON. */
export function exchange(store: Store, request: SyncRequest, pageSize = PAGE.records): string {
  const { db } = store
  const { cursor, pictures, packed } = request
  if (cursor && !store.knows(cursor.head)) {
    throw new Refusal(
      'foreign-store',
      '数据文件夹被还原、删除或换掉了，和这个浏览器里的副本对不上。',
      "The data folder was restored, deleted or swapped, and no longer matches this browser's copy.",
    )
  }
  const decoded = pictures.map((picture) => Buffer.from(picture, 'base64'))
  for (const bytes of decoded) checkPicture('pictures', bytes, LIMITS.avatarSize)
  // A version that we lack has been thinned out or overtaken since the browser had it from us.
  const records = request.records.map((sent) =>
    isPacked(sent) ? check(StoredSchema, unpack(sent, store.get(sent.id)).record) : sent,
  )
  if (records.length > 0 || decoded.length > 0) store.write(records, decoded)
  const known = new Map(records.map((record) => [record.id, tagsOf(record)]))

  // One snapshot, so that the token covers exactly the rows sent while another process writes.
  db.connection.exec('BEGIN')
  try {
    const rows = new Map<string, string>()
    const add = (id: string, json: string): void => {
      if (!rows.has(id)) rows.set(id, packed && cursor ? packRow(json, known.get(id)) : json)
    }
    // A new browser gets the cards ahead of everything, so that they can be edited at once.
    const ahead = cursor ? '' : " OR kind IN ('card', 'settings', 'entry', 'weight')"
    const sql = `SELECT id, json FROM records WHERE id IN (SELECT value FROM json_each(?))${ahead}`
    for (const { id, json } of db.all<{ id: string; json: string }>(sql, JSON.stringify([...known.keys()])))
      add(id, json)

    let seq = cursor?.seq ?? 0
    let characters = 0
    const page = db.statement('SELECT seq, id, json FROM records WHERE seq > ? ORDER BY seq LIMIT ?')
    for (const row of page.iterate(seq, cursor ? pageSize : Math.ceil(pageSize / 10))) {
      add(String(row.id), String(row.json))
      seq = Number(row.seq)
      characters += String(row.json).length
      if (characters > PAGE.characters) break
    }
    const remaining = db.one<{ n: number }>('SELECT count(*) AS n FROM records WHERE seq > ?', seq)?.n ?? 0
    const rest: Omit<SyncReply, 'records'> = {
      cursor: { seq, head: store.head },
      remaining,
      wanted: store.missingPictures(),
    }
    // The rows are JSON already; parsing them only to print them again would double the time.
    return `{"records":[${[...rows.values()].join(',')}],${JSON.stringify(rest).slice(1)}`
  } finally {
    db.connection.exec('COMMIT')
  }
}
