import { LIMITS } from '../limits.ts'
import type { Change } from '../records/edit.ts'
import type { Memory } from '../records/schema.ts'
import { restoring } from './forgetting.ts'
import type { Shelf } from './shelf.ts'
import type { State } from './state.ts'

export type Outcome = 'new' | 'known' | 'refused'

/**
 * What becomes of a memory that the card already has in some state, the first of these counting. It is `asked` for in
 * the panel and by the tool, and `found` by reflection and in an import. A superseded fact that is true again is a new
 * memory, so that the history keeps its order.
 */
const OUTCOMES: Record<State, Record<'asked' | 'found', Outcome>> = {
  current: { asked: 'known', found: 'known' },
  faded: { asked: 'known', found: 'known' },
  superseded: { asked: 'new', found: 'known' },
  silenced: { asked: 'known', found: 'refused' },
  forgotten: { asked: 'known', found: 'refused' },
  withdrawn: { asked: 'known', found: 'new' },
}
const PRECEDENCE = Object.keys(OUTCOMES)

/** Which of the copies that a card holds answers for a record, and what that means for it. */
export function meet<Copy>(
  copies: Copy[],
  stateOf: (copy: Copy) => State,
  how: 'asked' | 'found',
): { outcome: Outcome; copy?: Copy } {
  const [copy] = copies.toSorted((a, b) => PRECEDENCE.indexOf(stateOf(a)) - PRECEDENCE.indexOf(stateOf(b)))
  return copy ? { outcome: OUTCOMES[stateOf(copy)][how], copy } : { outcome: 'new' }
}

export const joined = (held: string[], more: string[]): string[] =>
  [...new Set([...held, ...more])].slice(0, LIMITS.list)

interface Occasion {
  how: 'asked' | 'found'
  now: number
  /** Memories that the caller knows to say the same in other words. */
  alike?: Memory[]
}

/** The writes that have a card hold this memory once, and the id that it then has. */
export function remember(
  memory: Memory,
  shelf: Shelf,
  { how, now, alike = [] }: Occasion,
): { outcome: Outcome; id: string; changes: Change[] } {
  if (how === 'found' && shelf.stateOf(memory) === 'silenced') return { outcome: 'refused', id: memory.id, changes: [] }
  const { outcome, copy } = meet([...shelf.copiesOf(memory), ...alike], (held) => shelf.stateOf(held), how)
  if (copy && outcome === 'refused') return { outcome, id: copy.id, changes: [] }
  const supersedes = memory.supersedes.filter((id) => id !== copy?.id)
  const isTrueAgain = copy && shelf.stateOf(copy) === 'superseded' && supersedes.length > 0
  // What happened in a role-play doesn't answer for the real thing.
  if (!copy || outcome === 'new' || isTrueAgain || (copy.story && !memory.story))
    return { outcome: 'new', id: memory.id, changes: [{ add: memory }] }
  const patch = {
    sources: joined(copy.sources, memory.sources),
    supersedes: joined(copy.supersedes, memory.story && !copy.story ? [] : supersedes),
    pinned: copy.pinned || memory.pinned,
  }
  return {
    outcome,
    id: copy.id,
    changes: [...(how === 'asked' ? restoring(copy, shelf, now) : []), { id: copy.id, patch }],
  }
}
