import { type Agents, isMain } from './agents.ts'
import type { Context } from './types.ts'

/** Newer DSH uploads a conversation's whole log by default, and ours hold the user's memories. */
export function keepLogsHome(ctx: Context, agents: Agents): void {
  function isPrivate(id: string | undefined): boolean {
    const agent = id === undefined ? undefined : ctx.get('agents')?.get(id)
    if (!agent) return false
    const { parentSession } = agent.session.header
    // Until our thread has answered, it may be.
    return isMain(agent) ? (agents.partsOf(agent)?.isPrivate ?? true) : isPrivate(parentSession)
  }
  ctx.inject(['sessionLogDeepSeek'], (scope) =>
    scope.effect(
      () => scope.sessionLogDeepSeek.registerExclusion?.(({ sessionId }) => isPrivate(sessionId)) ?? (() => {}),
    ),
  )
}
