import * as v from 'valibot'
import { check } from '../../core/check.ts'
import { type Language, type Translate, translator } from '../../core/language.ts'
import { SETTINGS_ID } from '../../core/records/schema.ts'
import { resolveSettings, type Settings, SettingsPatch } from '../../core/records/settings.ts'
import { explain, type Problems, Refusal } from '../../core/refusal.ts'
import { type Moment, systemZone } from '../../core/time.ts'
import type { Store } from './store.ts'

/** DSH's language and the user's time zone, as the page last reported them. */
interface Locale {
  language: Language
  zone: string
}

/** A mistake in the config is reported and costs that setting alone. */
function checkConfig(config: unknown, problems: Problems): SettingsPatch {
  const checked: SettingsPatch = {}
  for (const [key, value] of Object.entries(config ?? {})) {
    try {
      Object.assign(checked, check(v.strictObject(SettingsPatch.entries), { [key]: value }))
    } catch (error) {
      const [zh, en] = [explain(error, 'zh'), explain(error, 'en')]
      problems.set(`config ${key}`, new Refusal('invalid', `cordis.patch.yml：${zh}`, `cordis.patch.yml: ${en}`))
    }
  }
  return checked
}

/** The settings in force, and the user's language and clock. */
export class Preferences {
  /** The plugin's row in cordis.patch.yml. */
  readonly config: SettingsPatch
  readonly #store: Store
  #settings: Settings | undefined
  #locale: Locale

  constructor(store: Store, config: unknown, problems: Problems) {
    this.#store = store
    this.config = checkConfig(config, problems)
    this.#locale = store.db.state<Locale>('locale') ?? { language: 'zh', zone: systemZone() }
    store.onChange((changed) => {
      if (changed.some(({ id }) => id === SETTINGS_ID)) this.#settings = undefined
    })
  }

  /** As last committed. */
  get settings(): Settings {
    this.#settings ??= resolveSettings(this.config, this.#store.find('settings', SETTINGS_ID))
    return this.#settings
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
    if (locale.language === this.language && locale.zone === this.#locale.zone) return
    this.#locale = locale
    this.#store.db.setState('locale', locale)
  }

  change(patch: SettingsPatch): void {
    const chosen = this.#store.find('settings', SETTINGS_ID)
    if (chosen) this.#store.update(chosen, patch)
    else this.#store.add({ kind: 'settings', ...patch })
  }
}
