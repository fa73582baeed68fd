import { Hono } from 'hono'
import * as v from 'valibot'
import { check } from '../../core/check.ts'
import { CHECKS, type Parts } from '../health/checks.ts'
import type { HealthCheck, HealthReply } from '../learning/contract.ts'

const Repair = v.object({ name: v.picklist(Object.keys(CHECKS) as HealthCheck[]) })

async function examine(parts: Parts): Promise<HealthReply> {
  const findings: HealthReply = []
  for (const [name, run] of Object.entries(CHECKS)) {
    const { title, ok, detail, repair } = await run(parts)
    findings.push({ check: name as HealthCheck, title, ok, detail, repair: ok ? undefined : repair?.label })
  }
  return findings
}

export function healthRoutes(parts: Parts) {
  return new Hono()
    .get('health', async (c) => c.json(await examine(parts)))
    .post('health/:name', async (c) => {
      const { ok, repair } = await CHECKS[check(Repair, c.req.param()).name](parts)
      if (!ok) await repair?.run()
      return c.json(await examine(parts))
    })
}
