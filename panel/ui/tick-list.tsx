import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { t } from '../data/language.ts'
import { Button } from './button.tsx'
import { Checkbox, SearchBox } from './controls.tsx'
import { Hint, Spacer, Toolbar } from './layout.tsx'
import styles from './tick-list.module.css'

const SHOWN_AT_FIRST = 300

export interface Tickable {
  id: string
  title: string
  /** The small print beside it. */
  details: string
  /** What a search looks in besides. */
  keywords?: string
}

interface TickListProps {
  items: Tickable[]
  searchLabel: string
  ticked: Set<string>
  onChange: (ticked: Set<string>) => void
  /** Stands at the end of its last row. */
  children?: ComponentChildren
}

/** A list to search and tick. "Select all" goes by the search. */
export function TickList({ items, searchLabel, ticked, onChange, children }: TickListProps): JSX.Element {
  const [query, setQuery] = useState('')
  const [most, setMost] = useState(SHOWN_AT_FIRST)
  const words = query.toLowerCase().split(/\s+/)
  const found = items.filter(({ title, details, keywords = '' }) =>
    words.every((word) => `${title} ${details} ${keywords}`.toLowerCase().includes(word)),
  )
  const all = found.map(({ id }) => id)
  const tick = (ids: string[], on: boolean): void =>
    onChange(on ? ticked.union(new Set(ids)) : ticked.difference(new Set(ids)))
  return (
    <>
      <Toolbar>
        <SearchBox label={searchLabel} value={query} onChange={setQuery} />
      </Toolbar>
      <ul class={styles.list}>
        {found.slice(0, most).map(({ id, title, details }) => (
          <li key={id}>
            <Checkbox value={ticked.has(id)} onChange={(on) => tick([id], on)}>
              {title || t('未命名的对话', 'Untitled')}
            </Checkbox>
            <small>{details}</small>
          </li>
        ))}
        {found.length === 0 && <li>{t('没有找到', 'Nothing found')}</li>}
        {found.length > most && (
          <li>
            <Button look="quiet" onClick={() => setMost(items.length)}>
              {t(`显示其余 ${found.length - most} 个`, `Show ${found.length - most} more`)}
            </Button>
          </li>
        )}
      </ul>
      <Toolbar>
        <Checkbox value={all.length > 0 && all.every((id) => ticked.has(id))} onChange={(on) => tick(all, on)}>
          {query.trim() ? t(`全选找到的 ${all.length} 个`, `Select all ${all.length} found`) : t('全选', 'Select all')}
        </Checkbox>
        <Spacer />
        <Hint>{t(`已选 ${ticked.size} 个`, `${ticked.size} selected`)}</Hint>
        {children}
      </Toolbar>
    </>
  )
}
