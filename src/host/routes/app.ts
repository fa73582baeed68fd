import { Hono } from 'hono'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import type { Language } from '../../core/language.ts'
import { type ErrorReply, explain, Refusal, type RefusalCode } from '../../core/refusal.ts'
import type { Host } from '../host.ts'
import { cardRoutes } from './cards.ts'
import { conversationRoutes } from './conversations.ts'
import { firstWordRoutes } from './first-words.ts'
import { healthRoutes } from './health.ts'
import { learningRoutes } from './learning.ts'
import { meaningRoutes } from './meaning.ts'
import { privacyRoutes } from './privacy.ts'
import { statusRoutes } from './status.ts'
import { syncRoutes } from './sync.ts'
import { transferRoutes } from './transfer.ts'
import { vaultRoutes } from './vault.ts'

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

export const apiRoutes = (host: Host) =>
  new Hono()
    .route('/', cardRoutes(host))
    .route('/', conversationRoutes(host))
    .route('/', firstWordRoutes(host))
    .route('/', statusRoutes(host))
    .route('/', syncRoutes(host))
    .route('/', learningRoutes(host))
    .route('/', meaningRoutes(host))
    .route('/', privacyRoutes(host))
    .route('/', vaultRoutes(host))
    .route('/', healthRoutes(host))
    .route('/', transferRoutes(host))

export function api(host: Host): Hono {
  const { db, preferences } = host
  const app = new Hono()
  app.use(async (c, next) => {
    if (c.req.method !== 'GET') await db.writable()
    await next()
  })
  app.route('/keepsake/api', apiRoutes(host))
  return app
    .notFound(() => errorResponse(noSuchRoute(), preferences.language))
    .onError((error) => errorResponse(error, preferences.language))
}
