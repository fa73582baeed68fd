import type { JSX } from 'preact'
import { useState } from 'preact/hooks'
import { requestJson } from '../../../src/core/request.ts'
import type { HealthReply } from '../../../src/host/contract.ts'
import { api } from '../../data/api.ts'
import { t } from '../../data/language.ts'
import { refreshStatus } from '../../data/state.ts'
import { Button } from '../../ui/button.tsx'
import { Icon } from '../../ui/icon.tsx'
import { Hint, Section, Setting } from '../../ui/layout.tsx'
import { attempt } from '../../ui/toast.tsx'
import styles from './learning.module.css'

export function Health(): JSX.Element {
  const [findings, setFindings] = useState<HealthReply>([])
  const [isBusy, setBusy] = useState(false)
  const ask = (method: string, path: string) => async (): Promise<void> => {
    setBusy(true)
    await attempt(async () => {
      // This browser may hold a picture that the host lacks.
      await api.sync()
      setFindings(await requestJson(method, path))
      await refreshStatus()
    })
    setBusy(false)
  }
  const start = (
    <Button look="primary" icon="shield" disabled={isBusy} onClick={ask('GET', 'health')}>
      {isBusy ? t('正在检查…', 'Checking…') : t('开始检查', 'Run the check')}
    </Button>
  )
  return (
    <Section title={t('体检', 'Health check')} actions={start}>
      <Hint>
        {t(
          '检查数据库、图片、关联、积压、Markdown 文件夹和 DSH 的功能。你点了修复才会改动记录。',
          "Checks the store, pictures, links, the backlog, the vault and DSH's features. No record changes until you choose a repair.",
        )}
      </Hint>
      {findings.map(({ check, title, ok, detail, repair }) => (
        <Setting key={check} label={title} hint={detail}>
          {repair && (
            <Button disabled={isBusy} onClick={ask('POST', `health/${check}`)}>
              {repair}
            </Button>
          )}
          <span
            class={styles.verdict}
            data-ok={ok}
            role="img"
            aria-label={ok ? t('正常', 'Fine') : t('有问题', 'Needs attention')}
          >
            <Icon name={ok ? 'check' : 'warning'} size={18} />
          </span>
        </Setting>
      ))}
    </Section>
  )
}
