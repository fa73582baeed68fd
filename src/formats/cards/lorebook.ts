import { equal } from '../../core/equal.ts'
import { derivedId } from '../../core/ids.ts'
import { LIMITS } from '../../core/limits.ts'
import { chainsLore, wakesOthers } from '../../core/lore/as-imported.ts'
import { splitDecorators } from '../../core/lore/decorators.ts'
import { keyPattern } from '../../core/lore/patterns.ts'
import { type LoreRule, SECONDARY_LOGIC } from '../../core/lore/rule.ts'
import type { Card, Rec } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { Collector } from '../collector.ts'
import { asFlag, asNumber, asObject, asText, asTexts, defined, isObject, type Loose, without } from '../loose.ts'
import { titleOf } from '../paths.ts'
import { vetPattern } from '../time-limit.ts'
import { asProse, checkDepth } from './fields.ts'
import { listInactive } from './inactive.ts'

/** What SillyTavern's world files and RisuAI's lorebooks call an entry's fields. */
const RENAMED: Record<string, string> = {
  key: 'keys',
  keysecondary: 'secondary_keys',
  secondkey: 'secondary_keys',
  order: 'insertion_order',
  insertorder: 'insertion_order',
  alwaysActive: 'constant',
  uid: 'id',
}
const UNCHANGED = ['comment', 'content', 'constant', 'selective']
/** Of the settings that move into `extensions`, those that are spelled with underscores there. */
const RESPELLED = /^(?:scanDepth|caseSensitive|matchWholeWords|\w+Recursion|displayIndex|group(?:Override|Weight))$/

function standardEntry(entry: Loose): Loose {
  if ('keys' in entry || !('key' in entry)) return entry
  const own: unknown[][] = []
  const moved = Object.entries(asObject(entry.extensions))
  for (const [field, value] of Object.entries(without(entry, ['extensions', 'disable']))) {
    if (Object.hasOwn(RENAMED, field) || UNCHANGED.includes(field)) own.push([RENAMED[field] ?? field, value])
    else moved.push([RESPELLED.test(field) ? field.replace(/[A-Z]/g, '_$&').toLowerCase() : field, value])
  }
  return { ...Object.fromEntries(own), enabled: !asFlag(entry.disable), extensions: Object.fromEntries(moved) }
}

const entriesOf = (book: Loose): Loose[] =>
  Object.values(book.entries ?? [])
    .filter(isObject)
    .map(standardEntry)

const keysOf = (keys: unknown): string[] =>
  asTexts(typeof keys === 'string' && !keys.startsWith('/') ? keys.split(/[,，]/) : keys)

/** Some authors write pages in the comment. It is then no title, and stays with the rest of the original entry. */
const titleIn = (entry: Loose, keys: string[]): string =>
  [entry.comment, entry.name, keys[0]].map(asText).find((text) => text && text.length <= LIMITS.line) ?? ''

/** An entry's rule, with the book's settings worked in. */
function ruleOf(entry: Loose, book: Loose): LoreRule {
  const more = asObject(entry.extensions)
  const secondaryKeys = asFlag(entry.selective) ? keysOf(entry.secondary_keys) : []
  const position = asNumber(more.position) ?? entry.position
  const waitsForLore = asFlag(more.delay_until_recursion) ?? Boolean(asNumber(more.delay_until_recursion))
  return defined({
    disabled: asFlag(entry.enabled) === false || undefined,
    constant: asFlag(entry.constant) || undefined,
    secondaryKeys: secondaryKeys.length > 0 ? secondaryKeys : undefined,
    logic: SECONDARY_LOGIC[asNumber(more.selectiveLogic) || -1],
    caseSensitive: (asFlag(more.case_sensitive) ?? asFlag(entry.case_sensitive)) || undefined,
    wholeWords: asFlag(more.match_whole_words),
    scanDepth: asNumber(more.scan_depth) ?? (asNumber(book.scan_depth) || undefined),
    order: asNumber(entry.insertion_order) ?? 0,
    priority: asNumber(entry.priority),
    position: position === 0 || position === 'before_char' ? 'before' : 'after',
    wakesOthers: asFlag(book.recursive_scanning) !== false && !asFlag(more.prevent_recursion),
    wokenBy: asFlag(more.exclude_recursion) ? 'messages' : waitsForLore ? 'lore' : undefined,
    probability: asFlag(more.useProbability) === false ? undefined : asNumber(more.probability, 0, 100),
    group: asText(more.group) || undefined,
    delay: asNumber(more.delay) || undefined,
  })
}

