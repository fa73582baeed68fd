import { Hono } from 'hono'
import * as v from 'valibot'
import { Id } from '../../core/records/fields.ts'
import type { Uses } from '../base.ts'
import { type JustLearnedNeeds, justLearned, setUndone } from '../learning/just-learned.ts'
import type { OldConversations } from '../learning/old-conversations.ts'
import type { Reflector } from '../learning/reflector.ts'
import { json } from './input.ts'

const choice = { card: Id, conversations: v.optional(v.pipe(v.array(Id), v.maxLength(100_000)), []) }
const Start = v.strictObject({ ...choice, calls: v.pipe(v.number(), v.safeInteger(), v.minValue(0)) })

type Needs = Uses<'dsh'> & JustLearnedNeeds & { reflector: Reflector; old: OldConversations }

export const learningRoutes = ({ reflector, old, dsh, store, decisions }: Needs) =>
  new Hono()
    .get('learning', (c) => c.json(reflector.status()))
    .get('learning/models', async (c) => c.json(await dsh.models()))
    .post('learning/retry', (c) => {
      reflector.retry()
      return c.json(reflector.status())
    })
    .get('conversations/:id/learned', (c) => c.json(justLearned({ store, decisions }, c.req.param('id'))))
    .put('learned/:id', json(v.strictObject({ isUndone: v.boolean() })), (c) => {
      setUndone({ store, decisions }, c.req.param('id'), c.req.valid('json').isUndone)
      return c.json({})
    })
    .get('cards/:id/cues', async (c) => c.json(await reflector.cueing.offer(c.req.param('id'))))
    .post('cards/:id/cues', async (c) => {
      await reflector.cueing.agree(c.req.param('id'))
      return c.json({})
    })
    .get('old/conversations', async (c) => c.json(await old.list()))
    .post('old/plan', json(v.strictObject(choice)), async (c) => c.json(await old.plan(c.req.valid('json'))))
    .get('old', (c) => c.json(old.progress()))
    .post('old', json(Start), (c) => {
      const { calls, ...chosen } = c.req.valid('json')
      old.start(chosen, calls)
      return c.json(old.progress())
    })
    .put('old', json(v.strictObject({ paused: v.boolean() })), (c) => {
      old.pause(c.req.valid('json').paused)
      return c.json(old.progress())
    })
    .delete('old', (c) => {
      old.cancel()
      return c.json(old.progress())
    })
