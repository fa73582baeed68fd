import { computed, signal } from '@preact/signals'
import { proxy, type Remote, wrap } from 'comlink'
import { Refusal } from '../../src/core/refusal.ts'
import { MINUTE } from '../../src/core/time.ts'
import type { Api, Notice } from '../../worker/contract.ts'
import { withStorage } from './chosen-card.ts'
import { language } from './language.ts'
import { followHost, isShown, news } from './pulse.ts'
import { onRelease } from './release.ts'
import { type Loaded, useLoad } from './use-load.ts'

type Part = 'read' | 'write' | 'insights' | 'lines'
type RemoteApi = Remote<Omit<Api, Part>> & { [Name in Part]: Remote<Api[Name]> }

/** The worker. It is ready inside any view, and wherever `connect` has resolved. */
export let api: RemoteApi

export const notice = signal<Notice>({ link: 'connecting', waiting: 0, incoming: 0, refused: [], revision: 0 })

const nudges = signal(0)
let shownRevision = 0
/** Changes whenever what is on screen may be stale, which in a hidden tab is nothing. */
const revision = computed(() => {
  if (isShown.value) shownRevision = notice.value.revision + nudges.value
  return shownRevision
})

/** Has every `useData` ask again. */
export function refresh(): void {
  nudges.value++
}

const CLEANED = 'keepsake.cleaned'
type Cleaned = 'wholly' | 'with-traces' | undefined
const readCleaned = (): Cleaned => withStorage((storage) => storage[CLEANED])
/** Set from when this browser is cleaned until the user asks for the panel again. Meanwhile no tab runs the worker. */
export const cleaned = signal(readCleaned())
addEventListener('storage', () => (cleaned.value = readCleaned()))

export function setCleaned(how: Cleaned): void {
  withStorage((storage) => (how ? storage.setItem(CLEANED, how) : storage.removeItem(CLEANED)))
  cleaned.value = how
}

let connection: Promise<void> | undefined

function start(): Promise<void> {
  const worker = new Worker(new URL('../../worker/index.ts', import.meta.url), { type: 'module' })
  api = wrap(worker) as unknown as RemoteApi
  const unfollow = language.subscribe((value) => void Reflect.set(api, 'language', value))
  // Memories fade with no record changing.
  const clock = setInterval(refresh, MINUTE)
  const unwatch = cleaned.subscribe((how) => how && stop())
  function stop(): void {
    worker.terminate()
    unwatch()
    unfollow()
    clearInterval(clock)
    connection = undefined
  }
  onRelease(stop)
  const started = new Promise<void>((resolve, reject) => {
    worker.onerror = () =>
      reject(new Refusal('offline', '面板没能加载，请刷新页面。', "The panel didn't load; please reload the page."))
    const listener = proxy((next: Notice) => {
      notice.value = next
      // Read by embed.ts when DSH's page loads.
      withStorage((storage) => storage.setItem('keepsake.waiting', `${next.waiting > next.refused.length}`))
    })
    api.start(language.peek(), listener).then(resolve, reject)
  })
  followHost()
  started.then(() => onRelease(news.subscribe((latest) => latest && api.follow(latest.head))), stop)
  return started
}

/** Starts the worker on first use. After a failure, the next call tries again. */
export function connect(): Promise<void> {
  if (cleaned.peek()) {
    return Promise.reject(
      new Refusal(
        'unavailable',
        '这个浏览器已经清理过，请先打开念念的面板。',
        "This browser was cleaned; open Keepsake's panel first.",
      ),
    )
  }
  connection ??= start()
  return connection
}

/** Asks now, when `deps` change, and again whenever records change. Serves host routes as well as the worker. */
export function useData<Data>(load: () => Promise<Data>, deps: unknown[]): Loaded<Data> {
  return useLoad(() => connect().then(load), deps, revision)
}
