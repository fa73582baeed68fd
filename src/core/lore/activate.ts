import { hash32 } from '../ids.ts'
import { expandMacros, type MacroValues } from '../prompt/macros.ts'
import { countTokens } from '../prompt/tokens.ts'
import type { Rec } from '../records/schema.ts'
import { groupWeight, overridesGroup, wakesOthers } from './as-imported.ts'
import { type Entry, entriesOf, inOrder } from './entries.ts'
import { type Guard, KeyFinder } from './finder.ts'
import type { Key } from './keys.ts'

export interface LoreTurn {
  /** The latest messages, oldest first and the user's new one last. */
  messages: string[]
  /** Of the whole conversation. */
  messageCount: number
  /** In tokens. */
  budget: number
  /** Whether imported lore wakes other lore, where the entry doesn't say. */
  chains: boolean
  alreadySent: (id: string) => boolean
  macros: MacroValues
  guard: Guard
}

export interface FiredLore {
  record: Rec<'library'>
  /** Those that fired. */
  keys: string[]
}

export interface Triggered {
  /** In order, with macros expanded and decorators removed. */
  sent: (FiredLore & { text: string })[]
  /** The most wanted first. */
  overBudget: FiredLore[]
  /** Entries that stayed silent, each with the patterns that did not finish. */
  tooSlow: FiredLore[]
}

const DEEPEST_RECURSION = 10
/** A dense book can overflow by thousands of entries, and weighing them all would hold up the turn. */
const MOST_LEFT_OUT = 50

function isCalledFor({ keys, secondary, required, excluded, rule }: Entry, isPresent: (key: Key) => boolean): boolean {
  if (!keys.some(isPresent) || excluded.some(isPresent)) return false
  if (required.length > 0 && !required.some(isPresent)) return false
  if (secondary.length === 0) return true
  const present = secondary.filter(isPresent).length
  const all = present === secondary.length
  return { any: present > 0, 'not-all': !all, none: present === 0, all }[rule.logic ?? 'any']
}

/** From 0 to 1, and the same each time that this turn asks. */
const chance = ({ record }: Entry, purpose: string, { macros, messageCount }: LoreTurn): number =>
  hash32(`${macros.seed} ${messageCount} ${record.id} ${purpose}`) / 2 ** 32

/** One entry wins each group that is not `taken` yet: the highest in order that overrides, or else by a weighted draw. */
function winners(hits: Entry[], taken: Set<string>, turn: LoreTurn): Entry[] {
  const lot = (entry: Entry): number => chance(entry, 'wins', turn) ** (1 / groupWeight(entry.rule))
  const {
    free = [],
    overriding = [],
    drawn = [],
  } = Object.groupBy(hits, ({ rule }) => (!rule.group ? 'free' : overridesGroup(rule) ? 'overriding' : 'drawn'))
  const contenders = [...overriding.sort((a, b) => inOrder(b, a)), ...drawn.sort((a, b) => lot(b) - lot(a))]
  return free.concat(
    contenders.filter(({ rule }) => {
      const groups = rule.group?.split(',').flatMap((group) => group.trim() || []) ?? []
      if (groups.some((group) => taken.has(group))) return false
      for (const group of groups) taken.add(group)
      return true
    }),
  )
}

const mostWantedFirst = (a: Entry, b: Entry): number => (b.rule.priority ?? 0) - (a.rule.priority ?? 0) || inOrder(b, a)

const fired = ({ record }: Entry, keys: Key[]): FiredLore => ({ record, keys: keys.map(({ source }) => source) })

/** The lore that this turn calls for and the context lacks: first by the messages, then by each other's text. */
export function triggeredLore(records: Rec<'library'>[], turn: LoreTurn): Triggered {
  const { messages, macros, budget } = turn
  const finder = new KeyFinder(macros, turn.guard)
  const isPresent = (key: Key): boolean => finder.found.has(key)
  let waiting = entriesOf(records).filter(
    (entry) =>
      entry.delay <= turn.messageCount &&
      !(entry.rule.probability !== undefined && chance(entry, 'fires', turn) * 100 >= entry.rule.probability),
  )
  for (const [depth, entries] of Map.groupBy(waiting, ({ scanDepth }) => Math.min(scanDepth, messages.length)))
    finder.look(messages.slice(messages.length - depth).join('\n'), entries)

  const sent = new Map<Entry, string>()
  const overBudget: Entry[] = []
  const takenGroups = new Set<string>()
  const tokens = { added: 0, inPlay: 0 }
  function admit(entry: Entry, isChained: boolean): boolean {
    if (entry.joinsCard) return true
    if (overBudget.length >= MOST_LEFT_OUT) return false
    const text = expandMacros(entry.body, macros).trim()
    const cost = countTokens(text)
    const isNew = text !== '' && !turn.alreadySent(entry.record.id)
    // A chain also pays for the lore that was sent before, or each turn would follow it further through the book.
    if (isChained ? tokens.inPlay + cost > budget : isNew && tokens.added + cost > budget) {
      if (isNew) overBudget.push(entry)
      return false
    }
    tokens.inPlay += cost
    if (isNew) tokens.added += cost
    if (isNew) sent.set(entry, text)
    return true
  }

  for (let round = 0; round <= DEEPEST_RECURSION; round++) {
    const mayFire = ({ rule, joinsCard }: Entry): boolean => joinsCard || rule.wokenBy !== (round ? 'messages' : 'lore')
    const { hits = [], rest = [] } = Object.groupBy(waiting, (entry) =>
      mayFire(entry) && (entry.needsNoKey || isCalledFor(entry, isPresent)) ? 'hits' : 'rest',
    )
    waiting = rest
    const waking = winners(hits, takenGroups, turn)
      .sort(mostWantedFirst)
      .filter((entry) => admit(entry, round > 0) && wakesOthers(entry.rule, turn.chains))
    if (waking.length === 0) break
    const texts = waking.map(({ body }) => expandMacros(body.replace(/\{\{hidden_key:/gi, ' '), macros))
    finder.look(texts.join('\n'), waiting)
  }

  const isUnfinished = (key: Key): boolean => finder.unfinished.has(key)
  return {
    sent: [...sent]
      .sort(([a], [b]) => inOrder(a, b))
      .map(([entry, text]) => ({ ...fired(entry, entry.keys.filter(isPresent)), text })),
    overBudget: overBudget.map((entry) => fired(entry, entry.keys.filter(isPresent))),
    tooSlow: (finder.unfinished.size > 0 ? waiting : [])
      .filter(({ allKeys }) => allKeys.some(isUnfinished))
      .slice(0, MOST_LEFT_OUT)
      .map((entry) => fired(entry, entry.allKeys.filter(isUnfinished))),
  }
}
