import { useState } from 'preact/hooks'
import type { Tally } from '../../../src/core/graph/entities.ts'
import type { Memory } from '../../../src/core/records/schema.ts'
import { api, formatDate, language, t, useData, workspaceName } from '../../data/index.ts'
import type { ViewProps } from '../../shell/navigation.ts'
import { navigate } from '../../shell/navigation.ts'
import { Avatar, Await, Button, Empty, Hint, IconButton, SearchBox, Spacer, Toolbar, toast } from '../../ui/index.ts'
import { VirtualList } from '../../ui/virtual-list.tsx'
import { memoryCount, PageHead, Passage } from '../book/passage.tsx'
import styles from './entities.module.css'

const PAGE = 60

const open = (entity: string): void => navigate('entities', { entity })

const Tile = ({ name, count }: Tally): JSX.Element => (
  <button type="button" class={styles.tile} title={name} onClick={() => open(name)}>
    <Avatar name={name} size={34} />
    <b class={styles.name}>{name}</b>
    <small>{memoryCount(count)}</small>
  </button>
)

function Index({ card }: { card: string }): JSX.Element {
  const [{ text, from }, ask] = useState({ text: '', from: 0 })
  const loaded = useData(() => api.insights.entities(card, text, from, from + PAGE), [text, from])
  const total = loaded.data?.total ?? 0
  const to = Math.min(total, from + PAGE)
  const hint = t(
    '记忆里提到的人、地方和东西，各自会有一页。',
    'Each person, place and thing that memories name gets a page.',
  )
  const empty = text ? (
    <Empty icon="search" title={t('没有找到这个名字', 'No such name')} />
  ) : (
    <Empty icon="people" title={t('还没有提到过谁', 'Nobody has come up yet')} hint={hint} />
  )
  return (
    <>
      <Toolbar>
        <SearchBox
          label={t('找一个名字', 'Find a name')}
          value={text}
          onChange={(typed) => ask({ text: typed, from: 0 })}
        />
        <Spacer />
        {(total > PAGE || from > 0) && (
          <Toolbar>
            <IconButton
              icon="left"
              label={t('上一页', 'Previous page')}
              disabled={from === 0}
              onClick={() => ask({ text, from: from - PAGE })}
            />
            <Hint>{`${from + 1}–${to} / ${total.toLocaleString('en')}`}</Hint>
            <IconButton
              icon="right"
              label={t('下一页', 'Next page')}
              disabled={to === total}
              onClick={() => ask({ text, from: to })}
            />
          </Toolbar>
        )}
      </Toolbar>
      <Await loaded={loaded}>
        {({ entities }) =>
          total === 0 ? (
            empty
          ) : (
            <div class={styles.tiles}>
              {entities.map((entity) => (
                <Tile key={entity.name} {...entity} />
              ))}
            </div>
          )
        }
      </Await>
    </>
  )
}

async function forgetSubject(card: string, name: string): Promise<void> {
  const id = await api.write.forgetSubject(card, name, language.peek())
  toast(t(`角色不会再想起「${name}」`, `${name} will no longer be recalled`), () => api.write.restore(id))
}

function Page({ card, entity }: { card: string; entity: string }): JSX.Element {
  const { data } = useData(() => api.insights.entity(card, entity), [])
  const since = data?.since && formatDate(data.since)
  return (
    <>
      <PageHead
        title={entity}
        about={
          data && since ? `${memoryCount(data.count)} · ${t(`${since}第一次提到`, `first mentioned ${since}`)}` : ''
        }
        back={t('回到人和事', 'Back to people and things')}
        onBack={() => navigate('entities')}
      />
      <Toolbar>
        <Button look="quiet" icon="trash" onClick={() => forgetSubject(card, entity)}>
          {t(`忘掉关于「${entity}」的一切`, `Forget everything about ${entity}`)}
        </Button>
      </Toolbar>
      <dl class={styles.facts}>
        {data?.related[0] && (
          <>
            <dt>{t('常一起提到', 'Often with')}</dt>
            <dd>
              {data.related.map(({ name, count }) => (
                <button key={name} type="button" class={styles.related} onClick={() => open(name)}>
                  {name} <small>{count}</small>
                </button>
              ))}
            </dd>
          </>
        )}
        {data?.projects[0] && (
          <>
            <dt>{t('在哪些项目', 'Projects')}</dt>
            <dd>{data.projects.map(({ name, count }) => `${workspaceName(name)} ×${count}`).join(t('、', ', '))}</dd>
          </>
        )}
      </dl>
      <VirtualList
        label={t('时间线', 'Timeline')}
        query={{ card, kinds: ['memory'], entity }}
        empty={<Empty icon="people" title={t('没有记忆提到这个名字', 'No memory names this')} />}
      >
        {(row) => <Passage row={row}>{workspaceName((row.record as Memory).project)}</Passage>}
      </VirtualList>
    </>
  )
}

export default function Entities({ card, params: { entity } }: ViewProps): JSX.Element {
  return entity ? <Page card={card.id} entity={entity} /> : <Index card={card.id} />
}
