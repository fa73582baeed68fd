import { useContext } from 'preact/hooks'
import { daysSince } from '../../../src/core/memory/acquaintance.ts'
import type { Card, Rec } from '../../../src/core/records/schema.ts'
import { systemZone } from '../../../src/core/time.ts'
import type { Overview } from '../../../worker/contract.ts'
import { OpenChat } from '../../chat/wanted-chat.ts'
import { api, cards, formatDate, nameOf, t, useData } from '../../data/index.ts'
import { excerptOf } from '../../records/kinds.tsx'
import { navigate, openRecord, type ViewProps } from '../../shell/navigation.ts'
import { Await, attempt, Button, CardAvatar, Hint, Toolbar } from '../../ui/index.ts'
import { Markdown } from '../../ui/markdown.tsx'
import { ComingUp } from './coming-up.tsx'
import { Glimpse } from './glimpse.tsx'
import styles from './home.module.css'
import { WaysIn } from './ways-in.tsx'

function Together({ since }: { since: string }): JSX.Element {
  const day = daysSince(since, { now: Date.now(), zone: systemZone() }) + 1
  const date = formatDate(since, { dateStyle: 'long' })
  return (
    <>
      <p class={styles.days}>
        {t('相识的第', 'Day')} <b>{day.toLocaleString('en')}</b> {t('天', 'together')}
      </p>
      <small>
        {day === 1 ? t('故事从今天开始', 'It all begins today') : t(`${date}，我们第一次见面`, `Since ${date}`)}
      </small>
    </>
  )
}

function Hero({ card, overview }: { card: Card; overview: Overview | undefined }): JSX.Element {
  const openChat = useContext(OpenChat)
  return (
    <div class={styles.hero}>
      <div class={styles.sky}>
        <Glimpse stars={overview?.stars ?? []} />
        <CardAvatar card={card} size={76} />
      </div>
      <div class={styles.who}>
        <h2>{nameOf(card)}</h2>
        {card.title && <small>{card.title}</small>}
        {overview && <Together since={overview.firstMet} />}
        <div class={styles.ways}>
          <button type="button" data-primary onClick={() => attempt(() => openChat(card.id))}>
            {t('去聊天', 'Start a chat')}
          </button>
          <button type="button" onClick={() => navigate('stars')}>
            {t('去看星图', 'See the star map')} →
          </button>
        </div>
      </div>
    </div>
  )
}

function Counts({ counts: { memory, diary, message } }: Pick<Overview, 'counts'>): JSX.Element {
  const links = [
    { view: 'book', count: memory, words: t('条记忆', memory === 1 ? 'memory' : 'memories') },
    { view: 'diary', count: diary, words: t('篇日记', diary === 1 ? 'diary entry' : 'diary entries') },
    { view: 'calendar', count: message, words: t('句说过的话', message === 1 ? 'message' : 'messages') },
  ]
  return (
    <div class={styles.counts}>
      {links.map(({ view, count, words }) => (
        <button key={view} type="button" class={styles.count} onClick={() => navigate(view)}>
          <b>{count.toLocaleString('en')}</b> {words}
        </button>
      ))}
    </div>
  )
}

function LatestDiary({ card, entry }: { card: Card; entry: Rec<'diary'> | undefined }): JSX.Element {
  if (!entry) {
    const name = nameOf(card)
    return (
      <article class={styles.diary}>
        <h3>{t('第一篇日记，还没写', 'The first page is still blank')}</h3>
        <Hint>
          {t(
            `和${name}聊聊今天吧。写下的日记会出现在这里。`,
            `Tell ${name} about your day. The latest diary entry will be here.`,
          )}
        </Hint>
      </article>
    )
  }
  const text = excerptOf(entry)
  return (
    <article class={styles.diary}>
      <Hint>{`${t('最近的日记', 'Latest diary')} · ${formatDate(entry.day, { dateStyle: 'full' })}`}</Hint>
      {entry.title && <h3>{entry.title}</h3>}
      <Markdown text={text} />
      <Toolbar>
        <Button onClick={() => openRecord(entry.id)}>
          {text === entry.text ? t('打开这一篇', 'Open this entry') : t('读完这一篇', 'Read on')}
        </Button>
      </Toolbar>
    </article>
  )
}

const isNewUser = (counts: Overview['counts']): boolean =>
  cards.value.length === 1 && !Object.values(counts).some(Boolean)

export default function Home({ card }: ViewProps): JSX.Element {
  const loaded = useData(() => api.insights.overview(card), [card.at])
  return (
    <div class={styles.home}>
      <Hero card={card} overview={loaded.data} />
      <Await loaded={loaded}>
        {({ counts, diary, comingUp }) => (
          <>
            {isNewUser(counts) ? <WaysIn card={card} /> : <Counts counts={counts} />}
            <ComingUp card={card} dates={comingUp} />
            <LatestDiary card={card} entry={diary} />
          </>
        )}
      </Await>
    </div>
  )
}
