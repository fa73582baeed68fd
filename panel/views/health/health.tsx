import { useState } from 'preact/hooks'
import { host, type Reply, read } from '../../../src/client/host.ts'
import { refreshStatus, synced, t } from '../../data/index.ts'
import { Button, Hint, Icon, Section, Setting } from '../../ui/index.ts'

type Findings = Reply<typeof host.health.$get>

export function Health(): JSX.Element {
  const [findings, setFindings] = useState<Findings>([])
  async function show(ask: () => Promise<Findings>): Promise<void> {
    // This browser may hold a picture that the host lacks.
    setFindings(await synced(ask))
    await refreshStatus()
  }
  const examine = (): unknown => show(() => read(host.health.$get()))
  const mend = (name: string): unknown => show(() => read(host.health[':name'].$post({ param: { name } })))
  const start = (
    <Button look="primary" icon="shield" busy={t('正在检查…', 'Checking…')} onClick={examine}>
      {t('开始检查', 'Run the check')}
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
            <Button busy={repair} onClick={() => mend(check)}>
              {repair}
            </Button>
          )}
          <span
            style={{ display: 'flex', color: ok ? 'var(--ks-accent)' : 'var(--ks-danger)' }}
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
