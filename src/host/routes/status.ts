import { Hono } from 'hono'
import * as v from 'valibot'
import { LANGUAGES } from '../../core/language.ts'
import { explain } from '../../core/refusal.ts'
import { localDay } from '../../core/time.ts'
import { checkForUpdate, VERSION } from '../health/updates.ts'
import type { Host } from '../host.ts'
import { json } from './input.ts'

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

/** It reports on the whole of the host. */
export function statusRoutes(host: Host) {
  const { preferences } = host
  return new Hono()
    .get('status', async (c) =>
      c.json({
        version: VERSION,
        language: preferences.language,
        dir: host.dir,
        vaultDir: host.folders.root,
        conversationsOn: (await host.conversations.allOn()).length,
        isErasing: host.erasure.isOwed,
        config: preferences.config,
        problems: [host.db.problem, ...host.problems.values()]
          .filter(Boolean)
          .map((problem) => explain(problem, preferences.language)),
      }),
    )
    .put('locale', json(Locale), async (c) => {
      const { language } = preferences
      preferences.setLocale(c.req.valid('json'))
      if (preferences.language !== language) host.cards.plantStarter()
      await host.dsh.refresh()
      return c.json({})
    })
    .post('update-check', async (c) => c.json(await checkForUpdate(preferences.settings.repository)))
}
