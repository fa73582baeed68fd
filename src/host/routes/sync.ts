import { setTimeout } from 'node:timers/promises'
import { Hono } from 'hono'
import * as v from 'valibot'
import { derivedId, newId } from '../../core/ids.ts'
import { LIMITS } from '../../core/limits.ts'
import { pictureType } from '../../core/records/pictures.ts'
import { SyncRequest } from '../../core/records/sync.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Uses } from '../base.ts'
import { exchange } from '../store/exchange.ts'
import { json, query } from './input.ts'

/** Only our own changes to records raise an event, so a waiting request also looks for itself. */
const LOOK_EVERY = 250
const LOOKS = 80

/** `head` moves with the records, and `mark` with anything in the database or among the problems. */
const Known = v.object({ head: v.optional(v.string()), mark: v.optional(v.string()) })

export function syncRoutes({ store, erasure, problems }: Uses<'store' | 'erasure' | 'problems'>) {
  const boot = newId()
  const markOf = (): string => derivedId(boot, store.db.changes, [store.db.problem, ...problems.values()].join())

  return new Hono()
    .post('sync', json(SyncRequest, LIMITS.requestSize), async (c) => {
      const request = c.req.valid('json')
      await store.db.writable()
      const reply = exchange(store, request)
      if (request.records.some(({ kind }) => kind === 'erased') && erasure.isOwed) await erasure.settle()
      return c.body(reply, 200, { 'content-type': 'application/json' })
    })
    .get('changes', query(Known), async (c) => {
      const { head, mark } = c.req.valid('query')
      const isKnown = (): boolean => store.head === Number(head) && (mark === undefined || mark === markOf())
      const { promise: changed, resolve } = Promise.withResolvers<unknown>()
      const stopListening = store.onChange(resolve)
      for (let look = 0; look < LOOKS && isKnown(); look++) await Promise.race([changed, setTimeout(LOOK_EVERY)])
      stopListening()
      return c.json({ head: store.head, mark: markOf() })
    })
    .get('pictures/:hash', (c) => {
      const bytes = store.pictures.read(c.req.param('hash'))
      if (!bytes) throw new Refusal('not-found', '没有这张图片', 'There is no such picture')
      return c.body(bytes, 200, { 'content-type': pictureType(bytes) ?? 'application/octet-stream' })
    })
}
