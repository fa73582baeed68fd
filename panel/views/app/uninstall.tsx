import { api, notice, plural, setCleaned, t } from '../../data/index.ts'
import { Banner, Button, Dialog, Hint } from '../../ui/index.ts'
import { download } from '../transfer/actions.ts'
import { howToClear } from './closing.tsx'

const isOurs = (name: string): boolean => name.includes('/keepsake/')

/** Only what is ours: DSH and other plugins share this origin. */
async function leaveBrowser(): Promise<void> {
  await api.removeCopy()
  for (const registration of (await navigator.serviceWorker?.getRegistrations().catch(() => [])) ?? []) {
    if (isOurs(registration.scope)) await registration.unregister()
  }
  for (const name of await caches.keys()) if (isOurs(name)) await caches.delete(name)
  for (const storage of [localStorage, sessionStorage])
    for (const key of Object.keys(storage)) if (key.startsWith('keepsake.')) storage.removeItem(key)
  setCleaned(notice.value.leavesTraces ? 'with-traces' : 'wholly')
}

export function UninstallDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { waiting, link, leavesTraces } = notice.value

  const footer = (
    <>
      <Button icon="download" disabled={link !== 'online'} onClick={() => download({})}>
        {t('先导出全部', 'Export everything first')}
      </Button>
      <Button look="danger" onClick={() => leaveBrowser().then(onClose)}>
        {t('清理这个浏览器', 'Clean this browser')}
      </Button>
    </>
  )
  return (
    <Dialog title={t('准备卸载', 'Prepare to uninstall')} onClose={onClose} footer={footer}>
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
      {leavesTraces && <Hint>{howToClear()}</Hint>}
    </Dialog>
  )
}
