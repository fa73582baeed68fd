import type { ComponentChildren, JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { chapterLabels, kindLabels, libraryTypeLabels, memoryTypeLabels } from '../../src/core/records/labels.ts'
import type { Card, Chapter, Kind } from '../../src/core/records/schema.ts'
import type { ListQuery, Row } from '../../worker/contract.ts'
import { api, useData } from '../data/api.ts'
import { plural, t } from '../data/language.ts'
import { openRecord, type Params } from '../shell/navigation.ts'
import { IconButton } from '../ui/button.tsx'
import { SearchBox, Select } from '../ui/controls.tsx'
import { Toolbar } from '../ui/layout.tsx'
import { MoreMenu } from '../ui/menu.tsx'
import { Empty } from '../ui/states.tsx'
import { toast } from '../ui/toast.tsx'
import { VirtualList } from '../ui/virtual-list.tsx'
import { TransferButtons } from '../views/transfer/buttons.tsx'
import styles from './record.module.css'
import { RecordRow } from './record-row.tsx'

type Tagged = 'memory' | 'diary' | 'library' | 'sticker'
type Filter = Pick<ListQuery, 'type' | 'chapter' | 'tag' | 'entity'>

async function clear(card: string, kind: Kind): Promise<void> {
  const ids = await api.write.clear(card, kind)
  if (ids.length === 0) return toast(t('本来就是空的', 'It is empty already'))
  const done = t(`已把 ${ids.length} 条放进回收站`, `${plural(ids.length, 'item')} moved to the trash`)
  toast(done, () => api.write.untrash(ids))
}

function Filters(props: { card: string; kind: Tagged; filter: Filter; onChange: (next: Filter) => void }): JSX.Element {
  const { card, kind, filter, onChange } = props
  const { data: tags = [] } = useData(() => api.read.tags(card, kind), [card, kind])
  const types = kind === 'memory' ? memoryTypeLabels(t) : kind === 'library' && libraryTypeLabels(t)
  return (
    <Toolbar>
      {types && (
        <Select<string>
          label={t('类型', 'Type')}
          value={filter.type ?? ''}
          options={{ '': t('所有类型', 'All types'), ...types }}
          onChange={(type) => onChange({ ...filter, type })}
        />
      )}
      {kind === 'memory' && (
        <Select<Chapter | ''>
          label={t('章节', 'Chapter')}
          value={filter.chapter ?? ''}
          options={{ '': t('所有章节', 'All chapters'), ...chapterLabels(t) }}
          onChange={(chapter) => onChange({ ...filter, chapter: chapter || undefined })}
        />
      )}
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
  query: Omit<ListQuery, 'card'>
  /** The kind that the view is about, which can be filtered, cleared, imported and exported. */
  kind?: Tagged | 'note'
  params: Params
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
  const { card, query, kind, params, empty, tools, above, aside, cellWidth, children } = props
  const [text, setText] = useState(params.text ?? '')
  const [filter, setFilter] = useState<Filter | undefined>(params.tag ? { tag: params.tag } : undefined)
  useEffect(() => void (params.record && openRecord(params.record)), [])
  const label = kind ? kindLabels(t)[kind] : t('内容', 'Records')
  const isNarrowed = text.trim() || Object.values(filter ?? {}).some(Boolean)
  const isTagged = kind && kind !== 'note'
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
          {kind && (
            <MoreMenu
              label={t('更多操作', 'More actions')}
              items={[
                {
                  icon: 'trash',
                  label: t(
                    `清空这张卡的${label}`,
                    `Clear this card's ${kind === 'memory' ? 'memories' : kind === 'sticker' ? 'stickers' : label.toLowerCase()}`,
                  ),
                  hint: t('放进回收站，可以撤销', 'Goes to the trash; can be undone'),
                  run: () => clear(card.id, kind),
                },
              ]}
            />
          )}
        </div>
      </Toolbar>
      {isTagged && filter && <Filters card={card.id} kind={kind} filter={filter} onChange={setFilter} />}
      {above}
      <div class={styles.beside}>
        {aside}
        <VirtualList
          label={t('列表', 'List')}
          query={{ ...query, ...filter, card: card.id, text }}
          cellWidth={cellWidth}
          empty={isNarrowed ? <Empty icon="search" title={t('没有找到', 'Nothing found')} /> : empty}
        >
          {children ?? ((row) => <RecordRow row={row} showKind={!kind} />)}
        </VirtualList>
      </div>
    </>
  )
}
