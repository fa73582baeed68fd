import type { Hono } from 'hono'
import type { Host } from '../host.ts'
import { Backups } from './backups.ts'
import { History } from './history.ts'
import { Importer } from './importer.ts'
import { transferRoutes } from './routes.ts'

export { backUpBeforeMigrating } from './backups.ts'

/** The day is looked at rather than waited for, since a timer stands still while the computer sleeps. */
const TICK = 2000

/** Import, export and backups. */
export class Transfer {
  /** Mounted under /keepsake/api/. */
  readonly routes: Hono
  readonly #backups: Backups
  readonly #importer: Importer
  readonly #timer: NodeJS.Timeout

  constructor(host: Host) {
    const history = new History(host)
    const backups = new Backups(host)
    const importer = new Importer(host, history, backups)
    this.#backups = backups
    this.#importer = importer
    this.routes = transferRoutes(host, importer, history, backups)
    this.#timer = setInterval(() => backups.makeDaily(), TICK).unref()

    const erase = (): void => {
      backups.scrubErased()
      history.dropErased()
    }
    host.store.onChange((changed) => {
      if (changed.some(({ kind }) => kind === 'erased')) erase()
    })
    // What a process that died left undone. None of it is a reason not to start.
    for (const catchUp of [() => importer.recover(), () => backups.removeUnfinished(), erase]) {
      try {
        catchUp()
      } catch (error) {
        console.error('[keepsake]', error)
      }
    }
  }

  /** Resolves once nothing more will be written. */
  async stop(): Promise<void> {
    clearInterval(this.#timer)
    await this.#importer.idle()
    await this.#backups.idle()
  }
}
