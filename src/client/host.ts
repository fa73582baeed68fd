// How panel and worker call the host.
import { hc } from 'hono/client'
import type { Routes } from '../host/contract.ts'
import { request } from './request.ts'

type Call = (input?: { param?: Record<string, string> }, options?: object) => unknown

/** Hono's client puts a parameter into the path as it is, and an id may be any text. */
const encoding = <Node extends object>(node: Node): Node =>
  new Proxy(node, {
    get(target, key) {
      const next = Reflect.get(target, key) as object | undefined
      return next && encoding(next)
    },
    apply(target, _, [input, options]: Parameters<Call>) {
      const param = Object.entries(input?.param ?? {}).map(([name, value]) => [name, encodeURIComponent(value)])
      return (target as Call)({ ...input, param: Object.fromEntries(param) }, options)
    },
  })

const client = hc<Routes>('/', {
  fetch: (path: RequestInfo | URL, init?: RequestInit) => request(`${path}`.slice(1), init),
})

/** The host's routes, as in `host.cards[':id'].files.$get({ param: { id } })`. A call that fails throws a refusal. */
export const host = encoding(client)

/** What a call answered. */
export const read = async <Body>(call: Promise<{ json(): Promise<Body> }>): Promise<Body> => (await call).json()

/** The answer of a route, as in `Reply<typeof host.status.$get>`. */
export type Reply<Route> = Route extends (...input: never) => Promise<{ json(): Promise<infer Body> }> ? Body : never

/** Makes a link of a route's `$path()`. */
export const linkTo = (path: string): string => `/keepsake/api${path}`
