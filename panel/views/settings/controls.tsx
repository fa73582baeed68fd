import { settingLabels } from '../../../src/core/records/labels.ts'
import { Settings } from '../../../src/core/records/settings.ts'
import { api, settings, t } from '../../data/index.ts'
import { type Labelled, Setting, Switch, TextField } from '../../ui/index.ts'

/** A row that is tied to one of the settings. */
interface Props<Value> extends Partial<Labelled> {
  name: { [Key in keyof Settings]: Settings[Key] extends Value ? Key : never }[keyof Settings]
  hint?: string
}

export function Flag({ name, ...words }: Props<boolean>): JSX.Element {
  return (
    <Setting label={settingLabels(t)[name]} {...words}>
      <Switch value={settings.value[name]} onChange={(value) => api.write.changeSettings({ [name]: value })} />
    </Setting>
  )
}

/** A whole number within the setting's bounds. With a `scale` of 100, a fraction is shown as a percentage. */
export function Amount({ name, scale = 1, ...words }: Props<number> & { scale?: number }): JSX.Element {
  const checks: readonly { type: string; requirement?: unknown }[] = Settings.entries[name].wrapped.pipe
  const bound = (type: string): number => Number(checks.find((check) => check.type === type)?.requirement) * scale
  const [min, max] = [bound('min_value'), bound('max_value')]
  function save(text: string): unknown {
    const number = Number(text || Number.NaN)
    if (Number.isInteger(number) && number >= min && number <= max)
      return api.write.changeSettings({ [name]: number / scale })
    throw new Error(t(`请填 ${min} 到 ${max} 之间的整数`, `enter a whole number from ${min} to ${max}`))
  }
  return (
    <Setting label={settingLabels(t)[name]} {...words}>
      <TextField type="number" value={String(Math.round(settings.value[name] * scale))} onSave={save} whenDone />
    </Setting>
  )
}
