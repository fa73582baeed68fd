import { join } from 'node:path'
import * as v from 'valibot'
import { check } from '../core/check.ts'
import { type Language, type Translate, translator } from '../core/language.ts'
import { Shelves } from '../core/memory/shelves.ts'
import { create, type EditOptions, edit } from '../core/records/edit.ts'
import { type Draft, type Kind, type Patch, type Rec, SETTINGS_ID } from '../core/records/schema.ts'
import { resolveSettings, type Settings, SettingsPatch } from '../core/records/settings.ts'
import { explain, Refusal } from '../core/refusal.ts'
import { type Moment, systemZone } from '../core/time.ts'
import type { DshPort } from './dsh-port.ts'
import { Cards } from './store/cards.ts'
import { Database } from './store/database.ts'
import { openDatabase } from './store/open.ts'
import { Store } from './store/store.ts'
import { backUpBeforeMigrating } from './transfer/index.ts'
import { Conversations } from './turns/conversations.ts'
import { NoteLog } from './turns/note-log.ts'
import { CardFolders } from './vault/card-folders.ts'

export interface HostOptions {
  /** The data folder. */
  dir: string
  /** DSH's home, where other plugins keep their data. */
  dshHome: string
  /** The plugin's row in cordis.patch.yml, not yet checked. */
  config: unknown
}

/** DSH's language and the user's time zone, as the page last reported them. */
export interface Locale {
  language: Language
  zone: string
}

/** An open data folder, and what routes, tools and jobs share. */
export class Host {
  readonly dir: string
  readonly dshHome: string
  readonly config: SettingsPatch
  readonly dsh: DshPort
  readonly db: Database
  readonly store: Store
  readonly shelves: Shelves
  readonly cards: Cards
  readonly conversations = new Conversations(this)
  readonly folders = new CardFolders(this)
  readonly noteLog: NoteLog
  /** What is wrong in the background, by the name of the part that found it. The panel shows these until they are deleted. */
  readonly problems = new Map<string, Refusal>()
  #locale: Locale

  /** Throws a refusal that names the file if the store can't be used. */
  constructor({ dir, dshHome, config }: HostOptions, dsh: DshPort) {
    this.dir = dir
    this.dshHome = dshHome
    this.config = this.#checkConfig(config)
    this.dsh = dsh
    this.db = new Database(openDatabase(join(dir, 'keepsake.db'), (db) => backUpBeforeMigrating(db, dir)))
    this.store = new Store(this.db)
    this.shelves = new Shelves((card) => this.store.read(card))
    this.store.onChange((changed) => this.shelves.apply(changed))
    this.cards = new Cards(this)
    this.noteLog = new NoteLog(this.db)
    this.#locale = this.db.state<Locale>('locale') ?? { language: 'zh', zone: systemZone() }
    if (this.store.lastSeq === 0) this.cards.plantStarter()
  }

  get settings(): Settings {
    return resolveSettings(this.config, this.store.find('settings', SETTINGS_ID))
  }

  get language(): Language {
    return this.#locale.language
  }

  get t(): Translate {
    return translator(this.language)
  }

  get moment(): Moment {
    return { now: Date.now(), zone: this.#locale.zone }
  }

  setLocale(locale: Locale): void {
    const before = this.#locale
    if (locale.language === before.language && locale.zone === before.zone) return
    this.#locale = locale
    this.db.setState('locale', locale)
    if (locale.language !== before.language) this.cards.plantStarter()
  }

  add<K extends Kind>(draft: Draft<K>): Rec<K> {
    const record = create(draft, this.moment)
    this.store.write([record])
    return record
  }

  /** Edits the store's current copy of a record, whichever copy is passed. */
  update<K extends Kind>({ kind, id }: { kind: K; id: string }, patch: Patch<K>, options?: EditOptions): Rec<K> {
    return this.db.transaction(() => {
      const current = this.store.find(kind, id)
      if (!current) throw new Refusal('not-found', `id：找不到“${id}”`, `id: "${id}" was not found`)
      const edited = edit<Rec>(current, patch as Patch, Date.now(), options)
      if (edited !== current) this.store.write([edited])
      return edited as Rec<K>
    })
  }

  changeSettings(patch: SettingsPatch): void {
    const chosen = this.store.find('settings', SETTINGS_ID)
    if (chosen) this.update(chosen, patch)
    else this.add({ kind: 'settings', ...patch })
  }

  /** A mistake in the config is reported and costs that setting alone. */
  #checkConfig(config: unknown): SettingsPatch {
    const checked: SettingsPatch = {}
    for (const [key, value] of Object.entries(config ?? {})) {
      try {
        Object.assign(checked, check(v.strictObject(SettingsPatch.entries), { [key]: value }))
      } catch (error) {
        const [zh, en] = [explain(error, 'zh'), explain(error, 'en')]
        this.problems.set(`config ${key}`, new Refusal('invalid', `cordis.patch.yml：${zh}`, `cordis.patch.yml: ${en}`))
      }
    }
    return checked
  }

  close(): void {
    this.db.connection.close()
  }
}
