// What a chat leaves out of DSH's request.
import type { PromptParts } from '../dsh-port.ts'
import type { Agent, Assembly, Message } from './types.ts'

export const CARD_SECTION = 'keepsake:card'
/** Not `web_fetch`, by which a card could send what it knows to any address. */
const WEB_SEARCH = 'web_search'

const isInChat = (name: string, { tools }: PromptParts): boolean =>
  name === WEB_SEARCH || tools.some((tool) => tool.name === name)

/** Puts DSH's tools away. It yields how to undo each step as it is taken, so a failure leaves none behind. */
export function* putToolsAway(agent: Agent, parts: PromptParts): Generator<() => unknown> {
  const { tools } = agent.ctx
  // A restriction only hides, and misses the tools that other plugins gave this very conversation.
  yield tools.guard(({ name }) => (isInChat(name, parts) ? undefined : `${name} is not available in a chat.`))
  yield tools.restrict({ allow: tools.get(WEB_SEARCH, agent) ? [WEB_SEARCH] : [] })
  // The code preset would offer a tool that runs any program.
  if (tools.presentAs) yield tools.presentAs('native')
}

/** By filtering, since a second section that calls itself complete would fail the turn. */
export const chatAssembly = (assembly: Assembly, parts: PromptParts): Assembly => ({
  ...assembly,
  sections: assembly.sections.filter(({ name }) => name === CARD_SECTION),
  contexts: [],
  tools: assembly.tools?.filter(({ name }) => isInChat(name, parts)),
})

/** DSH offers the workspace's AGENTS.md again at each step until it is in the context, so work still gets it. */
export const chatMessages = (messages: Message[]): Message[] =>
  messages.filter(({ source }) => source.kind !== 'agent-instructions')
