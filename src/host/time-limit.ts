import { createContext, Script } from 'node:vm'

const context = createContext({})
const call = new Script('work()')

/** Throws when `work` overruns. Only node:vm can stop a regular expression that is already running. */
export function withTimeLimit<Result>(work: () => Result, milliseconds = 200): Result {
  context.work = work
  try {
    return call.runInContext(context, { timeout: milliseconds })
  } finally {
    context.work = undefined
  }
}
