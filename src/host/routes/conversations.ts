import { Hono } from 'hono'
import * as v from 'valibot'
import { check } from '../../core/check.ts'
import { greetingText } from '../../core/prompt/card.ts'
import { Id } from '../../core/records/schema.ts'
import type { ConversationReply, NotesReply } from '../contract.ts'
import type { Host } from '../host.ts'
import type { Switch } from '../turns/conversations.ts'
import { summaryOf } from './cards.ts'
import { readJson } from './input.ts'

const Choice = v.strictObject({ card: v.nullable(Id), incognito: v.optional(v.boolean()) })
const Introduction = v.strictObject({ default: v.picklist(['none', 'workspace', 'all']) })

export function conversationRoutes(host: Host): Hono {
  const { conversations, db } = host

  async function switchOf(id: string): Promise<Switch> {
    const facts = await host.dsh.describe(id)
    return facts ? conversations.resolve(facts) : conversations.get(id)
  }

  async function describe(id: string): Promise<ConversationReply> {
    const state = await switchOf(id)
    const card = conversations.cardOf(state)
    const shown = card ?? conversations.lastUsed()
    return {
      card: card?.id ?? null,
      incognito: state.incognito,
      shown: shown ? summaryOf(shown) : null,
      greeting: card ? greetingText(card, host.t, id) : '',
      enabled: host.settings.enabled,
      introduced: db.state<boolean>('introduced') ?? false,
    }
  }

  return new Hono()
    .delete('conversations', async (c) => {
      await conversations.turnAllOff()
      return c.json({})
    })
    .get('conversations/:id', async (c) => c.json(await describe(c.req.param('id'))))
    .put('conversations/:id', async (c) => {
      const { id } = check(v.object({ id: Id }), c.req.param())
      await conversations.choose(id, await readJson(c, Choice))
      return c.json(await describe(id))
    })
    .post('conversations/:id/introduction', async (c) => {
      const id = c.req.param('id')
      const answer = await readJson(c, Introduction)
      const { card } = await switchOf(id)
      const project = (await host.dsh.describe(id))?.project
      if (answer.default === 'all') host.changeSettings({ defaultCard: card })
      if (answer.default === 'workspace' && project) {
        host.changeSettings({ workspaceCards: { ...host.settings.workspaceCards, [project]: card } })
      }
      db.setState('introduced', true)
      return c.json(await describe(id))
    })
    .get('conversations/:id/notes', (c) => c.json<NotesReply>(host.noteLog.of(c.req.param('id'))))
}
