import { Hono } from 'hono'
import * as v from 'valibot'
import { LIMITS } from '../../core/limits.ts'
import { Id } from '../../core/records/fields.ts'
import { readUpload } from '../../formats/upload.ts'
import type { Backups } from '../transfer/backups.ts'
import { type ExportNeeds, exportOf, FORMATS, KIND_WORDS } from '../transfer/export.ts'
import type { History } from '../transfer/history.ts'
import type { Importer, Origin } from '../transfer/importer.ts'
import { type PeerNeeds, Peers } from '../transfer/peers.ts'
import { bodyOf, json, query } from './input.ts'

interface Needs extends ExportNeeds, PeerNeeds {
  importer: Importer
  history: History
  backups: Backups
}

/** A parameter that is there but empty, as in `?card=&kind=`, counts as left out. */
const parameters = <Entries extends v.ObjectEntries>(entries: Entries) =>
  query(
    v.pipe(
      v.record(v.string(), v.string()),
      v.transform((given) => Object.fromEntries(Object.entries(given).filter(([, value]) => value !== ''))),
      v.object(entries) as v.GenericSchema<Record<string, string>, v.InferOutput<v.ObjectSchema<Entries, undefined>>>,
    ),
  )

const word = <Word extends string>(words: readonly Word[]) => v.pipe(v.string(), v.toLowerCase(), v.picklist(words))

const Flag = v.pipe(
  v.picklist(['1', '0', 'true', 'false']),
  v.transform((word) => word === '1' || word === 'true'),
)
const importing = parameters({
  name: v.optional(v.pipe(v.string(), v.maxLength(LIMITS.line)), 'import'),
  card: v.optional(Id),
  mode: v.optional(v.picklist(['merge', 'update', 'replace']), 'merge'),
  preview: v.optional(Flag, '0'),
  stage: v.optional(Flag, '0'),
  settings: v.optional(Flag),
  weaken: v.optional(Flag),
  job: v.optional(Id),
})
const Ticked = v.strictObject({ chats: v.array(Id) })
const exporting = parameters({
  card: v.optional(Id),
  kind: v.optional(word([...KIND_WORDS.keys(), 'all'])),
  story: v.optional(Id),
  format: v.optional(word(FORMATS), 'keepsake'),
})

export function transferRoutes(needs: Needs) {
  const { importer, history, backups, preferences, dsh } = needs
  const peers = new Peers(needs)
  return new Hono()
    .post('import', importing, async (c) => {
      const { name, ...request } = c.req.valid('query')
      const read: Origin['read'] = (staging) =>
        staging.receive(bodyOf(c, LIMITS.uploadSize), (file) => readUpload(file, name, preferences, staging))
      return c.json(await importer.run({ name, read }, request))
    })
    .post('imports/staged/:id', importing, async (c) =>
      c.json(await importer.resume(c.req.param('id'), c.req.valid('query'))),
    )
    .post('imports/staged/:id/chats', importing, json(Ticked), async (c) =>
      c.json(await importer.resume(c.req.param('id'), { ...c.req.valid('query'), ...c.req.valid('json') })),
    )
    .delete('imports/staged/:id', async (c) => {
      await importer.drop(c.req.param('id'))
      return c.json({})
    })
    .get('imports', (c) => c.json(history.list()))
    .get('imports/progress', parameters({ job: v.optional(v.string(), '') }), (c) =>
      c.json(importer.progress(c.req.valid('query').job)),
    )
    .post('imports/:id/undo', async (c) => {
      await importer.undo(c.req.param('id'))
      await dsh.refresh()
      return c.json({})
    })
    .get('export', exporting, (c) => {
      const { card, kind = '', story, format } = c.req.valid('query')
      const { name, type, body } = exportOf(needs, { card, kind: KIND_WORDS.get(kind), story }, format)
      // The plain name is for clients that can't read the encoded one.
      const disposition = `attachment; filename="${name.replace(/[^\w.-]+/g, '_')}"; filename*=UTF-8''${encodeURIComponent(name)}`
      return new Response(body, { headers: { 'content-type': type, 'content-disposition': disposition } })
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
    .post('backups/:id/restore', importing, async (c) => {
      const name = c.req.param('id')
      return c.json(await importer.run({ name, read: () => backups.read(name), isBackup: true }, c.req.valid('query')))
    })
    .get('peers', async (c) => c.json(await peers.list()))
    .post('peers/:id/import', importing, async (c) =>
      c.json(await importer.run(await peers.origin(c.req.param('id')), c.req.valid('query'))),
    )
    .post('peers/:id/decline', (c) => {
      peers.answer(c.req.param('id'))
      return c.json({})
    })
}
