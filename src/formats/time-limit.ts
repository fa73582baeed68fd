import { createContext, Script } from 'node:vm'
import { showPattern } from '../core/lore/patterns.ts'
import { Refusal } from '../core/refusal.ts'

const sandbox = createContext({ work: undefined })
const script = new Script('work()')

/** Runs synchronous work and throws if it takes too long. It is the only way to stop a runaway regular expression. */
export function withTimeLimit<Result>(work: () => Result, timeout = 200): Result {
  sandbox.work = work
  try {
    return script.runInContext(sandbox, { timeout })
  } finally {
    sandbox.work = undefined
  }
}

/** Runs work that uses a user's pattern, and names the pattern if that takes too long. */
export function withPattern<Result>({ source }: RegExp, work: () => Result): Result {
  try {
    return withTimeLimit(work, 500)
  } catch {
    const shown = showPattern(source)
    throw new Refusal(
      'too-large',
      `正则表达式 ${shown} 匹配起来太慢，请改简单一些`,
      `The pattern ${shown} is too slow; please simplify it`,
    )
  }
}

/** Refuses a pattern that runs away on repeats of its own letters, which is where one backtracks most. */
export function vetPattern(pattern: RegExp, repeats = 200): void {
  const words = pattern.source.replace(/\\./g, '').match(/[\p{L}\p{N}]{1,4}/gu) ?? []
  const units = [...new Set([...'a1 中', ...words.join(''), ...words, 'aaaa '])].slice(0, 40)
  const probes = units.flatMap((unit) => [30, repeats].map((count) => `${unit.repeat(count)}\0`))
  withPattern(pattern, () => probes.map((probe) => probe.search(pattern)))
}
