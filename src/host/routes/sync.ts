import { setTimeout } from 'node:timers/promises'
import { Hono } from 'hono'
import { LIMITS } from '../../core/limits.ts'
import { pictureType } from '../../core/records/pictures.ts'
import { SyncRequest } from '../../core/records/sync.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Erasure } from '../privacy/erasure.ts'
import { exchange } from '../store/exchange.ts'
import type { Store } from '../store/store.ts'
import { json } from './input.ts'

/** Another process's commits raise no event here, so a waiting request also looks for itself. */
const LOOK_EVERY = 250
const LOOKS = 80

export function syncRoutes({ store, erasure }: { store: Store; erasure: Erasure }) {
  return new Hono()
    .post('sync', json(SyncRequest, LIMITS.requestSize), async (c) => {
      const request = c.req.valid('json')
      await store.db.writable()
      const reply = exchange(store, request)
      if (request.records.some(({ kind }) => kind === 'erased') && erasure.isOwed) await erasure.settle()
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
      const bytes = store.pictures.read(c.req.param('hash'))
      if (!bytes) throw new Refusal('not-found', '没有这张图片', 'There is no such picture')
      return c.body(bytes, 200, { 'content-type': pictureType(bytes) ?? 'application/octet-stream' })
    })
}
