import type { DshPort, PastConversation, Turn } from '../dsh-port.ts'
import { type Agents, isMain } from './agents.ts'
import { ask } from './ask.ts'
import { foundFeatures, inheritedEvents, load, noteMessage } from './features.ts'
import { Transcript } from './transcript.ts'
import type { Context } from './types.ts'

async function models(ctx: Context): ReturnType<DshPort['models']> {
  const llm = ctx.get('llm')
  const lists = llm?.listProviders().map(async ({ id: provider }) => {
    const offered = await llm.listModels(provider).catch(() => [])
    return offered.map(({ id, name }) => ({ provider, model: id, name: name ?? id }))
  })
  return (await Promise.all(lists ?? [])).flat()
}

async function pastConversations(ctx: Context): Promise<PastConversation[]> {
  const query = ctx.get('sessionQuery')
  const past: PastConversation[] = []
  for (const { header } of (await query?.listSessions()) ?? []) {
    if (header.origin === 'subagent') continue
    const titled = await query?.readTitle(header.id).catch(() => undefined)
    past.push({ id: header.id, title: titled?.title ?? '', project: header.cwd ?? '', createdAt: header.createdAt })
  }
  return past
}

async function pastTurns(ctx: Context, id: string, scope?: 'with inherited'): Promise<Turn[]> {
  const log = await ctx.get('sessionQuery')?.readSession(id)
  if (!log || log.session.origin === 'subagent') throw new Error(`${id} is no conversation of the user's`)
  const transcript = new Transcript(log.session)
  return log.events.slice(scope ? 0 : inheritedEvents(log)).flatMap((event) => transcript.read(event) ?? [])
}

async function inherited(ctx: Context, id: string): ReturnType<DshPort['inherited']> {
  const log = await ctx.get('sessionQuery')?.readSession(id)
  if (!log) return { turns: [] }
  const transcript = new Transcript(log.session)
  const turns = log.events.slice(0, inheritedEvents(log)).flatMap((event) => {
    const turn = transcript.read(event)
    return turn ? { id: turn.id, endedAt: event.time } : []
  })
  return { parent: log.session.parentSession, turns }
}

async function unarchived(ctx: Context, agents: Agents): ReturnType<DshPort['unarchived']> {
  const archived = new Set(ctx.get('workspaceRegistry')?.archivedSessionIds)
  return ((await ctx.get('sessionQuery')?.listSessions()) ?? []).flatMap(({ header: { id } }) => {
    const agent = ctx.get('agents')?.get(id)
    return archived.has(id)
      ? []
      : { id, loadedAt: agent && agents.loadedAt(agent), isBusy: agent?.status === 'running' }
  })
}

export function createPort(ctx: Context, agents: Agents): DshPort {
  return {
    async describe(id) {
      const agent = ctx.get('agents')?.get(id)
      return isMain(agent) ? agents.facts(agent) : undefined
    },
    loaded: () => agents.loaded(),
    refresh: () => agents.refresh(),
    unarchived: () => unarchived(ctx, agents),
    async beginTurn(id, cue) {
      await load(ctx, id)
      const agent = ctx.get('agents')?.get(id)
      if (agent?.status !== 'idle') return false
      agent.followup(noteMessage(agent.session.header, cue))
      return true
    },
    ask: (question) => ask(ctx, question),
    models: () => models(ctx),
    pastConversations: () => pastConversations(ctx),
    pastTurns: (id, scope) => pastTurns(ctx, id, scope),
    inherited: (id) => inherited(ctx, id),
    plugins: async () =>
      [...(ctx.get('loader')?.entries() ?? [])].filter((entry) => !entry.disabled).map((entry) => entry.options.name),
    features: async () => foundFeatures(ctx),
  }
}
