import { useEffect } from 'preact/hooks'
import { host, type Reply, read } from '../../../src/client/host.ts'
import type { Card } from '../../../src/core/records/schema.ts'
import { api, formatTime, language, plural, refreshStatus, settings, t, useLoad, usePulse } from '../../data/index.ts'
import { Await, Banner, Button, Hint, Log, Section, Select, Setting, TextField } from '../../ui/index.ts'
import { Amount, Flag } from '../settings/controls.tsx'
import { CueOffer } from './cue-offer.tsx'
import styles from './learning.module.css'
import { LearningOff } from './learning-off.tsx'

type Status = Reply<typeof host.learning.$get>

function Figures({ today, month }: Status): JSX.Element {
  const figures = {
    calls: t('调用模型', 'Model calls'),
    tokens: t('用掉 token', 'Tokens'),
    kept: t('记下', 'Kept'),
    failures: t('失败', 'Failures'),
  }
  const shown = (count: number): string => count.toLocaleString(language.value)
  return (
    <dl class={styles.figures}>
      {(Object.keys(figures) as (keyof typeof figures)[]).map((key) => (
        <div key={key}>
          <dt>{figures[key]}</dt>
          <dd class={styles.figure}>{shown(today[key])}</dd>
          <dd>{t(`30 天共 ${shown(month[key])}`, `${shown(month[key])} in 30 days`)}</dd>
        </div>
      ))}
    </dl>
  )
}

function Backlog({ waiting, setAside, capped, failures }: Status): JSX.Element {
  // The notice about failures above the view comes and goes with these.
  useEffect(() => void refreshStatus(), [waiting, setAside, failures[0]?.at])
  const retry = (): unknown => host.learning.retry.$post()
  const now = <Button onClick={retry}>{setAside ? t('再试一次', 'Try again') : t('现在整理', 'Reflect now')}</Button>
  if (waiting + setAside === 0) return <Hint>{t('没有等着整理的聊天。', 'Nothing is waiting.')}</Hint>
  return (
    <Banner actions={!capped && settings.value.reflect && now}>
      {waiting > 0 && t(`${waiting} 段聊天等着整理。`, `${plural(waiting, 'stretch', 'stretches')} of talk waiting. `)}
      {setAside > 0 &&
        t(`${setAside} 段几次都没成功，先放在一边了。`, `${setAside} set aside after failing repeatedly. `)}
      {capped && t('今天的次数用完了，明天继续。', "Today's calls are used up; it goes on tomorrow.")}
    </Banner>
  )
}

function ModelChoice(): JSX.Element {
  const { data: models = [] } = useLoad(() => read(host.learning.models.$get()), [])
  const chosen = settings.value.reflectModel
  const keyOf = (choice: typeof chosen): string =>
    JSON.stringify(choice && { provider: choice.provider, model: choice.model })
  const hasManyProviders = new Set(models.map(({ provider }) => provider)).size > 1
  const options = {
    null: t('跟对话用同一个', "The conversation's own"),
    ...(chosen && { [keyOf(chosen)]: chosen.model }),
    ...Object.fromEntries(
      models.map((each) => [keyOf(each), hasManyProviders ? `${each.name} · ${each.provider}` : each.name]),
    ),
  }

  return (
    <Setting
      label={t('用哪个模型', 'Model')}
      hint={t('聊天内容遮盖隐私后会发给它。', 'It reads your chats after they have been masked.')}
    >
      <Select<string>
        value={keyOf(chosen)}
        options={options}
        onChange={(key) => api.write.changeSettings({ reflectModel: JSON.parse(key) })}
      />
    </Setting>
  )
}

function saveTime(nightlyTime: string): Promise<void> {
  if (!nightlyTime) throw new Error(t('请填一个时间', 'enter a time'))
  return api.write.changeSettings({ nightlyTime })
}

export function Reflection({ card }: { card: Card }): JSX.Element {
  const status = useLoad(() => read(host.learning.$get()), [], usePulse())
  const { nightlyDiary, nightlyTime } = settings.value

  const failures = status.data?.failures ?? []
  return (
    <>
      {!card.learning && <LearningOff card={card} />}
      {card.learning && settings.value.reflect && <CueOffer card={card.id} />}
      <Section title={t('今天', 'Today')} tip={t('所有人物卡合在一起算。', 'Counted over all cards.')}>
        <Await loaded={status}>
          {(reply) => (
            <>
              <Figures {...reply} />
              <Backlog {...reply} />
              {reply.today.dropped > 0 && (
                <Hint>
                  {t(
                    `模型另外提了 ${reply.today.dropped} 条，因为重复或没有依据，没有记。`,
                    `The model offered ${reply.today.dropped} more, left out as repeated or unfounded.`,
                  )}
                </Hint>
              )}
            </>
          )}
        </Await>
      </Section>
      <Section title={t('怎么整理', 'How it reflects')}>
        <Flag
          name="reflect"
          hint={t(
            '在后台问一次模型，把值得留下的写成记忆和日记。关掉后，原话仍会保存，也搜得到。',
            'One background call turns what is worth keeping into memories and diary. When off, the words are still kept and searchable.',
          )}
        />
        <ModelChoice />
        <Amount name="dailyCalls" hint={t('超出的留到第二天，不会丢。', 'The rest waits for the next day.')} />
        <Flag
          name="nightlyDiary"
          hint={t(
            '聊过天的日子，睡前再写一篇。那时 DSH 没开的话，下次打开会补上。',
            'One more entry at bedtime on days when you talked, made up later if DSH was closed.',
          )}
        />
        {nightlyDiary && (
          <Setting label={t('几点写', 'Time of the nightly diary')}>
            <TextField type="time" value={nightlyTime} onSave={saveTime} whenDone />
          </Setting>
        )}
      </Section>
      {failures.length > 0 && (
        <Section title={t('最近的失败', 'Recent failures')}>
          <Log lines={failures.map(({ at, reason }) => [reason, formatTime(at)])} />
        </Section>
      )}
    </>
  )
}
