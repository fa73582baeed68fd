import { useRef } from 'preact/hooks'
import { api, notice, plural, settings, status, t } from '../data/index.ts'
import { Banner, Button, confirm } from '../ui/index.ts'
import { PeerOffer } from '../views/transfer/buttons.tsx'
import { openRecord } from './navigation.ts'

function Foreign(): JSX.Element {
  async function discard(): Promise<void> {
    const isSure = await confirm({
      title: t('丢掉这个浏览器里的那份？', "Discard this browser's copy?"),
      body: t(
        '只存在于这个浏览器里的内容会永远消失，之后以 DSH 的数据文件夹为准。',
        "Whatever exists only in this browser will be gone for good, and DSH's data folder will stand.",
      ),
      action: t('丢掉', 'Discard'),
      danger: true,
    })
    if (isSure) await api.settleForeign('discard')
  }
  const actions = (
    <>
      <Button look="primary" onClick={() => api.settleForeign('merge')}>
        {t('合并进去', 'Merge it in')}
      </Button>
      <Button onClick={discard}>{t('丢掉这份', 'Discard it')}</Button>
    </>
  )
  return (
    <Banner problem actions={actions}>
      {t(
        'DSH 的数据文件夹被还原、删除或换掉了，同步已暂停。这个浏览器里还留着一份，要怎么处理？',
        "DSH's data folder was restored, deleted or swapped, so syncing has paused. This browser still has its own copy.",
      )}
    </Banner>
  )
}

function Progress({ incoming }: { incoming: number }): JSX.Element {
  const most = useRef(0)
  most.current = Math.max(most.current, incoming)
  const words = t(`正在同步，还剩 ${incoming} 条`, `Syncing: ${plural(incoming, 'record')} to go`)
  return (
    <Banner>
      {words}
      <progress aria-label={words} max={most.current} value={most.current - incoming} />
    </Banner>
  )
}

function LinkBanner(): JSX.Element | null {
  const { link, waiting, incoming, failure: why } = notice.value
  const failure = why ? t(why.zh, why.en) : ''
  const kept = t(
    `${waiting} 处修改已存在这个浏览器里，连上后会自动同步。`,
    `${plural(waiting, 'edit')} saved in this browser will sync once it is back.`,
  )
  switch (link) {
    case 'foreign':
      return <Foreign />
    case 'outdated':
      return (
        <Banner problem actions={<Button onClick={() => location.reload()}>{t('刷新', 'Reload')}</Button>}>
          {t('这个标签页已经过时，刷新后才能继续修改。', 'This tab is out of date; reload it to go on editing.')}
        </Banner>
      )
    case 'failed':
      return status.value?.problems.includes(failure) ? null : (
        <Banner problem>{t(`同步没有成功：${failure}`, `Syncing failed: ${failure}`)}</Banner>
      )
    case 'offline':
      return (
        <Banner>
          {t('连不上 DSH。', "DSH can't be reached. ")}
          {waiting > 0 ? kept : t('你仍然可以查看和修改。', 'You can still read and edit.')}
        </Banner>
      )
    default:
      return incoming > 0 ? <Progress incoming={incoming} /> : null
  }
}

export function Banners(): JSX.Element {
  const turnOn = (): unknown => api.write.changeSettings({ enabled: true })
  return (
    <>
      {status.value?.problems.map((problem) => (
        <Banner key={problem} problem>
          {problem}
        </Banner>
      ))}
      <LinkBanner />
      {notice.value.refused.map(({ id, name, reason }) => (
        <Banner key={id} problem actions={<Button onClick={() => openRecord(id)}>{t('打开', 'Open')}</Button>}>
          {t(
            `“${name}”只存在这个浏览器里，DSH 没有收下它（${reason?.zh}）。其余内容照常同步。`,
            `"${name}" is only in this browser, since DSH refused it (${reason?.en}). Everything else syncs as usual.`,
          )}
        </Banner>
      ))}
      <PeerOffer />
      {!settings.value.enabled && (
        <Banner actions={<Button onClick={turnOn}>{t('打开', 'Turn on')}</Button>}>
          {t('总开关关着：所有对话都不会用到人物卡和记忆。', 'The master switch is off: no conversation uses a card.')}
        </Banner>
      )}
    </>
  )
}
