import type { DatabaseSync } from 'node:sqlite'
import { Hono } from 'hono'
import type { Host } from '../host.ts'

export function backUpBeforeMigrating(_db: DatabaseSync, _dir: string): void {}

export class Transfer {
  /** Mounted under /keepsake/api/. */
  readonly routes = new Hono()

  constructor(_host: Host) {}

  /** Resolves once nothing more will be written. */
  async stop(): Promise<void> {}
}
