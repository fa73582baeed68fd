import { signal } from '@preact/signals'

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
