import { equal } from '../../core/equal.ts'
import type { Rec } from '../../core/records/schema.ts'
import { resolveSettings, type Settings } from '../../core/records/settings.ts'
import type { Host } from '../host.ts'
import type { Skipped } from './contract.ts'

type Key = keyof Settings

/** Whether a new value masks less, or sends conversations somewhere that they don't go now. */
export function weakensPrivacy(key: string, to: Partial<Settings>, now: Settings): boolean {
  if (key === 'maskPersonal' || key === 'maskNames') return now[key] && to[key] === false
  if (key === 'maskPatterns') return now[key].some((pattern) => !to[key]?.includes(pattern))
  if (key === 'reflect' || key === 'nightlyDiary') return !now[key] && to[key] === true
  return key === 'reflectModel' && !equal(now[key], to[key])
}

/** The keys that a settings record has a value for. */
export const chosenKeys = (record: Rec<'settings'> | undefined): Key[] =>
  (Object.keys(resolveSettings({})) as Key[]).filter((key) => record?.[key] !== undefined)

/** Takes out of arriving settings whatever a file may not decide, and says so. */
export function withholdLocal(host: Host, record: Rec<'settings'>): Skipped[] {
  const { t, settings } = host.preferences
  const why = t(
    '导入和恢复都不会改这一项；需要的话，请在参数里自己填',
    'An import or restore never changes this; set it in Settings if you need it',
  )
  return (['vaultDir', 'repository'] as const).flatMap((key) => {
    const value = record[key]
    delete record[key]
    return value && value !== settings[key] ? [{ what: `${key}: ${value}`, why }] : []
  })
}
