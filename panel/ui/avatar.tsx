import type { JSX } from 'preact'
import styles from './avatar.module.css'

export const pictureUrl = (hash: string): string => `/keepsake/api/pictures/${hash}`

/** A round picture or, without one, the name's first character. */
export function Avatar({ name, url, size = 24 }: { name: string; url?: string | null; size?: number }): JSX.Element {
  return (
    <span class={styles.avatar} style={{ '--size': `${size}px` }} data-initial={[...name][0]} aria-hidden="true">
      {url && <img src={url} alt="" />}
    </span>
  )
}
