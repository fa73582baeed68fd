import { type ComponentChildren, createContext, h } from 'preact'
import { useContext } from 'preact/hooks'
import './base.css'
import { Icon } from './icon.tsx'
import styles from './layout.module.css'
import { Tip } from './tip.tsx'

interface Parent {
  children?: ComponentChildren
}

export interface Labelled extends Parent {
  label: string
  tip?: string
}

const Label = createContext('')

/** A control without a label of its own is named by the `Field` or `Setting` around it. */
export function useLabel(own?: string): string {
  const around = useContext(Label)
  return own ?? around
}

/** A line of controls that wraps. */
export const Toolbar = ({ children }: Parent): JSX.Element => <div class={styles.toolbar}>{children}</div>

/** Pushes what follows it in a toolbar to the far end. */
export const Spacer = (): JSX.Element => <span class={styles.spacer} />

/** Side by side where there is room. */
export const Columns = ({ children }: Parent): JSX.Element => <div class={styles.columns}>{children}</div>

export const Hint = ({ children }: Parent): JSX.Element => <p class="ks-hint">{children}</p>

/** Someone's own words, or a path, on a tinted ground. */
export const Quote = ({ as, children }: Parent & { as: 'blockquote' | 'div' | 'output' | 'p' | 'pre' }): JSX.Element =>
  h(as, { class: styles.quote }, children)

export function Log({ lines }: { lines: [what: string, when: string][] }): JSX.Element {
  return (
    <ul class={styles.log}>
      {lines.map(([what, when]) => (
        <li key={when + what}>
          <span>{what}</span>
          <small>{when}</small>
        </li>
      ))}
    </ul>
  )
}

export function Badge({ children, accent }: Parent & { accent?: boolean }): JSX.Element {
  return (
    <span class={styles.badge} data-accent={accent || undefined}>
      {children}
    </span>
  )
}

export function Section(props: Parent & { title: string; tip?: string; actions?: ComponentChildren }): JSX.Element {
  return (
    <section class={styles.section}>
      <div class={styles.heading}>
        <h3>{props.title}</h3>
        {props.tip && <Tip text={props.tip} />}
        <Spacer />
        {props.actions}
      </div>
      {props.children}
    </section>
  )
}

/** A control under its name. */
export function Field({ label, tip, children }: Labelled): JSX.Element {
  return (
    <div class={styles.field}>
      <div class={styles.name}>
        {label}
        {tip && <Tip text={tip} />}
      </div>
      <Label.Provider value={label}>{children}</Label.Provider>
    </div>
  )
}

/** A name on the left and its control on the right, as in DSH's own settings. */
export function Setting({ label, tip, hint, children }: Labelled & { hint?: ComponentChildren }): JSX.Element {
  return (
    <div class={styles.setting}>
      <div class={styles.about}>
        {label}
        {tip && <Tip text={tip} />}
        {hint && <Hint>{hint}</Hint>}
      </div>
      <Label.Provider value={label}>{children}</Label.Provider>
    </div>
  )
}

export function Banner(props: Parent & { problem?: boolean; actions?: ComponentChildren }): JSX.Element {
  return (
    <div class={styles.banner} role={props.problem ? 'alert' : 'status'}>
      {props.problem && <Icon name="warning" />}
      <div class={styles.about}>{props.children}</div>
      {props.actions}
    </div>
  )
}
