import type { JSX } from 'preact'
import { api } from '../../data/api.ts'
import { settings } from '../../data/state.ts'
import { Switch } from '../../ui/controls.tsx'
import { Setting } from '../../ui/layout.tsx'

interface ToggleProps {
  name: 'reflect' | 'nightlyDiary' | 'maskPersonal' | 'maskNames'
  label: string
  hint: string
}

export function Toggle({ name, label, hint }: ToggleProps): JSX.Element {
  return (
    <Setting label={label} hint={hint}>
      <Switch label={label} value={settings.value[name]} onChange={(on) => api.write.changeSettings({ [name]: on })} />
    </Setting>
  )
}
