import { isAbsolute } from 'node:path'
import { Hono } from 'hono'
import * as v from 'valibot'
import { LIMITS } from '../../core/limits.ts'
import { Refusal } from '../../core/refusal.ts'
import { typedPath } from '../files.ts'
import { isAddress } from '../meaning/download.ts'
import type { Meaning } from '../meaning/meaning.ts'
import { json } from './input.ts'

const Choice = v.strictObject({
  isOn: v.optional(v.boolean()),
  source: v.optional(v.pipe(v.string(), v.trim(), v.maxLength(LIMITS.line))),
})

const BARE_HOST = /^[\w-]+(\.[\w-]+)*\.[a-z]{2,}(\/|$)/i

function usableSource(typed: string): string {
  const source = BARE_HOST.test(typed) ? `https://${typed}` : typedPath(typed)
  if (source === '' || (isAddress(source) ? URL.canParse(source) : isAbsolute(source))) return source
  throw new Refusal(
    'invalid',
    '请填镜像站的网址，或文件夹的完整路径',
    "Please give a mirror's address or a folder's full path",
  )
}

export const meaningRoutes = ({ meaning }: { meaning: Meaning }) =>
  new Hono()
    .get('meaning', (c) => c.json(meaning.state))
    .put('meaning', json(Choice), async (c) => {
      const { isOn, source } = c.req.valid('json')
      await meaning.choose({ isOn, source: source && usableSource(source) })
      return c.json(meaning.state)
    })
    .delete('meaning', async (c) => {
      await meaning.remove()
      return c.json(meaning.state)
    })
