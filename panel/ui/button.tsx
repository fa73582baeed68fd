import type { ComponentProps } from 'preact'
import { useState } from 'preact/hooks'
import { attempt } from './toast.tsx'
import './base.css'
import styles from './button.module.css'
import { Icon, type IconName } from './icon.tsx'

interface ButtonProps extends Omit<ComponentProps<'button'>, 'icon' | 'class' | 'label' | 'role' | 'onClick'> {
  look?: 'outline' | 'primary' | 'quiet' | 'danger' | 'icon'
  icon?: IconName
  /** With this, it is disabled and shows these words until `onClick` is done. */
  busy?: string
  /** A failure is shown in a toast. */
  onClick?: (event: { currentTarget: HTMLElement }) => unknown
}

export function Button(props: ButtonProps): JSX.Element {
  const { look = 'outline', icon, busy, onClick, disabled, children, ...native } = props
  const [isBusy, setBusy] = useState(false)
  async function click(event: { currentTarget: HTMLElement }): Promise<void> {
    setBusy(Boolean(busy))
    await attempt(() => onClick?.(event))
    setBusy(false)
  }
  return (
    <button
      type="button"
      class={styles.button}
      data-look={look}
      disabled={isBusy || disabled}
      onClick={click}
      {...native}
    >
      {icon && <Icon name={icon} />}
      {isBusy ? busy : children}
    </button>
  )
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }): JSX.Element {
  return <Button look="icon" aria-label={label} title={label} {...rest} />
}
