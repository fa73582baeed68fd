import { join } from 'node:path'
import { Shelves } from '../core/memory/shelves.ts'
import type { Problems } from '../core/refusal.ts'
import type { DshPort } from './dsh-port.ts'
import { Jobs } from './jobs/jobs.ts'
import { Erasure } from './privacy/erasure.ts'
import { Cards } from './store/cards.ts'
import { Database } from './store/database.ts'
import { openDatabase } from './store/open.ts'
import { temporaryOverflow } from './store/overflow.ts'
import { Preferences } from './store/preferences.ts'
import { Store } from './store/store.ts'
import { backUpBeforeMigrating } from './transfer/backup-folder.ts'
import { CardFolders } from './vault/card-folders.ts'

export interface HostOptions {
  /** The data folder. */
  dir: string
  /** DSH's home, where other plugins keep their data. */
  dshHome: string
  /** The plugin's row in cordis.patch.yml, not yet checked. */
  config: unknown
}

/** An open data folder: what the features stand on. */
export class Base {
  readonly dir: string
  readonly dshHome: string
  readonly dsh: DshPort
  readonly problems: Problems = new Map()
  readonly db: Database
  readonly store: Store
  readonly preferences: Preferences
  readonly shelves = new Shelves((card) => this.store.read(card), {
    textOf: (id) => this.store.find('message', id)?.text ?? '',
    overflow: temporaryOverflow(),
  })
  readonly folders: CardFolders
  readonly cards: Cards
  readonly jobs: Jobs
  readonly erasure: Erasure

  /** Throws a refusal that names the file if the store can't be used. */
  constructor({ dir, dshHome, config }: HostOptions, dsh: DshPort) {
    this.dir = dir
    this.dshHome = dshHome
    this.dsh = dsh
    this.db = new Database(openDatabase(join(dir, 'keepsake.db'), (db) => backUpBeforeMigrating(db, dir)))
    this.store = new Store(this.db)
    this.preferences = new Preferences(this.store, config, this.problems)
    this.store.onChange((changed) => this.shelves.apply(changed))
    this.folders = new CardFolders(dir, this.preferences, this.problems)
    this.cards = new Cards(this.store, this.preferences, this.folders)
    if (this.store.lastSeq === 0) this.cards.plantStarter()
    this.jobs = new Jobs(this.store, this.problems)
    this.erasure = new Erasure(this.store, this.jobs)
  }
}

/** How a feature names the few of them that it is handed. */
export type Uses<Name extends keyof Base> = Pick<Base, Name>

/** A part of the host. It sees only the others that its `Needs` name. */
export class Part<Needs> {
  protected readonly needs: Needs

  constructor(needs: Needs) {
    this.needs = needs
  }
}
