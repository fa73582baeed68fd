import { createContext, Script } from 'node:vm'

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
