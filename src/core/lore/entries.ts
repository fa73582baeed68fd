import type { Rec } from '../records/schema.ts'
import { splitDecorators } from './decorators.ts'
import { compileKey, type Key } from './keys.ts'
import type { LoreRule } from './rule.ts'

/** A library record, compiled for matching. */
export interface Entry {
  record: Rec<'library'>
  rule: LoreRule
  body: string
  keys: Key[]
  secondary: Key[]
  /** From decorators: one of `required` must be present, and none of `excluded`. */
  required: Key[]
  excluded: Key[]
  allKeys: Key[]
  needsNoKey: boolean
  joinsCard: boolean
  scanDepth: number
  delay: number
}

const SCAN_DEPTH = 2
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
    allKeys: needsNoKey ? [] : Object.values(lists).flat(),
    needsNoKey,
    joinsCard: needsNoKey && delay <= 0 && (rule.probability ?? 100) >= 100 && !rule.group,
    scanDepth: Math.max(0, Math.floor(Number(decorators.scan_depth) || (rule.scanDepth ?? SCAN_DEPTH))),
    delay,
  }
}

function entryOf(record: Rec<'library'>): Entry | null {
  if (!compiled.has(record)) compiled.set(record, compile(record))
  return compiled.get(record) ?? null
}

export const entriesOf = (records: Rec<'library'>[]): Entry[] => records.map(entryOf).filter((entry) => entry !== null)

export const inOrder = (a: Entry, b: Entry): number =>
  (a.rule.order ?? 0) - (b.rule.order ?? 0) || (a.record.id < b.record.id ? -1 : 1)

/** The lore that joins the card, in order. Each `text` has lost its decorators but still holds its macros. */
export const constantLore = (records: Rec<'library'>[]): Rec<'library'>[] =>
  entriesOf(records)
    .filter((entry) => entry.joinsCard)
    .sort(inOrder)
    .map(({ record, body }) => ({ ...record, text: body }))

/** How many of the latest messages any of this lore looks at. */
export const deepestScan = (records: Rec<'library'>[]): number =>
  entriesOf(records).reduce((deepest, { scanDepth }) => Math.max(deepest, scanDepth), 0)
