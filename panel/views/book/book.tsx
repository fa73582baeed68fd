import { useState } from 'preact/hooks'
import { CHAPTERS } from '../../../src/core/records/kinds.ts'
import { chapterLabels } from '../../../src/core/records/labels.ts'
import type { Chapter } from '../../../src/core/records/schema.ts'
import type { ChapterSummary } from '../../../worker/contract.ts'
import { api, t, useData } from '../../data/index.ts'
import { excerptOf } from '../../records/kinds.tsx'
import type { ViewProps } from '../../shell/navigation.ts'
import { Await, Button, Empty, Spacer, Toolbar } from '../../ui/index.ts'
import { VirtualList } from '../../ui/virtual-list.tsx'
import { COLOURS } from '../stars/palette.ts'
import styles from './book.module.css'
import { focus, memoryCount, PageHead, Passage } from './passage.tsx'

const ordinal = (index: number): string => t(`第${'一二三四五六七八'[index]}章`, `Chapter ${index + 1}`)

function Contents(props: {
  chapters: ChapterSummary[]
  last?: Chapter
  onOpen: (chapter: Chapter) => void
}): JSX.Element {
  return (
    <ol class={styles.contents}>
      {props.chapters.map(({ chapter, count, latest }, index) => (
        <li key={chapter} style={{ '--colour': COLOURS[chapter] }}>
          <button type="button" ref={chapter === props.last ? focus : undefined} onClick={() => props.onOpen(chapter)}>
            <small>{ordinal(index)}</small>
            <b>{chapterLabels(t)[chapter]}</b>
            <span>{latest && excerptOf(latest)}</span>
            <small>{count > 0 ? memoryCount(count) : t('还是空白', 'Still blank')}</small>
          </button>
        </li>
      ))}
    </ol>
  )
}

export default function Book({ card }: ViewProps): JSX.Element {
  const loaded = useData(() => api.insights.chapters(card.id), [])
  const [{ chapter, last }, turnTo] = useState<{ chapter?: Chapter; last?: Chapter }>({})
  if (!chapter) {
    const open = (chosen: Chapter): void => turnTo({ chapter: chosen })
    return <Await loaded={loaded}>{(chapters) => <Contents chapters={chapters} last={last} onOpen={open} />}</Await>
  }

  const index = CHAPTERS.indexOf(chapter)
  const labels = chapterLabels(t)
  const [previous, next] = [CHAPTERS[index - 1], CHAPTERS[index + 1]]
  const hint = t('聊得多了，它会自己慢慢写满。', 'It fills up by itself as you talk.')
  return (
    <>
      <PageHead
        key={chapter}
        title={labels[chapter]}
        about={`${ordinal(index)} · ${memoryCount(loaded.data?.[index]?.count ?? 0)}`}
        back={t('回到目录', 'Back to the contents')}
        onBack={() => turnTo({ last: chapter })}
      />
      <VirtualList
        label={labels[chapter]}
        query={{ card: card.id, kinds: ['memory'], chapter, oldestFirst: true }}
        empty={<Empty icon="book" title={t('这一章还是空白', 'This chapter is still blank')} hint={hint} />}
      >
        {(row) => <Passage row={row} />}
      </VirtualList>
      <Toolbar>
        {previous && (
          <Button look="quiet" onClick={() => turnTo({ chapter: previous })}>
            ← {labels[previous]}
          </Button>
        )}
        <Spacer />
        {next && (
          <Button look="quiet" onClick={() => turnTo({ chapter: next })}>
            {labels[next]} →
          </Button>
        )}
      </Toolbar>
    </>
  )
}
