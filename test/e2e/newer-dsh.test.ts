// DSH 0.2 can't be installed beside us, so this plays the built plugin against the shapes that its sources describe.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { apply } from '../../lib/index.js'
import { scratchFolder } from '../support/scratch.ts'

async function startNewerDsh() {
  const home = scratchFolder()
  const [listeners, disposers, agents, sections] = [new Map(), [], new Map(), new Set()]
  const exclusions = []
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const services = {
    dshHomePath: () => home,
    agents: { get: (id) => agents.get(id), list: () => [...agents.values()] },
    sessionLogDeepSeek: { registerExclusion: (excludes) => exclusions.push(excludes) && (() => {}) },
    webServer: { register: ({ handler }) => server.on('request', handler) && (() => server.close()) },
    connection: {
      admit: ({ headers: { cookie } }) => (cookie ? { peer: { principal: { kind: cookie } } } : { rejection: 401 }),
    },
    sessionQuery: { readSurface: async (id) => ({ events: agents.get(id).log }) },
  }
  let cardOf
  const ctx = {
    ...services,
    systemPrompt: {
      variable(_, provider) {
        cardOf = provider
      },
      section: (section) => sections.add(section) && (() => sections.delete(section)),
      assemble: async () => ({ sections: [...sections] }),
    },
    get: (name) => services[name],
    inject: (names, use) => names.every((name) => services[name]) && use(ctx),
    effect: (start) => disposers.push(start()),
    on(name, listener) {
      const inner = listeners.get(name)
      listeners.set(name, inner ? (event, next) => listener(event, () => inner(event, next)) : listener)
    },
  }
  apply(ctx, undefined)
  onTestFinished(async () => {
    server.closeAllConnections()
    for (const dispose of disposers) await dispose()
  })

  return {
    isUploaded: ({ id }) => !exclusions.some((excludes) => excludes({ sessionId: id })),
    assemble: (agent) => listeners.get('system-prompt/assemble')({}, { agent }, ctx.systemPrompt.assemble),
    cardOf: (agent) => cardOf({ agent }),
    fetch: (path, init) =>
      fetch(`http://127.0.0.1:${server.address().port}/keepsake/api/${path}`, {
        headers: { cookie: 'owner' },
        ...init,
      }),
    /** Creation is awaited, and a session has neither `events` nor a parent. */
    async createAgent(id, log = []) {
      const tools = new Set()
      const header = { version: 4, id, createdAt: Date.now(), cwd: home, isSeeded: log.length > 0 }
      const register = ({ name }) => tools.add(name) && (() => tools.delete(name))
      const undoable = () => () => {}
      const agent = {
        id,
        log,
        tools,
        session: { header },
        ctx: { tools: { register, get() {}, guard: undoable, restrict: undoable } },
      }
      agents.set(id, agent)
      await listeners.get('agent/created')({ agent })
      return agent
    },
    async step(agent, text) {
      const messages = [
        { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind: 'user' } },
      ]
      const decision = await listeners.get('agent/pre-step')({ agent, messages, turn: 1 }, async () => ({
        kind: 'enter',
        messages,
      }))
      agent.log.push(...decision.messages.map((data) => ({ type: 'user/message', data })))
      return decision.messages.filter((message) => message !== messages[0])
    },
  }
}

test('on the shapes of DSH 0.2: cookie auth, tools before assembly, format-4 sources and parentless forks', async () => {
  const dsh = await startNewerDsh()
  expect((await dsh.fetch('cards', { headers: {} })).status).toBe(401)
  expect((await dsh.fetch('cards', { headers: { cookie: 'guest' } })).status).toBe(403)
  const [{ id: card }] = await (await dsh.fetch('cards')).json()

  const agent = await dsh.createAgent('first')
  expect([dsh.cardOf(agent), agent.tools.size, dsh.isUploaded(agent)]).toEqual(['', 0, true])
  await dsh.fetch('conversations/first', { method: 'PUT', body: JSON.stringify({ card }) })
  expect(agent.tools.size).toBe(5)
  expect(dsh.cardOf(agent)).toContain('你是「念念」')
  expect(dsh.isUploaded(agent)).toBe(false)

  const notes = await dsh.step(agent, '你好')
  expect(notes.map((note) => note.source.kind)).toEqual(['plugin:dsh-keepsake', 'plugin:dsh-keepsake'])
  await expect.poll(async () => (await dsh.fetch('conversations/first/notes')).json()).toHaveLength(1)

  expect((await dsh.assemble(agent)).sections).toHaveLength(1)

  const fork = await dsh.createAgent('fork', [...agent.log])
  expect(dsh.cardOf(fork)).toContain('你是「念念」')
  expect(await dsh.step(fork, '好的')).toEqual([])
})

test('optional services that DSH lacks are named by the health check', async () => {
  const findings = await (await (await startNewerDsh()).fetch('health')).json()
  expect(findings.find(({ check }) => check === 'features')).toMatchObject({
    ok: false,
    detail: expect.stringContaining('commands、llm'),
  })
})
