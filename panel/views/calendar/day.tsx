import { useState } from 'preact/hooks'
import type { DayCounts } from '../../../src/core/graph/activity.ts'
import { chapterLabels, kindLabels } from '../../../src/core/records/labels.ts'
import type { Card, Rec } from '../../../src/core/records/schema.ts'
import type { ListQuery, Row } from '../../../worker/contract.ts'
import { api, formatDate, nameOf, t, useData } from '../../data/index.ts'
import { excerptOf } from '../../records/kinds.tsx'
import { openRecord } from '../../shell/navigation.ts'
import { Await, Empty, IconButton, Segments, showDialog } from '../../ui/index.ts'
import { Markdown } from '../../ui/markdown.tsx'
import { VirtualList } from '../../ui/virtual-list.tsx'
import { Passage } from '../book/passage.tsx'
import styles from './day.module.css'

type Part = keyof DayCounts

function Said({ message, card }: { message: Rec<'message'>; card: Card }): JSX.Element {
  const { id, at, speaker } = message
  const name = speaker === 'user' ? card.userName || t('你', 'You') : speaker === 'assistant' ? nameOf(card) : speaker
  return (
    <button type="button" class={styles.said} data-own={speaker === 'user'} onClick={() => openRecord(id)}>
      <small>
        {name} · {formatDate(at, { timeStyle: 'short' })}
      </small>
      <span>{excerptOf(message)}</span>
    </button>
  )
}

const Entry = ({ id, title, text }: Rec<'diary'>): JSX.Element => (
  <article class={styles.entry}>
    <IconButton icon="edit" label={t('编辑这篇日记', 'Edit this entry')} onClick={() => openRecord(id)} />
    {title && <h3>{title}</h3>}
    <Markdown text={text} />
  </article>
)

/** The parts of a day, each with how its records read. */
const PARTS: { [K in Part]: (row: Row<K>, card: Card) => JSX.Element } = {
  diary: ({ record }) => <Entry {...record} />,
  memory: (row) => <Passage row={row}>{chapterLabels(t)[row.record.chapter]}</Passage>,
  message: ({ record }, card) => <Said message={record} card={card} />,
}

function Day({ card, day }: { card: Card; day: string }): JSX.Element {
  const queryFor = (kind: Part): ListQuery => ({ card: card.id, kinds: [kind], day, oldestFirst: true })
  const count = async (kind: Part) => ({ kind, total: (await api.read.list(queryFor(kind), 0, 0)).total })
  const loaded = useData(() => Promise.all((Object.keys(PARTS) as Part[]).map(count)), [])
  const [chosen, choose] = useState<Part>()
  const blank = <Empty icon="calendar" title={t('这一天没有留下什么', 'Nothing was kept from this day')} />
  return (
    <Await loaded={loaded}>
      {(totals) => {
        const parts = totals.filter(({ total }) => total > 0)
        const shown = (parts.find(({ kind }) => kind === chosen) ?? parts[0])?.kind
        if (!shown) return blank
        const options = Object.fromEntries(parts.map(({ kind, total }) => [kind, `${kindLabels(t)[kind]} ${total}`]))
        return (
          <>
            <Segments<Part> label={t('看什么', 'Show')} value={shown} options={options} onChange={choose} />

            <VirtualList key={shown} label={kindLabels(t)[shown]} query={queryFor(shown)} empty={blank}>
              {(row) => row.record.kind === shown && PARTS[shown](row as never, card)}
            </VirtualList>
          </>
        )
      }}
    </Await>
  )
}

/** Opens a day: its diary, its memories and the words said. */
export function showDay(card: Card, day: string): void {
  const content = (
    <div class={styles.day}>
      <Day card={card} day={day} />
    </div>
  )
  showDialog(formatDate(day, { dateStyle: 'full' }), content)
}
