import { batch, computed, signal } from '@preact/signals'
import type { Reply } from '../../src/client/host.ts'
import { host, read } from '../../src/client/host.ts'
import { equal } from '../../src/core/equal.ts'
import { isTrashed } from '../../src/core/memory/state.ts'
import type { Card, Draft } from '../../src/core/records/schema.ts'
import { resolveSettings, type Settings } from '../../src/core/records/settings.ts'
import { api, refresh, useData } from './api.ts'
import { chooseCard, chosenCard } from './chosen-card.ts'
import { usePulse } from './pulse.ts'
import { type Loaded, useLoad } from './use-load.ts'

/** Trash included. */
export const allCards = signal<Card[]>([])
export const cards = computed(() => allCards.value.filter((card) => !isTrashed(card)))
export const settings = signal<Settings>(resolveSettings({}))
/** Undefined until the host has answered. */
export const status = signal<Reply<typeof host.status.$get>>()
/** DSH's workspaces; empty on our own page. */
export const workspaces = signal<{ path: string; title: string }[]>([])

export const currentCard = computed(() => cards.value.find((card) => card.id === chosenCard.value) ?? cards.value[0])

/** Stores a new card with its parts, and makes it the current one. */
export async function addCard(drafts: [Draft<'card'> & { id: string }, ...Draft[]]): Promise<void> {
  await api.write.add(drafts)
  allCards.value = await api.read.cards()
  chooseCard(drafts[0].id)
}

/** With the host down, the last answer stands. */
export async function refreshStatus(): Promise<void> {
  const reply = await read(host.status.$get()).catch(() => undefined)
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
