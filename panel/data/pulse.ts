import { effect, type ReadonlySignal, signal } from '@preact/signals'
import { host, type Reply, read } from '../../src/client/host.ts'
import { onRelease } from './release.ts'

const FEED = 'keepsake-changes'
/** The shortest times between requests, and between beats, so that a busy host causes no storm. */
const REST = { asking: 200, failing: 2000, beating: 1000 }

/** The latest from the change feed; empty while the host doesn't answer. */
export const news = signal<Partial<Reply<typeof host.changes.$get>>>()
export const isShown = signal(!document.hidden)

const pulse = signal(0)
const isStale = signal(false)
const isResting = signal(false)
let isFollowing = false

/** Has whatever follows the host ask it again, as soon as the tab is shown. */
function beat(): void {
  isStale.value = true
}

async function askForAll(tabs: BroadcastChannel, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const { head = -1, mark = '' } = news.peek() ?? {}
    const asked = host.changes.$get({ query: { head: `${head}`, mark } }, { init: { signal } })
    const reply = await read(asked).catch(() => undefined)
    if (signal.aborted) return
    tabs.postMessage(reply ?? {})
    hear(reply ?? {})
    await new Promise((resolve) => setTimeout(resolve, reply ? REST.asking : REST.failing))
  }
}

function hear(next: typeof news.value): void {
  if (next?.mark !== news.peek()?.mark) beat()
  news.value = next
}

/** Browsers allow six connections to a host, so one tab holds the long poll and tells the others. */
export function followHost(): void {
  if (isFollowing) return
  isFollowing = true
  const stopping = new AbortController()
  const { signal } = stopping
  const tabs = new BroadcastChannel(FEED)
  tabs.onmessage = ({ data }) => hear(data)
  // The toggle also works over plain HTTP, where there are no locks.
  if (isSecureContext) navigator.locks.request(FEED, () => askForAll(tabs, signal))
  else askForAll(tabs, signal)
  document.addEventListener('visibilitychange', () => (isShown.value = !document.hidden), { signal })
  // Files may have been edited in another program.
  addEventListener('focus', beat, { signal })
  const stopBeating = effect(() => {
    if (!isStale.value || !isShown.value || isResting.value) return
    isStale.value = false
    isResting.value = true
    pulse.value = pulse.peek() + 1
    setTimeout(() => (isResting.value = false), REST.beating)
  })
  onRelease(() => {
    stopping.abort()
    stopBeating()
    tabs.close()
    isFollowing = false
  })
}

/** For `useLoad` on what only the host knows. It changes when anything there has. */
export function usePulse(): ReadonlySignal<number> {
  followHost()
  return pulse
}
