import { edit } from '../../src/core/records/edit.ts'
import { tombstone } from '../../src/core/records/schema.ts'

export const archive = (records, more = {}) => ({ format: 'keepsake', version: 1, records, ...more })

export const importFile = (dsh, body, query = {}) =>
  dsh.api('POST', `import?${new URLSearchParams({ name: 'file.json', ...query })}`, body)

export const exportOf = (dsh, query = {}) => dsh.api('GET', `export?${new URLSearchParams(query)}`)

export const undo = (dsh, reply) => dsh.api('POST', `imports/${reply.undo}/undo`)

export const recordIn = async (dsh, id) => (await dsh.records()).find((record) => record.id === id)

/** The sorted texts of a card's records of one kind, outside the trash. */
export async function liveTexts(dsh, card, kind = 'memory') {
  const records = await dsh.records(kind)
  return records.flatMap((record) => (record.card === card && !record.deleted ? [record.text] : [])).sort()
}

/** Edits a record, as a browser would. */
export async function change(dsh, id, patch) {
  const record = edit(await recordIn(dsh, id), patch, Date.now() + dsh.ahead)
  await dsh.api('POST', 'sync', { cursor: null, records: [record] })
}

export const erase = (dsh, ...ids) => dsh.api('POST', 'sync', { cursor: null, records: ids.map(tombstone) })

export const fileFor = (card, path, text) => ({ card, path, base64: Buffer.from(text).toString('base64') })

/** A card's own files as texts, by path. */
export async function filesOf(dsh, card) {
  const { files } = await exportOf(dsh, { card })
  return Object.fromEntries(files.map(({ path, base64 }) => [path, Buffer.from(base64, 'base64').toString()]))
}
