import { useEffect, useRef } from 'preact/hooks'
import { host, type Reply, read } from '../../../src/client/host.ts'
import { t, useLoad, usePulse } from '../../data/index.ts'
import { Banner, Button, Section, Setting, TextField } from '../../ui/index.ts'

type State = Reply<typeof host.meaning.$get>

/** A download changes nothing that the change feed tells of. */
const LOOK_EVERY = 500

const megabytes = (bytes: number): number => Math.round(bytes / 1e6)

function Progress({ stage, bytes, memories }: State): JSX.Element {
  const { done, total } = stage === 'downloading' ? bytes : memories
  const size = `${megabytes(done)} / ${megabytes(total)} MB`
  const words =
    stage === 'downloading'
      ? t(`正在下载：${size}`, `Downloading: ${size}`)
      : t(`正在读记忆：${done} / ${total} 条`, `Reading memories: ${done} of ${total}`)
  return (
    <Banner>
      {words}
      <progress aria-label={words} max={total} value={done} />
    </Banner>
  )
}

function startLabel({ done, total }: State['bytes']): string {
  const size = `${megabytes(total - done)} MB`
  if (done === total) return t('开启', 'Turn on')
  return done > 0
    ? t(`继续下载（还剩 ${size}）`, `Resume (${size} left)`)
    : t(`下载并开启（${size}）`, `Download (${size})`)
}

export function Meaning(): JSX.Element | null {
  const { data, reload } = useLoad(() => read(host.meaning.$get()), [], usePulse())
  // A click straight after typing may reach the host first, so it carries the text too.
  const typed = useRef<string>(undefined)
  const isWorking = data?.stage === 'downloading' || data?.stage === 'indexing'
  useEffect(() => {
    const timer = isWorking ? setInterval(reload, LOOK_EVERY) : undefined
    return () => clearInterval(timer)
  }, [isWorking])
  if (!data) return null
  const { stage, source, failure, bytes, files } = data
  const choose = (json: { isOn?: boolean; source?: string }): Promise<unknown> =>
    host.meaning.$put({ json }).finally(reload)
  function saveSource(text: string): Promise<unknown> {
    typed.current = text
    return choose({ source: text })
  }

  return (
    <Section title={t('按意思回忆', 'Recall by meaning')}>
      <Setting
        label={t('换个说法也想得起来', 'Recall what is said in other words')}
        tip={t(
          '用一个在这台电脑上运行的小模型比较意思。你的内容不会因此发给任何人。',
          'A small model compares meanings on this computer. It sends nothing of yours to anyone.',
        )}
        hint={
          stage === 'on'
            ? t('已开启。', 'It is on.')
            : t('开着时多占不到 300 MB 内存。', 'While on, it takes up to 300 MB of memory.')
        }
      >
        {stage === 'off' && bytes.done > 0 && (
          <Button onClick={() => host.meaning.$delete().finally(reload)}>{t('删除模型', 'Remove the model')}</Button>
        )}
        <Button onClick={() => choose(stage === 'off' ? { isOn: true, source: typed.current } : { isOn: false })}>
          {stage === 'off' ? startLabel(bytes) : stage === 'downloading' ? t('暂停', 'Pause') : t('关闭', 'Turn off')}
        </Button>
      </Setting>
      {isWorking && <Progress {...data} />}
      {failure && <Banner problem>{failure}</Banner>}
      {bytes.done < bytes.total && (
        <Setting
          label={t('从哪里取得', 'Get it from')}
          hint={
            <>
              {t(
                '连不上的话，填一个镜像站的网址，或存有这两个文件的文件夹：',
                "If that can't be reached, give a mirror's address, or a folder that holds these two files:",
              )}
              {files.map(({ name, address }) => (
                <>
                  {' '}
                  <a href={address} target="_blank" rel="noreferrer">
                    {name}
                  </a>
                </>
              ))}
            </>
          }
        >
          <TextField value={source} placeholder="https://huggingface.co" onSave={saveSource} whenDone />
        </Setting>
      )}
    </Section>
  )
}
