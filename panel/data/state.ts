import { batch, computed, signal } from '@preact/signals'
import { equal } from '../../src/core/equal.ts'
import type { Card, Draft } from '../../src/core/records.ts'
import { requestJson } from '../../src/core/request.ts'
import { resolveSettings, type Settings } from '../../src/core/settings.ts'
import type { StatusReply } from '../../src/host/contract.ts'
import { api, refresh, useData } from './api.ts'
import { usePulse } from './pulse.ts'
import { type Loaded, useLoad } from './use-load.ts'

const CARD_KEY = 'keepsake.card'

/** Trash included, oldest first. */
export const allCards = signal<Card[]>([])
export const cards = computed(() => allCards.value.filter((card) => !card.deleted))
export const settings = signal<Settings>(resolveSettings({}))
/** Undefined until the host has answered. */
export const status = signal<StatusReply | undefined>(undefined)
/** DSH's workspaces; empty on our own page. */
export const workspaces = signal<{ path: string; title: string }[]>([])

/** A browser that refuses storage throws on the very mention of it. */
export function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage)
  } catch {
    return undefined
  }
}

const chosenCard = signal(withStorage((storage) => storage.getItem(CARD_KEY)))
export const currentCard = computed(() => cards.value.find((card) => card.id === chosenCard.value) ?? cards.value[0])

export function chooseCard(id: string): void {
  chosenCard.value = id
  withStorage((storage) => storage.setItem(CARD_KEY, id))
}

/** Stores a new card with its parts, and makes it the current one. */
export async function addCard(drafts: [Draft<'card'> & { id: string }, ...Draft[]]): Promise<void> {
  await api.write.add(drafts)
  allCards.value = await api.read.cards()
  chooseCard(drafts[0].id)
}

/** With the host down, the last answer stands. */
export async function refreshStatus(): Promise<void> {
  const reply = await requestJson<StatusReply>('GET', 'status').catch(() => undefined)
  if (!reply) return
  await api.read.configure(reply.config)
  const isSameConfig = equal(reply.config, status.peek()?.config ?? {})
  if (!equal(reply, status.peek())) status.value = reply
  if (!isSameConfig) refresh()
}

/** Keeps the signals above current while the caller is on screen. */
export function useSharedState(): Loaded<true> {
  const loaded = useData(async () => {
    const [nextCards, nextSettings] = await Promise.all([api.read.cards(), api.read.settings()])
    batch(() => {
      if (!equal(nextCards, allCards.peek())) allCards.value = nextCards
      if (!equal(nextSettings, settings.peek())) settings.value = nextSettings
    })
    return true as const
  }, [])
  useLoad(async () => loaded.data && refreshStatus(), [loaded.data], usePulse())
  return loaded
}
