import type { Agents } from './agents.ts'
import type { Link } from './link.ts'
import type { Context } from './types.ts'

export function attachCommand(ctx: Context, link: Link, agents: Agents): void {
  ctx.inject(['commands'], (scope) =>
    scope.effect(() =>
      scope.commands.register({
        name: 'persona',
        // DSH reads this once, before any page has told us its language.
        description: '开关或更换人物卡 · Switch the character card',
        input: { hint: 'on | off | list | status | incognito | reread | <name>' },
        async handler({ agent, rawInput }) {
          try {
            const facts = await agents.facts(agent)
            return { kind: 'success', text: await link.call((service) => service.runCommand(facts, rawInput)) }
          } catch (error) {
            return { kind: 'error', text: (error as Error).message }
          }
        },
      }),
    ),
  )
}
