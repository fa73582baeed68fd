import { LIMITS } from '../limits.ts'
import type { Change } from '../records/edit.ts'
import type { Memory } from '../records/schema.ts'
import { restoring } from './forgetting.ts'
import type { Shelf } from './shelf.ts'
import { isFor, type State } from './state.ts'

export type Outcome = 'new' | 'known' | 'refused'

/**
 * What becomes of a memory that the card already has in some state, the first of these counting. It is `asked` for in
 * the panel and by the tool, and `found` by reflection and in an import. A superseded fact that is true again is a new
 * memory, so that the history keeps its order.
 */
const OUTCOMES: Record<State, Record<'asked' | 'found', Outcome>> = {
  current: { asked: 'known', found: 'known' },
  faded: { asked: 'known', found: 'known' },
  unsure: { asked: 'known', found: 'known' },
  superseded: { asked: 'new', found: 'known' },
  forgotten: { asked: 'known', found: 'refused' },
  silenced: { asked: 'known', found: 'refused' },
  withdrawn: { asked: 'known', found: 'new' },
  elsewhere: { asked: 'new', found: 'new' },
  aside: { asked: 'new', found: 'new' },
  'story-trashed': { asked: 'new', found: 'new' },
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

interface Remembering {
  outcome: Outcome
  /** The id that the memory then has. */
  id: string
  /** The card holds it for true now, and didn't before. */
  isNews: boolean
  changes: Change[]
}

/** The writes that have a card hold this memory once. */
export function remember(memory: Memory, shelf: Shelf, { how, now, alike = [] }: Occasion): Remembering {
  const nothing = { id: memory.id, isNews: false, changes: [] }
  if (how === 'found' && shelf.stateOf(memory) === 'silenced') return { ...nothing, outcome: 'refused' }
  const copies = [...shelf.copiesOf(memory), ...alike.filter((held) => shelf.holdsFor(held, memory))]
  const { outcome, copy } = meet(copies, (held) => shelf.stateOf(held), how)
  if (copy && outcome === 'refused') return { ...nothing, outcome, id: copy.id }
  const supersedes = memory.supersedes.filter((id) => id !== copy?.id)
  const isTrueAgain = copy && shelf.stateOf(copy) === 'superseded' && supersedes.length > 0
  // What happened in a role-play doesn't answer for the real thing, nor confirm it.
  const isOtherWorld = copy && copy.story !== memory.story && (copy.story || copy.unsure)
  if (!copy || outcome === 'new' || isTrueAgain || isOtherWorld)
    return { outcome: 'new', id: memory.id, isNews: !memory.unsure, changes: [{ add: memory }] }
  if (memory.unsure) return { ...nothing, outcome, id: copy.id }
  const patch = {
    sources: joined(copy.sources, memory.sources),
    supersedes: joined(copy.supersedes, shelf.lineOf(memory) === shelf.lineOf(copy) ? supersedes : []),
    pinned: copy.pinned || memory.pinned,
    ...(copy.unsure && { unsure: false }),
    // The same words with a date are that memory, now with its date.
    ...(memory.due &&
      !(copy.due && memory.at < copy.at) && { due: memory.due, time: memory.time, repeats: memory.repeats }),
  }
  return {
    outcome,
    id: copy.id,
    isNews: how === 'asked' ? !isFor('believed', shelf.stateOf(copy)) : Boolean(copy.unsure),
    changes: [...(how === 'asked' ? restoring(copy, shelf, now) : []), { id: copy.id, patch }],
  }
}
