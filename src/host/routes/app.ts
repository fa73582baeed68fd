import { Hono } from 'hono'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import type { Language } from '../../core/language.ts'
import { explain, Refusal, type RefusalCode } from '../../core/refusal.ts'
import type { ErrorReply } from '../contract.ts'
import type { Host } from '../host.ts'
import { cardRoutes } from './cards.ts'
import { conversationRoutes } from './conversations.ts'
import { statusRoutes } from './status.ts'
import { syncRoutes } from './sync.ts'

const STATUS: Record<RefusalCode, ContentfulStatusCode> = {
  invalid: 400,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'foreign-store': 409,
  'too-large': 413,
  unavailable: 503,
  offline: 503,
}

export function errorResponse(error: unknown, language: Language): Response {
  if (!(error instanceof Refusal)) console.error('[keepsake]', error)
  const code = error instanceof Refusal ? error.code : 'unavailable'
  const reply: ErrorReply = { error: { code, message: explain(error, language) } }
  return Response.json(reply, { status: STATUS[code] })
}

export const noSuchRoute = (): Refusal => new Refusal('not-found', '没有这个地址', 'There is no such route')

export function apiRoutes(host: Host, more: Hono[]): Hono {
  const api = new Hono().basePath('/keepsake/api')
  for (const routes of [cardRoutes(host), conversationRoutes(host), statusRoutes(host), syncRoutes(host), ...more])
    api.route('/', routes)
  return api
    .notFound(() => errorResponse(noSuchRoute(), host.language))
    .onError((error) => errorResponse(error, host.language))
}
