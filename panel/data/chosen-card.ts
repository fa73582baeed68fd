import { signal } from '@preact/signals'
import type { Viewpoint } from '../../src/core/memory/lines.ts'

const KEY = 'keepsake.card'

/** A browser that refuses storage throws on the very mention of it. */
export function withStorage<Result>(
  use: (storage: Storage) => Result,
  name: 'localStorage' | 'sessionStorage' = 'localStorage',
): Result | undefined {
  try {
    return use(window[name])
  } catch {
    return undefined
  }
}

/** The id of the card that the panel shows: the one last picked there, or last talked to. */
export const chosenCard = signal(withStorage((storage) => storage.getItem(KEY)))

export function chooseCard(id: string): void {
  chosenCard.value = id
  withStorage((storage) => storage.setItem(KEY, id))
}

/** Where the conversation on screen stands, so that Home and the star map show what it could recall. */
export const openConversation = signal<{ card: string; viewpoint: Viewpoint }>()
