import type { IncomingMessage, ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { transfer } from 'comlink'
import type { ErrorReply } from '../../core/refusal.ts'
import { rejection } from './features.ts'
import type { Link } from './link.ts'
import type { Context } from './types.ts'

function refuse(response: ServerResponse, status: number, error: ErrorReply['error']): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }))
}

/** Bodies cross to our thread and back as streams, so DSH's thread never holds or parses one. */
async function relay(link: Link, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method = 'GET' } = request
  const body = method === 'GET' || method === 'HEAD' ? null : (Readable.toWeb(request) as ReadableStream<Uint8Array>)
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)])
  const envelope = transfer({ url: `http://keepsake${request.url}`, method, headers, body }, body ? [body] : [])
  const reply = await link.call((service) => service.respond(envelope))
  // A refused upload is left unread, and would block the next request on this connection.
  if (!request.complete) response.setHeader('connection', 'close')
  response.writeHead(reply.status, reply.headers.flat())
  await pipeline(reply.body ?? [], response)
}

export function attachRoutes(ctx: Context, link: Link): void {
  async function handler(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const status = rejection(ctx, request)
    if (status)
      return refuse(response, status, { code: 'forbidden', message: "This request is not from DSH's own page" })
    try {
      await relay(link, request, response)
    } catch (error) {
      if (response.headersSent) response.destroy()
      else refuse(response, 503, { code: 'unavailable', message: (error as Error).message })
    }
  }
  // Nested, so that the plugin still loads in a profile without a web server.
  ctx.inject(['webServer'], (scope) =>
    scope.effect(() => scope.webServer.register({ kind: 'prefix', path: '/keepsake', handler })),
  )
}
