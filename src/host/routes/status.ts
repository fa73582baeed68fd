import { Hono } from 'hono'
import * as v from 'valibot'
import { LANGUAGES } from '../../core/language.ts'
import { explain } from '../../core/refusal.ts'
import { localDay } from '../../core/time.ts'
import type { StatusReply } from '../contract.ts'
import { checkForUpdate, VERSION } from '../health/updates.ts'
import type { Host } from '../host.ts'
import { readJson } from './input.ts'

function isZone(zone: string): boolean {
  try {
    return Boolean(localDay(0, zone))
  } catch {
    return false
  }
}

const Locale = v.strictObject({
  language: v.picklist(LANGUAGES),
  zone: v.pipe(v.string(), v.check(isZone, 'expected a time zone such as Asia/Shanghai')),
})

export function statusRoutes(host: Host): Hono {
  return new Hono()
    .get('status', (c) =>
      c.json<StatusReply>({
        version: VERSION,
        language: host.language,
        dir: host.dir,
        vaultDir: host.folders.root,
        conversationsOn: host.conversations.countOn(),
        config: host.config,
        problems: [host.db.problem, ...host.problems.values()]
          .filter(Boolean)
          .map((problem) => explain(problem, host.language)),
      }),
    )
    .put('locale', async (c) => {
      host.setLocale(await readJson(c, Locale))
      await host.dsh.refresh()
      return c.json({})
    })
    .post('update-check', async (c) => c.json(await checkForUpdate(host.settings.repository)))
}
