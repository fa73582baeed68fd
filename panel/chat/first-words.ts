// The page's part in speaking first: it says when the user is here, and shows the notifications.
import { host, read } from '../../src/client/host.ts'
import { news } from '../data/pulse.ts'
import { onRelease } from '../data/release.ts'

const REPORT_EVERY = 60_000

/** Browsers ask only during a click. Over plain HTTP and on some phones there are no notifications. */
export const askToNotify = (): unknown => globalThis.Notification?.requestPermission()

async function notify(): Promise<void> {
  if (globalThis.Notification?.permission !== 'granted') return
  for (const { conversation, title, text } of await read(host.notices.$post())) {
    const notification = new Notification(title, { body: text, tag: conversation })
    notification.onclick = () => focus()
  }
}

let isFollowing = false

export function followFirstWords(): void {
  if (isFollowing) return
  isFollowing = true
  const stopping = new AbortController()
  let reportedAt = 0
  function arrive(): void {
    if (document.hidden || Math.abs(Date.now() - reportedAt) < REPORT_EVERY) return
    reportedAt = Date.now()
    host.arrival.$post().catch(() => {})
  }
  arrive()
  // A tab that was left in front hears only of the hand that comes back.
  for (const event of ['focus', 'visibilitychange', 'pointermove', 'keydown'])
    addEventListener(event, arrive, { signal: stopping.signal, passive: true })
  const stopNotifying = news.subscribe(() => notify().catch(() => {}))
  onRelease(() => {
    stopping.abort()
    stopNotifying()
    isFollowing = false
  })
}
