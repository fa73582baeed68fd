import { setTimeout } from 'node:timers/promises'
import { Hono } from 'hono'
import { LIMITS } from '../../core/limits.ts'
import { pictureType } from '../../core/records/pictures.ts'
import { SyncRequest } from '../../core/records/sync.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Host } from '../host.ts'
import { exchange } from '../store/exchange.ts'
import { readJson } from './input.ts'

/** Another process's commits raise no event here, so a waiting request also looks for itself. */
const LOOK_EVERY = 250
const LOOKS = 80

export function syncRoutes({ store }: Host): Hono {
  return new Hono()
    .post('sync', async (c) => {
      const reply = exchange(store, await readJson(c, SyncRequest, LIMITS.requestSize))
      return c.body(reply, 200, { 'content-type': 'application/json' })
    })
    .get('changes', async (c) => {
      const known = Number(c.req.query('head'))
      const { promise: changed, resolve } = Promise.withResolvers<unknown>()
      const stopListening = store.onChange(resolve)
      for (let look = 0; look < LOOKS && store.head === known; look++)
        await Promise.race([changed, setTimeout(LOOK_EVERY)])
      stopListening()
      return c.json({ head: store.head })
    })
    .get('pictures/:hash', (c) => {
      const bytes = store.picture(c.req.param('hash'))
      if (!bytes) throw new Refusal('not-found', '没有这张图片', 'There is no such picture')
      return c.body(bytes, 200, { 'content-type': pictureType(bytes) ?? 'application/octet-stream' })
    })
}
