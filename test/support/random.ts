import { hash32 } from '../../src/core/ids.ts'

/** The same seed always gives the same choices, so a failing run can be played again. */
export function seeded(seed) {
  let draws = 0
  const below = (limit) => hash32(`${seed}:${draws++}`) % limit
  return { below, pick: (items) => items[below(items.length)] }
}
