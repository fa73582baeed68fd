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

/** Rejects if `work` has not settled in time. */
export function within<Result>(milliseconds: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no answer within ${milliseconds} ms`)), milliseconds)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
