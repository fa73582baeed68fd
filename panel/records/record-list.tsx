import type { ComponentChildren } from 'preact'
import { useState } from 'preact/hooks'
import { kindLabels } from '../../src/core/records/labels.ts'
import type { Card, Kind } from '../../src/core/records/schema.ts'
import { KINDS } from '../../src/core/records/schema.ts'
import type { ListQuery, Row } from '../../worker/contract.ts'
import { api, plural, t, useData } from '../data/index.ts'
import { openRecord } from '../shell/navigation.ts'
import type { MenuItem } from '../ui/index.ts'
import { Empty, IconButton, MoreMenu, SearchBox, Select, Toolbar, toast } from '../ui/index.ts'
import { VirtualList } from '../ui/virtual-list.tsx'
import { TransferButtons } from '../views/transfer/buttons.tsx'
import { lookOf } from './kinds.tsx'
import styles from './record.module.css'
import { RecordRow } from './record-row.tsx'

type Filter = Partial<Record<'type' | 'chapter' | 'tag', string>>

async function clear(card: string, kind: Kind): Promise<void> {
  const ids = await api.write.clear(card, kind)
  if (ids.length === 0) return toast(t('本来就是空的', 'It is empty already'))
  const done = t(`已把 ${ids.length} 条放进回收站`, `${plural(ids.length, 'item')} moved to the trash`)
  toast(done, () => api.write.untrash(ids))
}

function clearItem(card: string, kind: Kind): MenuItem {
  const name = kindLabels(t)[kind]
  const label = t(`清空这张卡的${name}`, `Clear this card's ${lookOf({ kind }).plural ?? name.toLowerCase()}`)
  return {
    icon: 'trash',
    label,
    hint: t('放进回收站，可以撤销', 'Goes to the trash; can be undone'),
    run: () => clear(card, kind),
  }
}

function Filters(props: { card: string; kind: Kind; filter: Filter; onChange: (next: Filter) => void }): JSX.Element {
  const { card, kind, filter, onChange } = props
  const { data: tags = [] } = useData(() => api.read.tags(card, kind), [card, kind])
  const choices = lookOf({ kind }).filters?.()
  const choice = (field: 'type' | 'chapter', label: string, all: string): ComponentChildren =>
    choices?.[field] && (
      <Select<string>
        label={label}
        value={filter[field] ?? ''}
        options={{ '': all, ...choices[field] }}
        onChange={(value) => onChange({ ...filter, [field]: value })}
      />
    )
  return (
    <Toolbar>
      {choice('type', t('类型', 'Type'), t('所有类型', 'All types'))}
      {choice('chapter', t('章节', 'Chapter'), t('所有章节', 'All chapters'))}
      <Select<string>
        label={t('标签', 'Tag')}
        value={`#${filter.tag ?? ''}`}
        // With the mark in front, a tag that is a number keeps its place among the keys.
        options={{ '#': t('所有标签', 'All tags'), ...Object.fromEntries(tags.map((tag) => [`#${tag}`, `#${tag}`])) }}
        onChange={(tag) => onChange({ ...filter, tag: tag.slice(1) })}
      />
    </Toolbar>
  )
}

interface RecordListProps {
  card: Card
  query?: Partial<ListQuery>
  /** The kind that the view is about, which can be filtered, cleared, imported and exported. */
  kind?: Kind
  empty: ComponentChildren
  /** Controls for the toolbar. */
  tools?: ComponentChildren
  /** Stands between the toolbar and the list. */
  above?: ComponentChildren
  /** Stands beside the list or, where that is narrow, above it. */
  aside?: ComponentChildren
  cellWidth?: number
  children?: (row: Row, previous: Row | undefined) => ComponentChildren
}

/** A searchable list with its toolbar: the body of every view that lists records. */
export function RecordList(props: RecordListProps): JSX.Element {
  const { card, query, kind, empty, tools, above, aside, cellWidth, children } = props
  const [text, setText] = useState('')
  const [filter, setFilter] = useState<Filter>()
  const isNarrowed = text.trim() || Object.values(filter ?? {}).some(Boolean)
  const isTagged = kind && lookOf({ kind }).filters
  return (
    <>
      <Toolbar>
        <SearchBox label={t('搜索', 'Search')} value={text} onChange={setText} />
        <div class={styles.tools}>
          {tools}
          {isTagged && (
            <IconButton
              icon="filter"
              label={t('筛选', 'Filter')}
              aria-pressed={Boolean(filter)}
              onClick={() => setFilter(filter ? undefined : {})}
            />
          )}
          {isTagged && <TransferButtons card={card} kind={kind} />}
          {kind && <MoreMenu label={t('更多操作', 'More actions')} items={[clearItem(card.id, kind)]} />}
        </div>
      </Toolbar>
      {isTagged && filter && <Filters card={card.id} kind={kind} filter={filter} onChange={setFilter} />}
      {above}
      <div class={styles.beside}>
        {aside}
        <VirtualList
          label={t('列表', 'List')}
          query={{ kinds: kind ? [kind] : KINDS, ...query, ...filter, card: card.id, text } as ListQuery}
          cellWidth={cellWidth}
          empty={isNarrowed ? <Empty icon="search" title={t('没有找到', 'Nothing found')} /> : empty}
        >
          {children ?? ((row) => <RecordRow row={row} open={openRecord} showKind={!kind} />)}
        </VirtualList>
      </div>
    </>
  )
}
