import { access, constants, mkdir, realpath } from 'node:fs/promises'
import { isAbsolute, join, resolve, sep } from 'node:path'
import { Hono } from 'hono'
import * as v from 'valibot'
import { LIMITS } from '../../core/limits.ts'
import { Id } from '../../core/records/fields.ts'
import type { Card } from '../../core/records/schema.ts'
import { causedBy, Refusal } from '../../core/refusal.ts'
import type { Uses } from '../base.ts'
import { typedPath, writeWhole } from '../files.ts'
import { type CardFolders, foldersIn, OWN_FILES } from '../vault/card-folders.ts'
import type { Vault } from '../vault/vault.ts'
import { json } from './input.ts'

interface Needs extends Uses<'cards' | 'preferences' | 'folders'> {
  vault: Vault
}

const Text = v.pipe(v.string(), v.maxLength(LIMITS.text))
/** `base` is the text that the edit began from, since the file may be open in an editor too. */
const Edit = v.strictObject({ file: v.picklist(['persona', 'notes']), text: Text, base: Text })
const Place = v.strictObject({ dir: v.pipe(v.string(), v.trim(), v.maxLength(LIMITS.line)) })

async function usablePlace(folders: CardFolders, typed: string): Promise<string> {
  const given = typedPath(typed)
  if (!isAbsolute(given)) throw new Refusal('invalid', '请填文件夹的完整路径', "Please give the folder's full path")
  const dir = resolve(given)
  if ([...foldersIn(folders.root).values()].some((folder) => `${dir}${sep}`.startsWith(`${folder}${sep}`)))
    throw new Refusal('invalid', '不能放进某张人物卡自己的文件夹里', "It can't be inside a card's own folder")
  try {
    await mkdir(dir, { recursive: true, mode: 0o700 })
    await access(dir, constants.W_OK)
  } catch (error) {
    throw causedBy(error, 'invalid', `没法写入 ${dir}`, `${dir} can't be written to`)
  }
  return dir
}

export function vaultRoutes({ cards, preferences, folders, vault }: Needs) {
  const describe = (card: Card): Record<'folder' | 'persona' | 'notes', string> => ({
    folder: folders.of(card),
    persona: folders.readOwn(card, 'persona'),
    notes: folders.readOwn(card, 'notes'),
  })

  return new Hono()
    .get('cards/:id/vault', (c) => c.json(describe(cards.require(c.req.param('id')))))
    .put('cards/:id/vault', json(Edit), async (c) => {
      const card = cards.require(c.req.param('id'))
      const { file, text, base } = c.req.valid('json')
      if (![base, text].includes(folders.readOwn(card, file))) {
        throw new Refusal(
          'conflict',
          `${OWN_FILES[file]} 刚在别处改过，没有覆盖它`,
          `${OWN_FILES[file]} was changed elsewhere and was not overwritten`,
        )
      }
      const path = join(folders.of(card), OWN_FILES[file])
      // The user may have made it a link into their own notes.
      writeWhole(await realpath(path).catch(() => path), Buffer.from(text))
      return c.json(describe(card))
    })
    .post('own-files/list', json(v.array(Id)), (c) =>
      c.json(c.req.valid('json').flatMap((card) => folders.ownPaths(card))),
    )
    .delete('own-files', json(v.array(Id)), (c) => {
      for (const card of c.req.valid('json')) folders.removeOwn(card)
      return c.json({})
    })
    .put('vault', json(Place), async (c) => {
      const { dir } = c.req.valid('json')
      preferences.change({ vaultDir: dir && (await usablePlace(folders, dir)) })
      await vault.settle()
      return c.json({})
    })
}
