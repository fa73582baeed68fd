import { Hono } from 'hono'
import * as v from 'valibot'
import { LIMITS } from '../../core/limits.ts'
import { Id } from '../../core/records/schema.ts'
import type { Host } from '../host.ts'
import type { Masking } from '../privacy/masking.ts'
import { readJson } from '../routes/input.ts'
import type { ModelsReply, OldConversationsReply } from './contract.ts'
import type { OldConversations } from './old-conversations.ts'
import type { Reflector } from './reflector.ts'

const choice = { card: Id, conversations: v.optional(v.pipe(v.array(Id), v.maxLength(100_000)), []) }
const Plan = v.strictObject(choice)
const Start = v.strictObject({ ...choice, calls: v.pipe(v.number(), v.safeInteger(), v.minValue(0)) })
const Pause = v.strictObject({ paused: v.boolean() })
const Trial = v.strictObject({ text: v.pipe(v.string(), v.maxLength(LIMITS.text)) })
const Pattern = v.strictObject({ pattern: v.pipe(v.string(), v.nonEmpty(), v.maxLength(500)) })

export function learningRoutes(host: Host, reflector: Reflector, old: OldConversations, masking: Masking): Hono {
  return new Hono()
    .get('learning', (c) => c.json(reflector.status()))
    .get('learning/models', async (c) => c.json<ModelsReply>(await host.dsh.models()))
    .post('learning/retry', (c) => {
      reflector.retry()
      return c.json(reflector.status())
    })
    .get('old/conversations', async (c) => c.json<OldConversationsReply>(await old.list()))
    .post('old/plan', async (c) => c.json(await old.plan(await readJson(c, Plan))))
    .get('old', (c) => c.json(old.progress()))
    .post('old', async (c) => {
      const { calls, ...chosen } = await readJson(c, Start)
      old.start(chosen, calls)
      return c.json(old.progress())
    })
    .put('old', async (c) => {
      old.pause((await readJson(c, Pause)).paused)
      return c.json(old.progress())
    })
    .delete('old', (c) => {
      old.cancel()
      return c.json(old.progress())
    })
    .get('privacy/audit', (c) => c.json(masking.audit()))
    .post('privacy/try', async (c) => c.json(masking.preview((await readJson(c, Trial)).text)))
    .post('privacy/pattern-check', async (c) => {
      masking.vet((await readJson(c, Pattern)).pattern)
      return c.json({})
    })
}
