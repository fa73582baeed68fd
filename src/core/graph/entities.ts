import type { Memory } from '../records/schema.ts'
import { top } from '../top.ts'

const RELATED_SHOWN = 12

export interface Tally {
  name: string
  count: number
}

const mostFirst = (a: Tally, b: Tally): number => b.count - a.count || (a.name < b.name ? -1 : 1)

function tally(memories: Memory[], namesOf: (memory: Memory) => string[]): Tally[] {
  const counts = new Map<string, number>()
  for (const memory of memories) {
    for (const name of new Set(namesOf(memory))) if (name) counts.set(name, (counts.get(name) ?? 0) + 1)
  }
  return Array.from(counts, ([name, count]) => ({ name, count }))
}

/** The people, places and things that memories name, the most mentioned first. */
export const entitiesOf = (memories: Memory[]): Tally[] => tally(memories, ({ entities }) => entities).sort(mostFirst)

export interface EntityPage {
  count: number
  /** When it first came up; null if no memory names it. */
  since: string | null
  /** Those most often named with it. */
  related: Tally[]
  /** The workspaces where it came up. */
  projects: Tally[]
}

export function entityPage(memories: Memory[], name: string): EntityPage {
  const naming = memories.filter(({ entities }) => entities.includes(name))
  const others = tally(naming, ({ entities }) => entities.filter((entity) => entity !== name))
  return {
    count: naming.length,
    since: naming.reduce<string | null>((first, { at }) => (first && first < at ? first : at), null),
    related: top(others, RELATED_SHOWN, mostFirst),
    projects: tally(naming, ({ project }) => [project]).sort(mostFirst),
  }
}
