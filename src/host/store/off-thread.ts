import { once } from 'node:events'
import { Worker } from 'node:worker_threads'

const RUN = `
  const { path, sql } = process.getBuiltinModule('node:worker_threads').workerData
  const db = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { timeout: 15000 })
  try { db.exec(sql) } finally { db.close() }`

/** Runs long SQL on a connection and a thread of its own, so that ours goes on answering turns. */
export async function execOffThread(path: string, sql: string): Promise<void> {
  await once(new Worker(RUN, { eval: true, workerData: { path, sql } }), 'exit')
}
