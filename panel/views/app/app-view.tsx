import { t } from '../../data/index.ts'
import type { ViewProps } from '../../shell/navigation.ts'
import { Button, Setting, showLayer } from '../../ui/index.ts'
import { UninstallDialog } from './uninstall.tsx'

export default function AppView({ place }: Partial<ViewProps>): JSX.Element {
  return (
    <>
      {location.protocol.startsWith('http') && (
        <Setting
          label={t('独立页面', 'A page of its own')}
          hint={t(
            '打开过一次之后，DSH 没开也能看、能搜、能改。还可以从浏览器地址栏把它安装成应用。',
            "Once opened, it reads, searches and edits even while DSH is stopped. You can install it as an app from the browser's address bar.",
          )}
        >
          {place !== 'page' && (
            <Button icon="expand" onClick={() => open('/keepsake/', '_blank', 'noopener')}>
              {t('打开', 'Open')}
            </Button>
          )}
        </Setting>
      )}
      <Setting
        label={t('不再使用念念', 'Leaving Keepsake')}
        hint={t(
          '导出你的数据，清理这个浏览器，并告诉你还剩下什么。',
          'Export your data, clean this browser, and see what remains.',
        )}
      >
        <Button onClick={() => showLayer((close) => <UninstallDialog onClose={close} />)}>
          {t('准备卸载', 'Prepare to uninstall')}
        </Button>
      </Setting>
    </>
  )
}
