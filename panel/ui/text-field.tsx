import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { t } from '../data/language.ts'
import { Autosave, type Box, type Save } from './autosave.ts'
import styles from './controls.module.css'
import { useLabel } from './layout.tsx'
import { attempt } from './toast.tsx'

interface TextFieldProps {
  /** For screen readers. */
  label?: string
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
    'aria-label': useLabel(label),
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
