import { useState } from 'preact/hooks'
import { host, read } from '../../../src/client/host.ts'
import { api, reasonFor, settings, status, synced, t } from '../../data/index.ts'
import { Button, Section, Setting, TextField } from '../../ui/index.ts'

async function checkForUpdates(): Promise<string> {
  const { latest, newer } = await synced(() => read(host['update-check'].$post()))
  if (latest === null)
    return t('还没有填写仓库地址，没法检查。', 'No repository is named, so there is nowhere to look.')
  return newer ? t(`有新版本 ${latest}。`, `Version ${latest} is out.`) : t('已经是最新版本。', 'You are up to date.')
}

export function About(): JSX.Element {
  const [answer, setAnswer] = useState('')
  async function check(): Promise<void> {
    setAnswer(t('正在检查…', 'Checking…'))
    setAnswer(await checkForUpdates().catch(reasonFor))
  }
  const { version = '', dir } = status.value ?? {}

  return (
    <Section title={t('关于', 'About')}>
      <Setting
        label={t(`念念 ${version}`, `Keepsake ${version}`)}
        tip={t(
          '只在你点击时读一次仓库里的版本号，不发送别的，也不会自动安装。',
          "Only when you click, it reads the repository's version number. Nothing else is sent, and nothing is installed.",
        )}
        hint={<span role="status">{answer}</span>}
      >
        <Button onClick={check}>{t('检查更新', 'Check for updates')}</Button>
      </Setting>
      <Setting
        label={t('代码仓库', 'Repository')}
        tip={t('到哪里检查更新。留空就用插件自带的地址。', "Where to check for updates. Empty means the plugin's own.")}
      >
        <TextField
          value={settings.value.repository}
          placeholder="https://github.com/…"
          onSave={(text) => api.write.changeSettings({ repository: text.trim() })}
          whenDone
        />
      </Setting>
      {dir && <Setting label={t('数据文件夹', 'Data folder')} hint={dir} />}
    </Section>
  )
}