/** The reverse of `ruleOf`: for each part of a rule, the fields of an entry and of its `extensions` that say it. */
const spellings = (rule: LoreRule): Record<string, [entry: Loose, extensions?: Loose]> => ({
  disabled: [{ enabled: !rule.disabled }],
  constant: [{ constant: Boolean(rule.constant) }],
  secondaryKeys: [{ selective: Boolean(rule.secondaryKeys?.length), secondary_keys: rule.secondaryKeys ?? [] }],
  logic: [{}, { selectiveLogic: SECONDARY_LOGIC.indexOf(rule.logic ?? 'any') }],
  caseSensitive: [{ case_sensitive: Boolean(rule.caseSensitive) }, { case_sensitive: Boolean(rule.caseSensitive) }],
  wholeWords: [{}, { match_whole_words: rule.wholeWords ?? null }],
  scanDepth: [{}, { scan_depth: rule.scanDepth ?? null }],
  priority: [{ priority: rule.priority }],
  position: [{ position: `${rule.position ?? 'after'}_char` }, { position: rule.position === 'before' ? 0 : 1 }],
  wakesOthers: [{}, { prevent_recursion: !rule.wakesOthers }],
  wokenBy: [{}, { exclude_recursion: rule.wokenBy === 'messages', delay_until_recursion: rule.wokenBy === 'lore' }],
  probability: [{}, { probability: rule.probability ?? 100, useProbability: true }],
  group: [{}, { group: rule.group ?? '' }],
  delay: [{}, { delay: rule.delay ?? null }],
})

/** A pattern that could run away refuses the import; a malformed one only matches nothing. */
function checkKeys(out: Collector, keys: string[]): void {
  for (const key of keys) {
    try {
      const pattern = keyPattern(key.trim())
      if (pattern) vetPattern(pattern)
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== 'invalid') throw error
      out.skip(key, 'badKey')
    }
  }
}

export function readLore(out: Collector, book: Loose, card: string): void {
  for (const [index, entry] of entriesOf(book).entries()) {
    const keys = keysOf(entry.keys)
    const [title, text, rule] = [titleIn(entry, keys), asProse(entry.content), ruleOf(entry, book)]
    const { additional_keys = '', exclude_keys = '' } = splitDecorators(text).decorators
    checkKeys(out, [...keys, ...(rule.secondaryKeys ?? []), ...`${additional_keys},${exclude_keys}`.split(',')])
    const lore = { ...rule, index, original: without(entry, ['keys', 'content']) }
    out.addTo(card, ['lore', asText(entry.id) || title], { kind: 'library', type: 'lore', title, text, keys, lore })
    if (rule.disabled) out.skip(title, 'switchedOff')
  }
}

export const budgetOf = (book: Loose): number | undefined => asNumber(book.token_budget, 0) || undefined

function bookIn(json: unknown): Loose {
  const root = asObject(json)
  if (root.type === 'risu') return { entries: root.data }
  return root.spec === 'lorebook_v3' ? asObject(root.data) : root
}

export const isLorebook = (json: unknown): boolean =>
  asObject(json).spec === 'lorebook_v3' || entriesOf(bookIn(json)).some((entry) => 'keys' in entry)

export function readLorebook(json: unknown, name: string, context: FormatContext): Bundle {
  checkDepth(json, name)
  const out = new Collector('lorebook', context)
  const book = bookIn(json)
  // A book has no id. Its own name and first entry stay the same while it grows.
  const card = derivedId('lorebook', asText(book.name), asText(entriesOf(book)[0]?.content))
  out.bundle.missingCards.push({ id: card, name: asText(book.name) || titleOf(name), loreBudget: budgetOf(book) })
  readLore(out, book, card)
  listInactive(out, asObject(book.extensions))
  return out.bundle
}

function writeEntry(record: Rec<'library'>, book: Loose, version: 2 | 3, wakesOthers: boolean): Loose {
  const rule = { position: 'after' as const, ...record.lore, wakesOthers }
  const original = rule.original ?? {}
  const before = ruleOf(original, book)
  const changes = Object.entries(spellings(rule)).flatMap(([part, fields]) =>
    equal(before[part], Reflect.get(rule, part)) ? [] : [fields],
  )
  const isRetitled = record.title !== titleIn(original, record.keys)
  return {
    ...(version === 3 && { use_regex: record.keys.some((key) => key.startsWith('/')) }),
    position: `${rule.position}_char`,
    ...original,
    ...(isRetitled && { comment: record.title, name: record.title }),
    ...Object.assign({}, ...changes.map(([fields]) => fields)),
    keys: record.keys,
    content: version === 2 && record.text.includes('@@') ? splitDecorators(record.text).body : record.text,
    enabled: !rule.disabled,
    insertion_order: rule.order ?? 0,
    extensions: Object.assign({}, asObject(original.extensions), ...changes.map(([, more]) => more)),
  }
}

/** Lays the card's lore over what remains of the book that it came with. */
export function writeBook(records: Rec<'library'>[], card: Card, version: 2 | 3): Loose | undefined {
  const kept = asObject(card.original?.data).character_book
  if (records.length === 0 && !isObject(kept)) return undefined
  const book = { extensions: {}, ...asObject(kept) } as Loose
  if (card.loreBudget !== null) book.token_budget = card.loreBudget
  const wakes = ({ lore = {} }: Rec<'library'>): boolean => wakesOthers(lore, chainsLore(card))
  // A book that came without this switch goes back without it.
  if (records.some(wakes) && !(isObject(kept) && chainsLore(card))) book.recursive_scanning = true
  const place = (record: Rec<'library'>): number => record.lore?.index ?? Number.MAX_SAFE_INTEGER
  const sorted = records.toSorted((a, b) => place(a) - place(b) || (a.id < b.id ? -1 : 1))
  return { ...book, entries: sorted.map((record) => writeEntry(record, book, version, wakes(record))) }
}
