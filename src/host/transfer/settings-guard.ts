import { equal } from '../../core/equal.ts'
import type { Translate } from '../../core/language.ts'
import { settingLabels } from '../../core/records/labels.ts'
import type { Rec } from '../../core/records/schema.ts'
import { resolveSettings, type Settings } from '../../core/records/settings.ts'
import type { Skipped } from '../../formats/bundle.ts'

type Key = keyof Settings
type Chosen = Rec<'settings'>

export interface SettingChange {
  key: Key
  from: Settings[Key]
  to: Settings[Key] | undefined
  /** It would weaken privacy, so it is applied only with `weaken=1`. */
  weakens: boolean
}

/** Whether a new value masks less, or sends conversations somewhere that they don't go now. */
function weakensPrivacy(key: string, to: Partial<Settings>, now: Settings): boolean {
  if (key === 'maskPersonal' || key === 'maskNames') return now[key] && to[key] === false
  if (key === 'maskPatterns') return now[key].some((pattern) => !to[key]?.includes(pattern))
  if (key === 'reflect' || key === 'nightlyDiary') return !now[key] && to[key] === true
  return key === 'reflectModel' && !equal(now[key], to[key])
}

/** The keys that a settings record has a value for. */
export const chosenKeys = (record: Rec | undefined): Key[] =>
  (Object.keys(resolveSettings({})) as Key[]).filter((key) => (record as Chosen | undefined)?.[key] !== undefined)

/** Takes out of arriving settings whatever a file may not decide. `outcomeOf` gives what they would make of ours. */
export function guardSettings(
  arriving: Chosen,
  outcomeOf: (record: Chosen) => Chosen,
  { t, settings }: { t: Translate; settings: Settings },
  wants: { settings: boolean; weaken?: boolean },
): { record: Chosen; changes: SettingChange[]; skipped: Skipped[] } {
  const { vaultDir, repository, ...record } = arriving
  const isLocal = t(
    '导入和恢复都不会改这一项；需要的话，请在参数里自己填',
    'An import or restore never changes this; set it in Settings if you need it',
  )
  const isWeaker = t('这项设置会放宽隐私保护，没有导入', 'This setting would weaken your privacy and was not imported')
  const isShared = t('这项设置对所有人物卡生效，没有导入', 'This setting holds for every card and was not imported')
  const labels = settingLabels(t)
  const skipped = Object.entries({ vaultDir, repository })
    .filter(([key, value]) => value && value !== settings[key as Key])
    .map(([key, value]) => ({ what: `${labels[key as Key]}: ${value}`, why: isLocal }))
  const outcome = outcomeOf({ ...record })
  const changes = chosenKeys(outcome)
    .filter((key) => !equal(outcome[key], settings[key]))
    .map((key) => ({ key, from: settings[key], to: outcome[key], weakens: weakensPrivacy(key, outcome, settings) }))
  for (const key of chosenKeys(outcome)) {
    const change = changes.find((one) => one.key === key)
    if (change?.weakens ? wants.weaken : wants.settings) continue
    if (change) skipped.push({ what: labels[key], why: change.weakens ? isWeaker : isShared })
    Reflect.deleteProperty(record, key)
  }
  return { record, changes, skipped }
}
