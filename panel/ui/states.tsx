import type { ComponentChildren } from 'preact'
import { useErrorBoundary } from 'preact/hooks'
import { reasonFor, t } from '../data/language.ts'
import type { Loaded } from '../data/use-load.ts'
import { Button } from './button.tsx'
import { Icon, type IconName } from './icon.tsx'
import styles from './layout.module.css'
import { Hint } from './layout.tsx'

interface EmptyProps {
  icon: IconName
  title: string
  hint?: string
  children?: ComponentChildren
}

export function Empty({ icon, title, hint, children }: EmptyProps): JSX.Element {
  return (
    <div class={styles.state}>
      <Icon name={icon} size={32} />
      <p>{title}</p>
      {hint && <Hint>{hint}</Hint>}
      {children}
    </div>
  )
}

export function Loading(): JSX.Element {
  return (
    <div class={styles.loading} aria-busy="true">
      <Hint>{t('正在读取…', 'Loading…')}</Hint>
    </div>
  )
}

export function Failure({ reason, retry }: { reason: string; retry: () => void }): JSX.Element {
  return (
    <div class={styles.state} role="alert">
      <Icon name="warning" size={32} />
      <p>{reason}</p>
      <Button onClick={retry}>{t('再试一次', 'Try again')}</Button>
    </div>
  )
}

/** The loading state, the error state, or `children` with the data. */
export function Await<Data>(props: {
  loaded: Loaded<Data>
  children: (data: Data) => ComponentChildren
}): ComponentChildren {
  const { data, error, reload } = props.loaded
  if (error) return <Failure reason={error} retry={reload} />
  return data === undefined ? <Loading /> : props.children(data)
}

/** Keeps a fault in one view from taking the rest along. */
export function Boundary({ children }: { children: ComponentChildren }): ComponentChildren {
  const [error, reset] = useErrorBoundary((caught) => console.error('[keepsake]', caught))
  return error ? <Failure reason={reasonFor(error)} retry={reset} /> : children
}
