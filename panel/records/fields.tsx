import type { Patch, Rec } from '../../src/core/records/schema.ts'
import { api } from '../data/index.ts'
import type { Save } from '../ui/autosave.ts'
import { Chips, Field, Select, Setting, Switch, TextField } from '../ui/index.ts'

type KeysOf<R, Value> = { [Key in keyof R]-?: R[Key] extends Value ? Key : never }[keyof R]
type TextOptions = { tip?: string; rows?: number; placeholder?: string; autofocus?: boolean }

export type Saver = (patch: Patch, editSession?: string) => Promise<void>

export const saverOf =
  ({ id }: Rec): Saver =>
  (patch, editSession) =>
    api.write.update(id, patch, editSession)

/** Named controls, each tied to one field of a record. */
export interface Controls<R> {
  save: Saver
  /** The props that tie a `TextField`. */
  tie(field: KeysOf<R, string>): { value: string; onSave: Save }
  text(field: KeysOf<R, string>, label: string, options?: TextOptions): JSX.Element
  words(field: KeysOf<R, string[]>, label: string, tip?: string): JSX.Element
  choice(field: KeysOf<R, string>, label: string, options: Record<string, string>): JSX.Element
  flag(field: KeysOf<R, boolean | undefined>, label: string, tip?: string): JSX.Element
}

export function controlsFor<R extends Rec>(record: R, save = saverOf(record)): Controls<R> {
  const set = (field: PropertyKey) => (value: unknown, editSession?: string) => save({ [field]: value }, editSession)
  const tie: Controls<R>['tie'] = (field) => ({ value: record[field] as string, onSave: set(field) })
  return {
    save,
    tie,
    text: (field, label, { tip, ...options } = {}) => (
      <Field label={label} tip={tip}>
        <TextField {...tie(field)} {...options} />
      </Field>
    ),
    words: (field, label, tip) => (
      <Field label={label} tip={tip}>
        <Chips values={record[field] as string[]} onChange={set(field)} />
      </Field>
    ),
    choice: (field, label, options) => (
      <Field label={label}>
        <Select value={record[field] as string} options={options} onChange={set(field)} />
      </Field>
    ),
    flag: (field, label, tip) => (
      <Setting label={label} tip={tip}>
        <Switch value={record[field] === true} onChange={set(field)} />
      </Setting>
    ),
  }
}
