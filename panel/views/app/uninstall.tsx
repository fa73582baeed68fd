import { useState } from 'preact/hooks'
import { api, notice, plural, status, t } from '../../data/index.ts'
import { Banner, Button, Dialog, Hint } from '../../ui/index.ts'
import { download } from '../transfer/actions.ts'

const isOurs = (name: string): boolean => name.includes('/keepsake/')

/** Only what is ours: DSH and other plugins share this origin. */
async function leaveBrowser(): Promise<void> {
  await api.removeCopy()
  for (const registration of (await navigator.serviceWorker?.getRegistrations().catch(() => [])) ?? []) {
    if (isOurs(registration.scope)) await registration.unregister()
  }
  for (const name of await caches.keys()) if (isOurs(name)) await caches.delete(name)
  for (const key of Object.keys(localStorage)) if (key.startsWith('keepsake.')) localStorage.removeItem(key)
}

function WhatRemains(): JSX.Element {
  const { dir, vaultDir } = status.value ?? { dir: '$DSH_HOME/keepsake', vaultDir: '' }
  const profile = location.protocol.startsWith('http') ? 'web' : 'desktop'
  return (
    <>
      <p>
        {t(
          '这个浏览器已经清理干净。关掉 DSH，再运行这条命令卸载插件：',
          'This browser is clean. Quit DSH, then remove the plugin with:',
        )}
      </p>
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
    </>
  )
}

export function UninstallDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [isDone, setDone] = useState(false)
  const { waiting, link } = notice.value

  const footer = !isDone && (
    <>
      <Button icon="download" disabled={link !== 'online'} onClick={() => download({})}>
        {t('先导出全部', 'Export everything first')}
      </Button>
      <Button look="danger" onClick={() => leaveBrowser().then(() => setDone(true))}>
        {t('清理这个浏览器', 'Clean this browser')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('准备卸载', 'Prepare to uninstall')} onClose={onClose} footer={footer}>
      {isDone ? (
        <WhatRemains />
      ) : (
        <>
          <p>
            {t(
              '会删除这个浏览器里的副本、缓存和离线应用。DSH 数据文件夹里的那一份不会动。',
              "This removes this browser's copy, its caches and the offline app. The copy in DSH's data folder stays.",
            )}
          </p>
          {(waiting > 0 || link === 'foreign') && (
            <Banner problem>
              {link === 'foreign'
                ? t(
                    '这个浏览器里有 DSH 那边没有的内容，清理后就找不回来了。',
                    'This browser holds things that DSH does not; they would be lost.',
                  )
                : t(
                    `还有 ${waiting} 处修改没同步到 DSH，清理后就找不回来了。`,
                    `${plural(waiting, 'edit')} not yet delivered to DSH would be lost.`,
                  )}
            </Banner>
          )}
        </>
      )}
    </Dialog>
  )
}
