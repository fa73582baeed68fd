import type { ComponentProps, JSX } from 'preact'
import './base.css'
import styles from './button.module.css'
import { Icon, type IconName } from './icon.tsx'

type Native = Omit<ComponentProps<'button'>, 'icon' | 'class' | 'label' | 'role'>

interface ButtonProps extends Native {
  look?: 'outline' | 'primary' | 'quiet' | 'danger'
  icon?: IconName
}

export function Button({ look = 'outline', icon, children, ...native }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={styles.button} data-look={look} {...native}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  )
}

export function IconButton({ icon, label, ...native }: Native & { icon: IconName; label: string }): JSX.Element {
  return (
    <button type="button" class={styles.button} data-look="icon" aria-label={label} title={label} {...native}>
      <Icon name={icon} />
    </button>
  )
}
