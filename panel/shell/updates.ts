import { Workbox } from 'workbox-window'
import { HOUR } from '../../src/core/time.ts'
import { t } from '../data/index.ts'
import { confirm } from '../ui/index.ts'

/** Registers the service worker, and asks before a new version takes over. */
export async function keepPageAvailable(): Promise<void> {
  if (!('serviceWorker' in navigator) || !location.protocol.startsWith('http')) return
  const workbox = new Workbox('/keepsake/service-worker.js')
  workbox.addEventListener('waiting', async () => {
    const agreed = await confirm({
      title: t('念念有新版本了', 'A new Keepsake is ready'),
      body: t('刷新后就会用上。你写下的内容都已保存。', 'Reload to start using it. What you wrote is saved.'),
      action: t('刷新', 'Reload'),
    })
    if (!agreed) return
    workbox.addEventListener('controlling', () => location.reload())
    // Another tab may have let it in while we were asking.
    if ((await navigator.serviceWorker.getRegistration())?.waiting) workbox.messageSkipWaiting()
    else location.reload()
  })
  await workbox.register()
  // An installed app can stay open for days without a navigation to prompt this.
  setInterval(() => workbox.update().catch(() => {}), HOUR)
}
