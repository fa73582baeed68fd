import { Hono } from 'hono'
import * as v from 'valibot'
import { check } from '../../core/check.ts'
import { CHECKS, type Needs } from '../health/checks.ts'

const NAMES = Object.keys(CHECKS) as (keyof typeof CHECKS)[]
const Repair = v.object({ name: v.picklist(NAMES) })

/** `repair` says what the repair would do, where there is one. */
type HealthReply = { check: keyof typeof CHECKS; title: string; ok: boolean; detail: string; repair?: string }[]

async function examine(needs: Needs): Promise<HealthReply> {
  const findings: HealthReply = []
  for (const name of NAMES) {
    const { title, ok, detail, repair } = await CHECKS[name](needs)
    findings.push({ check: name, title, ok, detail, repair: ok ? undefined : repair?.label })
  }
  return findings
}

export function healthRoutes(needs: Needs) {
  return new Hono()
    .get('health', async (c) => c.json(await examine(needs)))
    .post('health/:name', async (c) => {
      const { ok, repair } = await CHECKS[check(Repair, c.req.param()).name](needs)
      if (!ok) await repair?.run()
      return c.json(await examine(needs))
    })
}
