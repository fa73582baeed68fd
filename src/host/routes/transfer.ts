import { basename } from 'node:path'
import { Hono } from 'hono'
import * as v from 'valibot'
import { check } from '../../core/check.ts'
import { LIMITS } from '../../core/limits.ts'
import { Id } from '../../core/records/fields.ts'
import type { Kind } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import { readBundle } from '../../formats/read.ts'
import type { Host } from '../host.ts'
import { type Download, exportArchive, exportCharacter } from '../transfer/export.ts'
import { Peers } from '../transfer/peers.ts'
import { readBytes } from './input.ts'

const KIND_WORDS = {
  card: 'card',
  cards: 'card',
  memory: 'memory',
  memories: 'memory',
  diary: 'diary',
  diaries: 'diary',
  library: 'library',
  libraries: 'library',
  sticker: 'sticker',
  stickers: 'sticker',
  note: 'note',
  notes: 'note',
  desk: 'note',
  message: 'message',
  messages: 'message',
  all: undefined,
} satisfies Record<string, Kind | undefined>

/** A parameter that is there but empty, as in `?card=&kind=`, counts as left out. */
const parameters = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(
    v.record(v.string(), v.string()),
    v.transform((query) => Object.fromEntries(Object.entries(query).filter(([, value]) => value !== ''))),
    v.object(entries) as v.GenericSchema<Record<string, string>, v.InferOutput<v.ObjectSchema<Entries, undefined>>>,
  )

const Flag = v.optional(
  v.pipe(
    v.picklist(['1', '0', 'true', 'false']),
    v.transform((word) => word === '1' || word === 'true'),
  ),
  '0',
)
const RESTORE = { preview: Flag, weaken: Flag, job: v.optional(Id) }
const Restore = parameters(RESTORE)
const Import = parameters({
  ...RESTORE,
  name: v.optional(v.pipe(v.string(), v.maxLength(LIMITS.line)), 'import'),
  card: v.optional(Id),
  mode: v.optional(v.picklist(['merge', 'update', 'replace']), 'merge'),
})
const Export = parameters({
  card: v.optional(Id),
  kind: v.optional(
    v.pipe(v.string(), v.toLowerCase(), v.picklist(Object.keys(KIND_WORDS) as (keyof typeof KIND_WORDS)[])),
  ),
  format: v.optional(
    v.pipe(v.string(), v.toLowerCase(), v.picklist(['keepsake', 'v2', 'v3', 'png', 'charx'])),
    'keepsake',
  ),
})

/** The plain name is for clients that can't read the encoded one. */
function attachment({ name, type, body }: Download): Response {
  const disposition = `attachment; filename="${name.replace(/[^\w.-]+/g, '_')}"; filename*=UTF-8''${encodeURIComponent(name)}`
  return new Response(body, { headers: { 'content-type': type, 'content-disposition': disposition } })
}

export function transferRoutes(host: Host) {
  const { importer, history, backups } = host
  const peers = new Peers(host)
  return new Hono()
    .post('import', async (c) => {
      const job = check(Import, c.req.query())
      const bytes = await readBytes(c, LIMITS.importSize)
      return c.json(await importer.run(() => readBundle(bytes, job.name, host.preferences), job))
    })
    .get('imports', (c) => c.json(history.list()))
    .get('imports/progress', (c) => c.json(importer.progress(c.req.query('job') ?? '')))
    .post('imports/:id/undo', async (c) => {
      history.undo(c.req.param('id'))
      await host.dsh.refresh()
      return c.json({})
    })
    .get('export', (c) => {
      const query = check(Export, c.req.query())
      const card = query.card ? host.cards.require(query.card) : undefined
      const kind = query.kind && KIND_WORDS[query.kind]
      if (query.format === 'keepsake') return attachment(exportArchive(host, card, kind))
      if (card && (!kind || kind === 'card')) return attachment(exportCharacter(host, card, query.format))
      throw new Refusal(
        'invalid',
        `format：${query.format} 只能导出一张人物卡，请给出 card，不要给 kind`,
        `format: ${query.format} exports one character, so it needs a card and no kind`,
      )
    })
    .get('backups', async (c) => c.json(await backups.list()))
    .post('backups', async (c) => {
      await backups.make('manual')
      return c.json(await backups.list())
    })
    .delete('backups/:id', async (c) => {
      await backups.remove(c.req.param('id'))
      return c.json({})
    })
    .post('backups/:id/restore', async (c) => {
      const name = c.req.param('id')
      return c.json(
        await importer.run(() => backups.read(name), { ...check(Restore, c.req.query()), name, mode: 'restore' }),
      )
    })
    .get('peers', async (c) => c.json(await peers.list()))
    .post('peers/:id/import', async (c) => {
      const peer = await peers.find(c.req.param('id'))
      const job = { ...check(Import, c.req.query()), name: `${peer.plugin} · ${basename(peer.path)}` }
      const reply = await importer.run(() => peers.read(peer), job)
      if (!job.preview) peers.answer(peer.id)
      return c.json(reply)
    })
    .post('peers/:id/decline', (c) => {
      peers.answer(c.req.param('id'))
      return c.json({})
    })
}
