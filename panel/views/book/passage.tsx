import type { ComponentChildren } from 'preact'
import type { Memory } from '../../../src/core/records/schema.ts'
import type { Row } from '../../../worker/contract.ts'
import { formatDate, plural, t } from '../../data/index.ts'
import { excerptOf, lineLabel, stateLabel } from '../../records/kinds.tsx'
import { openRecord } from '../../shell/navigation.ts'
import { Badge, IconButton } from '../../ui/index.ts'
import { COLOURS } from '../stars/palette.ts'
import styles from './passage.module.css'

export const memoryCount = (count: number): string =>
  t(`${count.toLocaleString('en')} 条记忆`, plural(count, 'memory', 'memories'))

/** A memory on a line of time, in its chapter's colour. `children` add to the small print. */
export function Passage({ row, children }: { row: Row; children?: ComponentChildren }): JSX.Element {
  const { id, at, chapter, pinned, story } = row.record as Memory
  const state = stateLabel(row)
  return (
    <button
      type="button"
      class={styles.passage}
      style={{ '--colour': COLOURS[chapter], '--clarity': row.clarity }}
      data-dim={Boolean(state)}
      onClick={() => openRecord(id)}
    >
      <span class={styles.text}>{excerptOf(row.record)}</span>
      <small>
        <time>{formatDate(at)}</time>
        {children}
        {pinned && <Badge accent>{t('已钉住', 'Pinned')}</Badge>}
        {story && <Badge>{[t('剧情', 'Story'), lineLabel(row)].filter(Boolean).join(' · ')}</Badge>}
        {state && <Badge>{state}</Badge>}
      </small>
    </button>
  )
}

export const focus = (element: HTMLElement | null): void => element?.focus()

interface PageHeadProps {
  title: string
  about: string
  back: string
  onBack: () => void
}

/** Heads a page that took the place of an index. It takes the focus, which the index can no longer hold. */
export function PageHead({ title, about, back, onBack }: PageHeadProps): JSX.Element {
  return (
    <div class={styles.head}>
      <IconButton icon="left" label={back} onClick={onBack} />
      <div>
        <h3 ref={focus} tabIndex={-1}>
          {title}
        </h3>
        <small>{about}</small>
      </div>
    </div>
  )
}
