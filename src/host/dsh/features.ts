// Every difference between DSH versions is detected here, by feature and never by version number.
import type { IncomingMessage } from 'node:http'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { NoteMessage } from '../dsh-port.ts'
import type { Context, Message, Session, SessionEvent, SessionHeader } from './types.ts'

const PLUGIN = 'dsh-keepsake'
const OPTIONAL_SERVICES = [
  'webServer',
  'commands',
  'llm',
  'agents',
  'agentDefaultModel',
  'sessionQuery',
  'loader',
] as const
const LOOPBACK = /^(localhost|\[::1\]|127(\.\d+){3})$/

export const foundFeatures = (ctx: Context): Record<string, boolean> =>
  Object.fromEntries(OPTIONAL_SERVICES.map((name) => [name, ctx.get(name) !== undefined]))

export const dshHome = (ctx: Context): string =>
  ctx.get('dshHomePath')?.() ?? (process.env.DSH_HOME || join(homedir(), '.dsh'))

/** Log format 4 rejects the older form of source, and an upgrade can refuse older logs that hold the newer. */
export const noteMessage = ({ version }: SessionHeader, { id, text, summary }: NoteMessage): Message => ({
  id,
  role: 'user',
  content: [{ type: 'text', text }],
  source: {
    ...(version >= 4 ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }),
    form: 'notice',
    // DSH refuses more than 120 characters.
    summary: [...summary].slice(0, 60).join(''),
  },
})

/** As DSH's own page would, since a bare `agents.resume` loses the preset. */
export async function load(ctx: Context, id: string): Promise<void> {
  await (ctx.get('sessionController')?.resolveAgent(id) ?? ctx.get('typert')?.lookups.get('agent')?.resolve(id))
}

export const isFork = (header: SessionHeader): boolean => header.isSeeded ?? header.parentSession !== undefined

export const inheritedEvents = (log: { session: SessionHeader; inheritedEventCount?: number }): number =>
  log.inheritedEventCount ?? log.session.inheritedEventCount ?? log.session.seedLength ?? 0

export function messageIn({ type, data }: SessionEvent): Message | undefined {
  if (type === 'user/message') return data as Message
  return type === 'assistant/message' ? (data as { message: Message }).message : undefined
}

/** The messages that the model would be sent now, which after a compaction is not the whole log. */
export async function contextOf(ctx: Context, session: Session): Promise<Message[]> {
  if (session.deriveMessages) return session.deriveMessages()
  const surface = await ctx.get('sessionQuery')?.readSurface(session.header.id)
  return surface?.events.flatMap((event) => messageIn(event) ?? []) ?? []
}

/** The status to refuse a request with, if any. DSH does not guard a plugin's routes. */
export function rejection(ctx: Context, request: IncomingMessage): number | undefined {
  const connection = ctx.get('connection')
  if (connection?.admit) {
    const { rejection, peer } = connection.admit(request)
    // DSH may let a guest into a shared conversation, which is no key to the diary.
    return rejection ?? ((peer?.principal?.kind ?? 'owner') === 'owner' ? undefined : 403)
  }
  if (connection?.requestRejection) return connection.requestRejection(request)
  const { host, origin } = request.headers
  const target = host === undefined ? null : URL.parse(`http://${host}`)
  if (!target || request.headers['sec-fetch-site'] === 'cross-site') return 403
  if (origin !== undefined && URL.parse(origin)?.host !== target.host) return 403
  const trusted = ctx.get('webRuntime')?.trustedHosts ?? []
  const isOurs = LOOPBACK.test(target.hostname) || trusted.includes(target.host) || trusted.includes(target.hostname)
  return isOurs ? undefined : 403
}
