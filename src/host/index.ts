import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Agents } from './dsh/agents.ts'
import { attachCommand } from './dsh/command.ts'
import { dshHome } from './dsh/features.ts'
import { Link } from './dsh/link.ts'
import { keepLogsHome } from './dsh/log-upload.ts'
import { createPort } from './dsh/port.ts'
import { attachSteps } from './dsh/steps.ts'
import type { Context } from './dsh/types.ts'
import { attachRoutes } from './dsh/web.ts'

export const inject = ['systemPrompt']

const beside = (name: string): URL => new URL(name, import.meta.url)

export function apply(ctx: Context, config: unknown): void {
  // An `apply` that throws would stop DSH from booting.
  try {
    const home = dshHome(ctx)
    const dir = resolve(process.env.KEEPSAKE_DIR || resolve(home, 'keepsake'))
    const link = new Link(beside('thread.js'), { dir, dshHome: home, config, webDir: fileURLToPath(beside('web')) })
    const agents = new Agents(ctx, link)
    ctx.effect(() => {
      link.open(createPort(ctx, agents))
      agents.refresh()
      return () => link.close()
    })
    attachSteps(ctx, link, agents)
    attachCommand(ctx, link, agents)
    attachRoutes(ctx, link)
    keepLogsHome(ctx, agents)
  } catch (error) {
    console.error('[keepsake] not started:', error)
  }
}
