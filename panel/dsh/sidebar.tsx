import { t } from '../data/language.ts'
import { useLoad } from '../data/use-load.ts'
import '../ui/base.css'
import { Icon } from '../ui/icon.tsx'
import { attempt } from '../ui/toast.tsx'
import { isOverlaid, setOverlaid } from './overlay.ts'
import styles from './sidebar.module.css'
import type { Islands } from './types.ts'

export const SidebarIcon = (): JSX.Element => <Icon name="memory" />

export function SidebarEntry({ wide }: Islands['entry']): JSX.Element {
  const name = t('念念', 'Keepsake')
  return (
    <button
      type="button"
      class={styles.entry}
      data-keepsake="entry"
      data-wide={wide}
      aria-label={name}
      onClick={() => setOverlaid(true)}
    >
      <Icon name="memory" size={wide ? 16 : 18} />
      {wide && name}
    </button>
  )
}

export function Overlay(props: Islands['overlay']): JSX.Element | null {
  const open = isOverlaid.value
  const { data } = useLoad(async () => (open ? attempt(() => import('./panels.tsx')) : undefined), [open])
  return open && data ? <data.OverlayPanel {...props} /> : null
}
