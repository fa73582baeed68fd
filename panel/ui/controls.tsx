import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { useLabel } from './layout.tsx'
import './base.css'
import styles from './controls.module.css'
import { Icon } from './icon.tsx'
import { attempt } from './toast.tsx'

/** `label` is for screen readers. A failure of `onChange` is shown in a toast. */
interface Control<Value> {
  label?: string
  value: Value
  onChange: (value: Value) => unknown
}

/** From each value to its words, in order. */
type Options<Value extends string> = { options: Partial<Record<Value, string>> }

export function Switch({ label, value, onChange }: Control<boolean>): JSX.Element {
  return (
    <button
      type="button"
      role="switch"
      class={styles.switch}
      aria-label={useLabel(label)}
      aria-checked={value}
      onClick={() => attempt(() => onChange(!value))}
    />
  )
}

/** Shows `children` beside the box; without any, it needs a `label`. */
export function Checkbox(props: Control<boolean> & { children?: ComponentChildren }): JSX.Element {
  return (
    <label class={styles.checkbox} title={props.label}>
      <input
        type="checkbox"
        aria-label={props.label}
        checked={props.value}
        onChange={({ currentTarget }) => attempt(() => props.onChange(currentTarget.checked))}
      />
      {props.children && <span>{props.children}</span>}
    </label>
  )
}

export function Select<Value extends string>(props: Control<Value> & Options<Value>): JSX.Element {
  return (
    <span class={styles.select}>
      <select
        aria-label={useLabel(props.label)}
        value={props.value}
        onChange={({ currentTarget }) => attempt(() => props.onChange(currentTarget.value as Value))}
      >
        {Object.entries(props.options).map(([value, words]) => (
          <option key={value} value={value}>
            {words as string}
          </option>
        ))}
      </select>
      <Icon name="down" size={14} />
    </span>
  )
}

/** A few options side by side. */
export function Segments<Value extends string>(props: Control<Value> & Options<Value>): JSX.Element {
  return (
    <fieldset class={styles.segments} aria-label={useLabel(props.label)}>
      {Object.entries(props.options).map(([value, words]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => attempt(() => props.onChange(value as Value))}
        >
          {words as string}
        </button>
      ))}
    </fieldset>
  )
}

export function SearchBox({ label, value, onChange }: Control<string>): JSX.Element {
  const [isComposing, setComposing] = useState(false)
  return (
    <span class={styles.search}>
      <Icon name="search" />
      <input
        type="search"
        class={styles.input}
        aria-label={label}
        placeholder={label}
        value={isComposing ? undefined : value}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={({ currentTarget }) => {
          setComposing(false)
          onChange(currentTarget.value)
        }}
        onInput={(event) => event.isComposing || onChange(event.currentTarget.value)}
      />
    </span>
  )
}
