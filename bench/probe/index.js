// A plugin that measures DSH from the inside: the time spent in the two hooks before a request, stalls, and memory.
import { monitorEventLoopDelay } from 'node:perf_hooks'

export function apply(ctx) {
  const stalls = monitorEventLoopDelay({ resolution: 1 })
  stalls.enable()
  let steps = []
  let spent = 0
  let depth = 0

  // First in line, so that the time of every other listener is inside ours.
  async function timed(next) {
    const start = performance.now()
    depth++
    const result = await next()
    if (--depth === 0) spent += performance.now() - start
    return result
  }
  ctx.on('system-prompt/assemble', (_assembly, _context, next) => timed(next), { prepend: true })
  ctx.on(
    'agent/pre-step',
    async (_step, next) => {
      const decision = await timed(next)
      steps.push(spent)
      spent = 0
      return decision
    },
    { prepend: true },
  )

  function report(_request, response) {
    response.end(JSON.stringify({ steps, stall: stalls.max / 1e6, rss: process.memoryUsage.rss() / 2 ** 20 }))
    steps = []
    stalls.reset()
  }
  ctx.inject(['webServer'], (scope) =>
    scope.effect(() => scope.webServer.register({ kind: 'prefix', path: '/probe', handler: report })),
  )
}
