import { useState } from 'preact/hooks'
import { host, type Reply, read } from '../../../src/client/host.ts'
import type { Card } from '../../../src/core/records/schema.ts'
import { allCards, formatDate, nameOf, plural, synced, t, useLoad, usePulse } from '../../data/index.ts'
import { Await, Banner, Button, Dialog, Hint, Section } from '../../ui/index.ts'
import { TickList } from '../../ui/tick-list.tsx'
import { LearningOff } from './learning-off.tsx'

interface Offer {
  conversations: string[]
  plan: Reply<typeof host.old.plan.$post>
}

type Reading = NonNullable<Reply<typeof host.old.$get>>
type Past = Reply<typeof host.old.conversations.$get>

async function planFor(card: Card, conversations: string[]): Promise<Offer> {
  const json = { card: card.id, conversations }
  return { conversations, plan: await synced(() => read(host.old.plan.$post({ json }))) }
}

interface ProgressProps {
  progress: Reading
  reload: () => void
  /** Without its buttons. */
  isBrief?: boolean
}

export function Progress({ progress, reload, isBrief }: ProgressProps): JSX.Element {
  const { card, stage, done, total, day, paused, failed } = progress
  const name = nameOf(allCards.value.find(({ id }) => id === card) ?? { name: '' })
  const stop = (): unknown => host.old.$delete().finally(reload)
  const toggle = (): unknown => host.old.$put({ json: { paused: !paused } }).finally(reload)
  const reached = day ? formatDate(day) : ''
  const words = {
    saving: t(
      `正在为「${name}」保存原话：${done} / ${total} 个对话`,
      `Saving the words for ${name}: ${done} of ${total} conversations`,
    ),
    reflecting: t(
      `「${name}」读到了 ${reached}：${done} / ${total} 次`,
      `${name} has reached ${reached}: ${done} of ${total} calls`,
    ),
    done: t(`「${name}」读完了。`, `${name} has finished reading.`),
  }[stage]
  const actions =
    stage === 'done' ? (
      <Button onClick={stop}>{t('好', 'OK')}</Button>
    ) : (
      <>
        <Button icon={paused ? 'play' : 'pause'} onClick={toggle}>
          {paused ? t('继续', 'Resume') : t('暂停', 'Pause')}
        </Button>
        <Button onClick={stop}>{t('停止', 'Stop')}</Button>
      </>
    )
  return (
    <Banner actions={!isBrief && actions}>
      {words}
      {failed > 0 &&
        t(`（有 ${failed} 段没读成，可以再选一次）`, ` (${failed} could not be read; you can pick them again)`)}
      {stage !== 'done' && <progress aria-label={words} max={total} value={done} />}
    </Banner>
  )
}

export const costInWords = ({ days, unread, calls }: Offer['plan']): string =>
  t(
    `共 ${days} 天、${unread} 条消息，需要调用模型 ${calls} 次，不占每天的次数。`,
    `${plural(unread, 'message')} over ${plural(days, 'day')} will take ${plural(calls, 'model call')}, outside the daily limit.`,
  )

