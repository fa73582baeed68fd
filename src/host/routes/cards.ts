import { existsSync } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { type Context, Hono } from 'hono'
import * as v from 'valibot'
import { type Card, textOf } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Uses } from '../base.ts'
import { codeOf, writeWhole } from '../files.ts'
import type { NoteLog } from '../turns/note-log.ts'
import { isHidden, SHARED_FOLDER } from '../vault/card-folders.ts'
import { query, readBytes } from './input.ts'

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

export type CardSummary = Pick<Card, 'id' | 'name' | 'title' | 'picture'>

export const summaryOf = ({ id, name, title, picture }: Card): CardSummary => ({ id, name, title, picture })

function writeNew(path: string, bytes: Uint8Array): void {
  if (existsSync(path)) throw new Refusal('conflict', '已经有同名的文件了', 'A file with that name is already there')
  try {
    writeWhole(path, bytes)
  } catch (error) {
    throw codeOf(error) === 'ENAMETOOLONG'
      ? new Refusal('invalid', 'name：文件名太长', 'name: the name is too long')
      : error
  }
}

interface Needs extends Uses<'preferences' | 'cards' | 'folders' | 'shelves'> {
  noteLog: NoteLog
}

export function cardRoutes({ preferences, cards, folders, shelves, noteLog }: Needs) {
  const cardIn = (c: Context): Card => cards.require(c.req.param('id') ?? '')
  const pathIn = (c: Context): string => folders.sharedPath(cardIn(c), c.req.query('name') ?? '')

  return new Hono()
    .get('cards', (c) => c.json(cards.live().map(summaryOf)))
    .get('search', query(Search), async (c) => {
      const { card, q, limit } = c.req.valid('query')
      const shelf = await shelves.of(cards.require(card).id)
      const hits = shelf.search({ ...preferences.moment, text: q, limit })
      return c.json(
        hits.map(({ record, score, words }) => ({
          ...record,
          stamps: undefined,
          versions: undefined,
          text: textOf(record),
          score,
          words,
        })),
      )
    })
    .get('last-recalled', query(v.object({ card: v.string() })), (c) =>
      c.json({ ids: noteLog.lastRecalled(cards.require(c.req.valid('query').card).id) }),
    )
    .get('cards/:id/own-text', (c) => c.json(folders.ownText(cardIn(c))))
    .get('cards/:id/files', (c) => {
      const card = cardIn(c)
      return c.json({ folder: join(folders.of(card), SHARED_FOLDER), files: folders.sharedFiles(card) })
    })
    .get('cards/:id/file', query(FileName), async (c) => {
      const bytes = await readFile(pathIn(c)).catch(() => {
        throw new Refusal('not-found', 'name：没有这个文件', 'name: there is no such file')
      })
      return c.body(bytes, 200, { 'content-type': 'application/octet-stream', 'content-disposition': 'attachment' })
    })
    .put('cards/:id/file', query(FileName), async (c) => {
      const path = pathIn(c)
      if (isHidden(c.req.valid('query').name))
        throw new Refusal(
          'invalid',
          'name：以点开头的是隐藏文件，不会列出，也不会备份，请改个名字',
          'name: a name that starts with a dot is hidden, and would be neither listed nor backed up; please rename it',
        )
      writeNew(path, await readBytes(c))
      return c.json({})
    })
    .delete('cards/:id/file', query(FileName), async (c) => {
      await rm(pathIn(c), { force: true })
      return c.json({})
    })
}
