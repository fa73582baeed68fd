import type { ComponentChildren } from 'preact'
import { host, read } from '../../../src/client/host.ts'
import { cleaned, setCleaned, status, t, useLoad } from '../../data/index.ts'
import { Button, Hint } from '../../ui/index.ts'
import styles from './closing.module.css'

export const howToClear = (): string =>
  t(
    '这个浏览器的文件里可能还留着旧文字：等修改都同步到 DSH 后，点地址栏左边的图标，清除这个网站的数据。',
    "Old text may stay in this browser's files: once your edits have reached DSH, click the icon left of the address and clear this site's data.",
  )

/** Stands in for the panel once this browser has been cleaned. */
export function Closing({ place, header }: { place: string; header: ComponentChildren }): JSX.Element {
  const { data } = useLoad(() => read(host.status.$get()), [])
  const { dir, vaultDir } = data ?? status.value ?? { dir: '$DSH_HOME/keepsake', vaultDir: '' }
  const profile = location.protocol.startsWith('http') ? 'web' : 'desktop'
  return (
    <div class={`keepsake ${styles.closing}`} data-keepsake={place}>
      <header>
        <h2>{t('这个浏览器里的副本已经删除', "This browser's copy is deleted")}</h2>
        {header}
      </header>
      {cleaned.value === 'with-traces' && <p>{howToClear()}</p>}
      <p>{t('关掉 DSH，再运行这条命令卸载插件：', 'Quit DSH, then remove the plugin with:')}</p>
      <code>dsh plugin --profile {profile} remove dsh-keepsake</code>
      <p>
        {t(
          '这些文件夹会留下，不再需要时请自己删除：',
          'These folders remain; delete them yourself if you no longer want them:',
        )}
      </p>
      <code>{dir}</code>
      {vaultDir && !vaultDir.startsWith(dir) && <code>{vaultDir}</code>}
      <Hint>
        {t(
          'DSH 自己的对话记录、你导出的文件和其他浏览器里的副本不受影响。',
          "DSH's own logs, your exports and the copies in other browsers are not touched.",
        )}
      </Hint>
      <Button onClick={() => setCleaned(undefined)}>
        {t('继续使用，把内容复制回来', 'Keep using Keepsake, and copy it all back')}
      </Button>
    </div>
  )
}