function Cost({ card, offer, close }: { card: Card; offer: Offer; close: () => void }): JSX.Element {
  const { fresh, calls, unreadable } = offer.plan
  const start = (accepted: number) => (): unknown =>
    host.old.$post({ json: { card: card.id, conversations: offer.conversations, calls: accepted } }).then(close)
  const footer = (
    <>
      <Button onClick={close}>{t('取消', 'Cancel')}</Button>
      {fresh > 0 && <Button onClick={start(0)}>{t('只存原话，不调用模型', 'Save only, no calls')}</Button>}
      {calls > 0 && (
        <Button look="primary" onClick={start(calls)}>
          {t(`开始（${calls} 次调用）`, `Start (${plural(calls, 'call')})`)}
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      title={t(`让「${nameOf(card)}」读这些对话？`, `Have ${nameOf(card)} read these?`)}
      onClose={close}
      footer={footer}
    >
      <p>
        {calls > 0
          ? costInWords(offer.plan)
          : t('这些对话里没有还没读过的内容。', 'These hold nothing that has not been read.')}
      </p>
      {fresh > 0 && (
        <Hint>
          {t(
            '只存原话也搜得到，只是不会整理成记忆和日记。',
            'Saved only, the words are searchable but make no memories or diary.',
          )}
        </Hint>
      )}
      {unreadable.length > 0 && (
        <Hint>
          {t(
            `有 ${unreadable.length} 个对话打不开，会跳过。`,
            `${plural(unreadable.length, 'conversation')} can't be opened and will be skipped.`,
          )}
        </Hint>
      )}
    </Dialog>
  )
}

function Picker({ past, ask }: { past: Past; ask: (ids: string[]) => Promise<unknown> }): JSX.Element {
  const [picked, setPicked] = useState(new Set<string>())
  if (past.length === 0) return <Hint>{t('DSH 里还没有可以读的对话。', 'DSH has no conversation to read yet.')}</Hint>
  const items = past.map(({ id, title, project, createdAt }) => ({
    id,
    title,
    details: [project.split(/[\\/]/).at(-1), formatDate(createdAt)].filter(Boolean).join(' · '),
    keywords: project,
  }))
  return (
    <TickList
      items={items}
      searchLabel={t('按标题或工作区找', 'Find by title or workspace')}
      ticked={picked}
      onChange={setPicked}
    >
      <Button
        look="primary"
        disabled={picked.size === 0}
        busy={t('正在算…', 'Counting…')}
        onClick={() => ask([...picked])}
      >
        {t('算算要调用几次', 'Count the calls')}
      </Button>
    </TickList>
  )
}

function Choice({ card, onStart }: { card: Card; onStart: () => void }): JSX.Element {
  const past = useLoad(() => read(host.old.conversations.$get()), [])
  const { data: held } = useLoad(() => planFor(card, []), [])
  const [offer, setOffer] = useState<Offer>()
  function close(): void {
    setOffer(undefined)
    onStart()
  }
  return (
    <>
      {held && held.plan.calls > 0 && (
        <Banner actions={<Button onClick={() => setOffer(held)}>{t('整理它们…', 'Reflect on them…')}</Button>}>
          {t(
            `这张卡里有 ${held.plan.unread} 条原话还没整理过，比如导入进来的。`,
            `This card holds ${plural(held.plan.unread, 'message')} not yet reflected on, such as imported ones.`,
          )}
        </Banner>
      )}
      <Await loaded={past}>{(data) => <Picker past={data} ask={(ids) => planFor(card, ids).then(setOffer)} />}</Await>
      {offer && <Cost card={card} offer={offer} close={close} />}
    </>
  )
}

export function OldConversations({ card }: { card: Card }): JSX.Element {
  const polled = useLoad(() => read(host.old.$get()), [], usePulse())
  return (
    <Section title={t('读我以前的对话', 'Read my old conversations')}>
      <Hint>
        {t(
          `挑一些 DSH 里的旧对话，让「${nameOf(card)}」一天一天读过去。可以随时暂停，关掉 DSH 也不会丢进度。无痕对话和说过“别记”的话不会被读。`,
          `Pick past DSH conversations for ${nameOf(card)} to read, day by day. You can pause at any time, and closing DSH loses nothing. Incognito conversations and turns marked "don't remember this" are never read.`,
        )}
      </Hint>
      {!card.learning && <LearningOff card={card} />}
      <Await loaded={polled}>
        {(progress) => (
          <>
            {progress && <Progress progress={progress} reload={polled.reload} />}
            {card.learning && (!progress || progress.stage === 'done') && (
              <Choice card={card} onStart={polled.reload} />
            )}
          </>
        )}
      </Await>
    </Section>
  )
}
