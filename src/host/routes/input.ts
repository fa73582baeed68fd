import type { Context, Env, MiddlewareHandler } from 'hono'
import type * as v from 'valibot'
import { check } from '../../core/check.ts'
import { LIMITS } from '../../core/limits.ts'
import { Refusal, tooLarge } from '../../core/refusal.ts'

/** A body past the limit is refused as soon as that is known. */
export async function* bodyOf(c: Context, limit: number): AsyncGenerator<Uint8Array> {
  if (Number(c.req.header('content-length')) > limit) throw tooLarge(limit)
  let size = 0
  for await (const chunk of c.req.raw.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length
    if (size > limit) throw tooLarge(limit)
    yield chunk
  }
}

export const readBytes = async (c: Context, limit: number = LIMITS.requestSize): Promise<Buffer> =>
  Buffer.concat(await Array.fromAsync(bodyOf(c, limit)))

/** Only sync carries much; every other JSON body is a few fields. */
const SMALL_BODY = 8 * 2 ** 20

/** Checks one part of a request, and gives the client its type. */
type Checked<Target extends 'json' | 'query', Schema extends v.GenericSchema> = MiddlewareHandler<
  Env,
  string,
  { in: Record<Target, v.InferInput<Schema>>; out: Record<Target, v.InferOutput<Schema>> }
>

/** Unlike Hono's own validator, it has a limit and needs no content type. */
export const json =
  <Schema extends v.GenericSchema<unknown, object>>(schema: Schema, limit = SMALL_BODY): Checked<'json', Schema> =>
  async (c, next) => {
    const text = new TextDecoder().decode(await readBytes(c, limit))
    let body: unknown
    try {
      body = JSON.parse(text)
    } catch {
      throw new Refusal('invalid', 'body 不是 JSON', 'body is not JSON')
    }
    c.req.addValidatedData('json', check(schema, body))
    await next()
  }

export const query =
  <Schema extends v.GenericSchema<unknown, object>>(schema: Schema): Checked<'query', Schema> =>
  async (c, next) => {
    c.req.addValidatedData('query', check(schema, c.req.query()))
    await next()
  }
