import { join } from 'node:path'
import { Shelves } from '../core/memory/shelves.ts'
import type { Problems } from '../core/refusal.ts'
import type { DshPort } from './dsh-port.ts'
import { Jobs } from './jobs/jobs.ts'
import { releaseMemory } from './jobs/release-memory.ts'
import { Backlog } from './learning/backlog.ts'
import { Capture } from './learning/capture.ts'
import { Nightly } from './learning/nightly.ts'
import { OldConversations } from './learning/old-conversations.ts'
import { Reflector } from './learning/reflector.ts'
import { Erasure } from './privacy/erasure.ts'
import { Masking } from './privacy/masking.ts'
import { Cards } from './store/cards.ts'
import { Database } from './store/database.ts'
import { openDatabase } from './store/open.ts'
import { Preferences } from './store/preferences.ts'
import { Store } from './store/store.ts'
import { backUpBeforeMigrating } from './transfer/backup-folder.ts'
import { Backups } from './transfer/backups.ts'
import { History } from './transfer/history.ts'
import { Importer } from './transfer/importer.ts'
import { Conversations } from './turns/conversations.ts'
import { Decisions } from './turns/decisions.ts'
import { NoteLog } from './turns/note-log.ts'
import { Turns } from './turns/turns.ts'
import { CardFolders } from './vault/card-folders.ts'
import { Vault } from './vault/vault.ts'

export interface HostOptions {
  /** The data folder. */
  dir: string
  /** DSH's home, where other plugins keep their data. */
  dshHome: string
  /** The plugin's row in cordis.patch.yml, not yet checked. */
  config: unknown
}

/** An open data folder. It only composes: each part names the few others that it uses in its own `Needs`. */
export class Host {
  readonly dir: string
  readonly dshHome: string
  readonly dsh: DshPort
  readonly problems: Problems = new Map()
  readonly db: Database
  readonly store: Store
  readonly preferences: Preferences
  readonly jobs: Jobs
  readonly erasure: Erasure
  readonly shelves: Shelves
  readonly folders: CardFolders
  readonly cards: Cards
  readonly noteLog: NoteLog
  readonly decisions: Decisions
  readonly conversations: Conversations
  readonly masking: Masking
  readonly backlog: Backlog
  readonly nightly: Nightly
  readonly capture: Capture
  readonly turns: Turns
  readonly old: OldConversations
  readonly reflector: Reflector
  readonly vault: Vault
  readonly backups: Backups
  readonly history: History
  readonly importer: Importer

  /** Throws a refusal that names the file if the store can't be used. */
  constructor({ dir, dshHome, config }: HostOptions, dsh: DshPort) {
    this.dir = dir
    this.dshHome = dshHome
    this.dsh = dsh
    this.db = new Database(openDatabase(join(dir, 'keepsake.db'), (db) => backUpBeforeMigrating(db, dir)))
    this.store = new Store(this.db)
    this.preferences = new Preferences(this.store, config, this.problems)
    this.shelves = new Shelves((card) => this.store.read(card))
    this.store.onChange((changed) => this.shelves.apply(changed))
    this.folders = new CardFolders(dir, this.preferences)
    this.cards = new Cards(this.store, this.preferences, this.folders)
    if (this.store.lastSeq === 0) this.cards.plantStarter()
    this.jobs = new Jobs(this.store, this.problems)
    this.erasure = new Erasure(this.store, this.jobs)

    this.noteLog = new NoteLog(this.db)
    this.decisions = new Decisions(this.db)
    this.conversations = new Conversations(this)
    this.masking = new Masking(this)
    this.backlog = new Backlog(this.db, this.preferences)
    this.store.onChange((changed) => this.backlog.dropErased(changed))
    this.nightly = new Nightly(this)
    this.capture = new Capture(this)
    this.turns = new Turns(this)
    this.old = new OldConversations(this)
    this.reflector = new Reflector(this)
    for (const job of [this.capture, this.nightly, this.old, this.reflector, releaseMemory]) this.jobs.add(job)

    this.vault = new Vault(this)
    this.backups = new Backups(this)

    this.history = new History(this)
    this.importer = new Importer(this)
  }

  async close(): Promise<void> {
    await Promise.all([this.jobs.stop(), this.importer.close()])
    await this.db.writable()
    this.db.connection.close()
  }
}
