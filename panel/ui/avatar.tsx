import { host, linkTo } from '../../src/client/host.ts'
import styles from './avatar.module.css'

export const pictureUrl = (hash: string): string => linkTo(host.pictures[':hash'].$path({ param: { hash } }))

/** A round picture or, without one, the name's first character. */
export function Avatar({ name, url, size = 24 }: { name: string; url?: string | null; size?: number }): JSX.Element {
  return (
    <span class={styles.avatar} style={{ '--size': `${size}px` }} data-initial={[...name][0]} aria-hidden="true">
      {url && <img src={url} alt="" />}
    </span>
  )
}
