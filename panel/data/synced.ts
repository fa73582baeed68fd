import { api } from './api.ts'

/** For a host call that reads or writes records: it sees what was just edited here, and we see what it wrote. */
export async function synced<Result>(call: () => Promise<Result>): Promise<Result> {
  await api.sync()
  const result = await call()
  await api.sync()
  return result
}
