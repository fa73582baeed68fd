import type { JSX } from 'preact'
import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { t } from '../data/language.ts'
import { Autosave, type Box, type Save } from './autosave.ts'
import styles from './controls.module.css'
import { attempt } from './toast.tsx'

interface TextFieldProps {
  /** For screen readers; `Field` and `Setting` show one. */
  label: string
  value: string
  /** If it throws, the text stays and the reason shows. Pass `editSession` on to `write.update`. */
  onSave: Save
  /** Makes it a text area of at least this many lines, which grows. */
  rows?: number
  type?: 'text' | 'number' | 'date' | 'time'
  /** Saves on Enter or on leaving, for values that mean nothing half typed. */
  whenDone?: boolean
  /** `bare` has no frame until it is pointed at; `title` is also bold. */
  look?: 'bare' | 'title'
  placeholder?: string
  autofocus?: boolean
}

/** Saves by itself. Give it a `key` where one place on screen can show different records. */
export function TextField(props: TextFieldProps): JSX.Element {
  const { label, value, onSave, rows, type = 'text', whenDone = false, look, placeholder, autofocus } = props
  const box = useRef<HTMLInputElement & HTMLTextAreaElement>(null)
  const save = useRef(onSave)
  save.current = onSave
  const autosave = useRef<Autosave>(null)
  const [failure, setFailure] = useState('')

  useLayoutEffect(() => {
    const element = box.current as Box
    const report = (reason: string): unknown =>
      element.isConnected || !reason ? setFailure(reason) : attempt(() => Promise.reject(reason))
    autosave.current = new Autosave(element, (text, editSession) => save.current(text, editSession), report)
    if (autofocus) element.focus()
    return autosave.current.listen(whenDone)
  }, [whenDone])
  useLayoutEffect(() => autosave.current?.show(value), [value])

  const shared = {
    ref: box,
    class: styles.input,
    placeholder,
    autofocus,
    'data-look': look,
    'aria-label': label,
    'aria-invalid': Boolean(failure),
  }
  return (
    <div class={styles.holder} data-type={type}>
      {rows ? (
        <textarea {...shared} rows={rows} style={{ '--rows': rows }} />
      ) : (
        <input {...shared} type={type as 'text'} />
      )}
      {failure && (
        <p class={styles.failure} role="alert">
          {t(`没有保存：${failure}`, `Not saved: ${failure}`)}
        </p>
      )}
    </div>
  )
}

interface NumberFieldProps {
  label: string
  value: number
  min: number
  max: number
  onSave: (value: number) => unknown
}

/** For whole numbers. */
export function NumberField({ label, value, min, max, onSave }: NumberFieldProps): JSX.Element {
  function save(text: string): unknown {
    const number = Number(text || Number.NaN)
    if (Number.isInteger(number) && number >= min && number <= max) return onSave(number)
    throw new Error(t(`请填 ${min} 到 ${max} 之间的整数`, `enter a whole number from ${min} to ${max}`))
  }
  return <TextField label={label} type="number" value={String(value)} onSave={save} whenDone />
}
