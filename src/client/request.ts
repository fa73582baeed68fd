import { Refusal } from '../core/refusal.ts'

/** Calls one of our routes. A refusal arrives worded by the host; a host that is down has the code `offline`. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const offline = (): Refusal => new Refusal('offline', '连不上 DSH', "DSH can't be reached")
  const response = await fetch(`/keepsake/api/${path}`, init).catch(() => {
    throw offline()
  })
  // Without the plugin, DSH answers every path with its own page.
  if (response.headers.get('content-type')?.startsWith('text/html')) throw offline()
  if (response.ok) return response
  const reply = await response.json().catch(() => undefined)
  throw reply?.error ? new Refusal(reply.error.code, reply.error.message, reply.error.message) : offline()
}
