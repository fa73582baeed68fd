import { mkdir, readFile, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { type Context, Hono } from 'hono'
import * as v from 'valibot'
import { type Card, textOf } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import type { CardSummary, FilesReply, OwnTextReply } from '../contract.ts'
import type { Host } from '../host.ts'
import { isHidden, SHARED_FOLDER } from '../vault/card-folders.ts'
import { readBytes, readQuery } from './input.ts'

const Search = v.object({
  card: v.string(),
  q: v.string(),
  limit: v.pipe(
    v.optional(v.string(), ''),
    v.transform((limit) => limit || '8'),
    v.toNumber(),
    v.integer(),
    v.minValue(1),
    v.maxValue(1000),
  ),
})
const FileName = v.object({ name: v.pipe(v.string(), v.nonEmpty(), v.maxLength(200)) })

export const summaryOf = ({ id, name, title, picture }: Card): CardSummary => ({ id, name, title, picture })

async function writeNew(path: string, bytes: Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, bytes, { flag: 'wx', flush: true }).catch(async (error: NodeJS.ErrnoException) => {
    if (error.code === 'EEXIST')
      throw new Refusal('conflict', '已经有同名的文件了', 'A file with that name is already there')
    if (error.code === 'ENAMETOOLONG') throw new Refusal('invalid', 'name：文件名太长', 'name: the name is too long')
    // Half a file, as a full disk leaves, would pass for the whole.
    await rm(path, { force: true })
    throw error
  })
}

export function cardRoutes(host: Host): Hono {
  const { cards, folders, shelves } = host
  const cardIn = (c: Context): Card => cards.require(c.req.param('id') ?? '')
  const pathIn = (c: Context): string => folders.sharedPath(cardIn(c), readQuery(c, FileName).name)

  return new Hono()
    .get('cards', (c) => c.json(cards.live().map(summaryOf)))
    .get('search', async (c) => {
      const { card, q, limit } = readQuery(c, Search)
      const shelf = await shelves.of(cards.require(card).id)
      const hits = shelf.search({ ...host.moment, text: q, limit })
      return c.json(
        hits.map(({ record, score, words }) => ({ ...record, stamps: undefined, text: textOf(record), score, words })),
      )
    })
    .get('last-recalled', (c) =>
      c.json({ ids: host.noteLog.lastRecalled(cards.require(c.req.query('card') ?? '').id) }),
    )
    .get('cards/:id/own-text', (c) => c.json<OwnTextReply>(folders.ownText(cardIn(c))))
    .get('cards/:id/files', (c) => {
      const card = cardIn(c)
      return c.json<FilesReply>({ folder: join(folders.of(card), SHARED_FOLDER), files: folders.sharedFiles(card) })
    })
    .get('cards/:id/file', async (c) => {
      const bytes = await readFile(pathIn(c)).catch(() => {
        throw new Refusal('not-found', 'name：没有这个文件', 'name: there is no such file')
      })
      return c.body(bytes, 200, { 'content-type': 'application/octet-stream', 'content-disposition': 'attachment' })
    })
    .put('cards/:id/file', async (c) => {
      const path = pathIn(c)
      if (isHidden(readQuery(c, FileName).name))
        throw new Refusal(
          'invalid',
          'name：以点开头的是隐藏文件，不会列出，也不会备份，请改个名字',
          'name: a name that starts with a dot is hidden, and would be neither listed nor backed up; please rename it',
        )
      await writeNew(path, await readBytes(c))
      return c.json({})
    })
    .delete('cards/:id/file', async (c) => {
      await rm(pathIn(c), { force: true })
      return c.json({})
    })
}
