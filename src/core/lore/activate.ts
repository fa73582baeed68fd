import { hash32 } from '../ids.ts'
import { expandMacros, type MacroValues } from '../prompt/macros.ts'
import { countTokens } from '../prompt/tokens.ts'
import type { Rec } from '../records/schema.ts'
import { splitDecorators } from './decorators.ts'
import { compileKey, type Key, prepare, type Scan } from './keys.ts'
import type { LoreRule } from './rule.ts'

export interface LoreTurn {
  /** The latest messages, oldest first and the user's new one last. */
  messages: string[]
  /** Of the whole conversation. */
  messageCount: number
  /** In tokens. */
  budget: number
  alreadySent: (id: string) => boolean
  macros: MacroValues
  /** Runs `work`, and throws if it takes too long: the host's `withTimeLimit`. */
  guard: <Result>(work: () => Result) => Result
}

export interface FiredLore {
  record: Rec<'library'>
  /** With macros expanded and decorators removed. */
  text: string
  /** Those that fired. */
  keys: string[]
}

interface Entry {
  record: Rec<'library'>
  rule: LoreRule
  body: string
  keys: Key[]
  secondary: Key[]
  /** From decorators: one of `required` must be present, and none of `excluded`. */
  required: Key[]
  excluded: Key[]
  hasPatterns: boolean
  needsNoKey: boolean
  joinsCard: boolean
  scanDepth: number
  delay: number
}

const SCAN_DEPTH = 2
const DEEPEST_RECURSION = 10
const MOST_TRIES = 3
const compiled = new WeakMap<Rec<'library'>, Entry | null>()

function compile(record: Rec<'library'>): Entry | null {
  const rule = record.lore ?? {}
  if (rule.disabled || (!record.lore && record.keys.length === 0)) return null
  const { body, decorators } = splitDecorators(record.text)
  const isForced = decorators.activate !== undefined
  if (!body || (decorators.dont_activate !== undefined && !isForced)) return null
  const keysOf = (sources: string[] = []): Key[] =>
    sources.flatMap((source) => (source.trim() ? compileKey(source.trim(), rule) : []))
  const lists = {
    keys: keysOf(record.keys),
    secondary: keysOf(rule.secondaryKeys),
    required: keysOf(decorators.additional_keys?.split(',')),
    excluded: keysOf(decorators.exclude_keys?.split(',')),
  }
  const needsNoKey = isForced || Boolean(rule.constant)
  // This decorator counts the character's replies, which are every second message.
  const delay = 2 * Number(decorators.activate_only_after) || (rule.delay ?? 0)
  return {
    record,
    rule,
    body,
    ...lists,
    hasPatterns: Object.values(lists).some((keys) => keys.some((key) => key.isPattern)),
    needsNoKey,
    joinsCard: needsNoKey && delay <= 0 && (rule.probability ?? 100) >= 100 && !rule.group,
    scanDepth: Number(decorators.scan_depth) || (rule.scanDepth ?? SCAN_DEPTH),
    delay,
  }
}

function entryOf(record: Rec<'library'>): Entry | null {
  if (!compiled.has(record)) compiled.set(record, compile(record))
  return compiled.get(record) ?? null
}

const entriesOf = (records: Rec<'library'>[]): Entry[] => records.map(entryOf).filter((entry) => entry !== null)

const inOrder = (a: Entry, b: Entry): number =>
  (a.rule.order ?? 0) - (b.rule.order ?? 0) || (a.record.id < b.record.id ? -1 : 1)

/** The lore that joins the card, in order. Each `text` has lost its decorators but still holds its macros. */
export const constantLore = (records: Rec<'library'>[]): Rec<'library'>[] =>
  entriesOf(records)
    .filter((entry) => entry.joinsCard)
    .sort(inOrder)
    .map(({ record, body }) => ({ ...record, text: body }))

