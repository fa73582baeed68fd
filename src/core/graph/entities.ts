import { holdsWords } from '../lore/keys.ts'
import type { Memory } from '../records/schema.ts'
import { fold } from '../search/text.ts'
import { top } from '../top.ts'

const RELATED_SHOWN = 12

export interface Tally {
  name: string
  count: number
}

const mostFirst = (a: Tally, b: Tally): number => b.count - a.count || (a.name < b.name ? -1 : 1)

/** All spellings of one name have one key. */
export const nameKey = (name: string): string => fold(name).trim()

/** Whether a memory lists the name or says it. A typed or imported one may list none. */
export const names = ({ entities, text }: Memory, name: string): boolean =>
  entities.some((entity) => nameKey(entity) === nameKey(name)) || holdsWords(fold(text), nameKey(name))

/** Each name goes by the spelling that came first. */
function tally(memories: Memory[], namesOf: (memory: Memory) => string[], keyOf = nameKey): Tally[] {
  const tallies = new Map<string, Tally>()
  for (const memory of memories) {
    for (const [key, name] of new Map(namesOf(memory).map((name) => [keyOf(name), name]))) {
      const known = tallies.get(key)
      if (key) tallies.set(key, { name: known?.name ?? name, count: (known?.count ?? 0) + 1 })
    }
  }
  return [...tallies.values()]
}

/** The people, places and things that memories name, the most mentioned first. */
export const entitiesOf = (memories: Memory[]): Tally[] => tally(memories, ({ entities }) => entities).sort(mostFirst)

/** Counts as each name's page does. That reads every memory, so it is for the few names that are shown. */
export function recount(tallies: Tally[], memories: Memory[]): Tally[] {
  const texts = memories.map(({ text, entities }) => fold([text, ...entities].join('\n')))
  return tallies
    .map(({ name }) => {
      const key = nameKey(name)
      return {
        name,
        count: memories.filter((memory, place) => texts[place]?.includes(key) && names(memory, name)).length,
      }
    })
    .sort(mostFirst)
}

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
  const naming = memories.filter((memory) => names(memory, name))
  const others = tally(naming, ({ entities }) => entities.filter((entity) => nameKey(entity) !== nameKey(name)))
  return {
    count: naming.length,
    since: naming.reduce<string | null>((first, { at }) => (first && first < at ? first : at), null),
    related: top(others, RELATED_SHOWN, mostFirst),
    projects: tally(naming, ({ project }) => [project], String).sort(mostFirst),
  }
}