function passesFilters({ secondary, required, excluded, rule }: Entry, isPresent: (key: Key) => boolean): boolean {
  if (excluded.some(isPresent) || (required.length > 0 && !required.some(isPresent))) return false
  if (secondary.length === 0) return true
  const present = secondary.filter(isPresent).length
  const all = present === secondary.length
  return { any: present > 0, 'not-all': !all, none: present === 0, all }[rule.logic ?? 'any']
}

/** The entries that fire, with their keys: first from the messages, then from each other's text. */
function fire(entries: Entry[], { messages, messageCount, macros }: LoreTurn): Map<Entry, string[]> {
  const fired = new Map<Entry, string[]>()
  const takenGroups = new Set<string>()
  const chance = ({ record }: Entry, purpose: string): number =>
    hash32(`${macros.seed} ${messageCount} ${record.id} ${purpose}`) / 2 ** 32
  let lore = ''

  for (let round = 0; round <= DEEPEST_RECURSION; round++) {
    const scans: Scan[] = []
    let scan: Scan
    const isPresent = (key: Key): boolean => key.isIn(scan, macros)
    const hits: [Entry, string[]][] = []
    for (const entry of entries) {
      if (entry.rule.wokenBy === (round === 0 ? 'lore' : 'messages') && !entry.joinsCard) continue
      if (messageCount < entry.delay || (round > 0 && fired.has(entry))) continue
      const first = Math.max(0, messages.length - Math.max(0, Math.floor(entry.scanDepth)))
      scan = scans[first] ??= prepare([...messages.slice(first), lore].join('\n'))
      if (!entry.needsNoKey && !(entry.keys.some(isPresent) && passesFilters(entry, isPresent))) continue
      if (chance(entry, 'fires') * 100 >= (entry.rule.probability ?? 100)) continue
      hits.push([entry, entry.keys.filter(isPresent).map((key) => key.source)])
    }

    const before = lore
    for (const [entry, keys] of hits.sort(([a], [b]) => chance(a, 'wins') - chance(b, 'wins'))) {
      const groups = entry.rule.group?.split(',').map((group) => group.trim()) ?? []
      if (groups.some((group) => group && takenGroups.has(group))) continue
      for (const group of groups) takenGroups.add(group)
      fired.set(entry, keys)
      if (entry.rule.wakesOthers) lore += `${expandMacros(entry.body.replace(/\{\{hidden_key:/gi, ' '), macros)}\n`
    }
    if (lore === before) break
  }
  return fired
}

function fireInTime(entries: Entry[], turn: LoreTurn): Map<Entry, string[]> {
  if (!entries.some((entry) => entry.hasPatterns)) return fire(entries, turn)
  // A pattern that runs away is silent from then on, so each try gets further.
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    try {
      return turn.guard(() => fire(entries, turn))
    } catch {}
  }
  const plain = (entry: Entry): Entry => ({ ...entry, keys: entry.keys.filter((key) => !key.isPattern) })
  const isSafe = (entry: Entry): boolean =>
    ![entry.secondary, entry.required, entry.excluded].flat().some((key) => key.isPattern)
  return fire(entries.filter(isSafe).map(plain), turn)
}

/** The lore that this turn calls for and the context lacks, in order and within the budget. */
export function triggeredLore(records: Rec<'library'>[], turn: LoreTurn): FiredLore[] {
  const mostWanted = [...fireInTime(entriesOf(records), turn)]
    .filter(([entry]) => !entry.joinsCard && !turn.alreadySent(entry.record.id))
    .sort(([a], [b]) => (b.rule.priority ?? 0) - (a.rule.priority ?? 0) || inOrder(b, a))
  const kept: [Entry, FiredLore][] = []
  let left = turn.budget
  for (const [entry, keys] of mostWanted) {
    const text = expandMacros(entry.body, turn.macros).trim()
    const tokens = countTokens(text)
    if (!text || tokens > left) continue
    left -= tokens
    kept.push([entry, { record: entry.record, text, keys }])
  }
  return kept.sort(([a], [b]) => inOrder(a, b)).map(([, lore]) => lore)
}
