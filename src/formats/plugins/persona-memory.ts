import { derivedId } from '../../core/ids.ts'
import { LIMITS } from '../../core/limits.ts'
import { LIBRARY_TYPES, WEIGHT_KEYS } from '../../core/records/kinds.ts'
import type { Kind, Rec } from '../../core/records/schema.ts'
import { iso, localDay } from '../../core/time.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { fromDataUrl, tooNew } from '../bytes.ts'
import { Collector } from '../collector.ts'
import { asDay, asFlag, asList, asNumber, asObject, asText, asTexts, isObject, type Loose, lookUp } from '../loose.ts'
import { titleOf } from '../paths.ts'

const APP = 'dsh-persona-memory'
const LISTS = ['cards', 'memories', 'archived', 'diaries', 'library', 'entries', 'stickers']
const WEIGHTS = Object.fromEntries(WEIGHT_KEYS.map((key) => [key === 'humanness' ? 'humanize' : key, key]))
const WRITERS: Record<string, Rec<'diary'>['by']> = { model: 'model', web: 'model', local: 'digest' }

/** An export, store.json or an export's bare data. */
export function isPersonaMemory(json: unknown): boolean {
  const root = asObject(json)
  const hasLists = LISTS.some((list) => Array.isArray(root[list]))
  return root.app === APP || (hasLists && ('activeCardId' in root || 'cardId' in root))
}

function idOf(kind: string, row: Loose, card = ''): string {
  const content = [row.name, row.title, row.text, row.body, row.description, row.createdAt].map(asText)
  return asText(row.id) ? derivedId(APP, kind, asText(row.id)) : derivedId(APP, kind, card, ...content)
}

function readSections(out: Collector, row: Loose, card: string, at?: string): void {
  const fixed = [
    { label: '人格描述', content: row.description },
    { label: '说话风格', content: row.style },
    ...asTexts(row.rules).map((content, i) => ({ label: `准则 ${i + 1}`, content })),
  ]
  const sections = asList(row.sections).map(asObject)
  const written = (list: Loose[]): Loose[] => list.filter((section) => asText(section.content))
  const entries = written(written(sections).length > 0 ? sections : fixed).map((section) => {
    const title = asText(section.label) || '自定义'
    return { key: asText(section.id) || title, title, text: asText(section.content) }
  })
  out.entries(card, at, entries)
}

function readTraits(out: Collector, traits: unknown, card: string, at?: string): void {
  const rows: Loose[] = isObject(traits)
    ? [...new Set([...Object.keys(WEIGHTS), ...Object.keys(traits)])].flatMap((key) =>
        key in traits ? { key, value: traits[key] } : [],
      )
    : asList(traits).filter(isObject)
  for (const [order, row] of rows.entries()) {
    const key = lookUp(WEIGHTS, row.key)
    const title = asText(row.label) || (key ? '' : asText(row.key))
    const value = asNumber(row.value, 0, 100)
    if (key || title) out.addTo(card, ['weight', key ?? title], { kind: 'weight', at, key, title, value, order })
  }
}

function readCard(out: Collector, row: Loose, settings: Loose): string {
  const at = out.instant(row.createdAt)
  const card = out.add({
    kind: 'card',
    id: idOf('card', row),
    at,
    name: asText(row.name) || out.t('未命名', 'Unnamed'),
    title: asText(row.title),
    greeting: asText(row.greeting),
    stickers: asFlag(row.stickerEnabled),
    diary: asFlag(settings.diaryEnabled),
    digest: asFlag(settings.autoDigest),
  })
  readSections(out, row, card, at)
  readTraits(out, row.traits, card, at)
  return card
}

/** What every row has. */
type Common = Pick<Rec<'memory'>, 'id' | 'card' | 'tags'> & { at?: string }

type RowReader = (out: Collector, row: Loose, common: Common) => void

const writerOf = (row: Loose): Rec<'diary'>['by'] => lookUp(WRITERS, row.source) ?? 'user'

function readMemory(out: Collector, row: Loose, common: Common, deleted?: string): void {
  const importance = Math.round(asNumber(row.importance, 1, 5) ?? 3)
  out.add({
    kind: 'memory',
    ...common,
    text: asText(row.text),
    importance,
    pinned: asFlag(row.pinned),
    // Both plugins fade along the same curve, so these two keep the clarity as it was.
    strength: asNumber(row.stability, 0.05, 3650) ?? 4 * (0.6 + 0.2 * importance),
    reviewedAt: out.instant(row.lastReviewedAt) ?? common.at,
    by: writerOf(row),
    thread: asText(row.sessionId),
    deleted,
  })
}

const readArchived: RowReader = (out, row, common) =>
  readMemory(out, row, common, out.instant(row.archivedAt) ?? common.at ?? iso(0))

const readDiary: RowReader = (out, row, common) => {
  const [title, text] = [asText(row.title), asText(row.body)]
  const day = asDay(row.date) ?? (common.at && localDay(Date.parse(common.at), out.zone))
  const at = common.at ?? out.instant(day)
  out.add({ kind: 'diary', ...common, at, day, title, text, by: writerOf(row), thread: asText(row.sessionId) })
}

const readLibrary: RowReader = (out, row, common) => {
  const [title, text] = [asText(row.title), asText(row.content)]
  const type = LIBRARY_TYPES.find((type) => type === row.kind)
  out.add({ kind: 'library', ...common, title, text, type, url: asText(row.url), by: writerOf(row) })
}

const readSticker: RowReader = (out, row, common) => {
  const name = asText(row.name)
  const picture = out.picture(name, fromDataUrl(asText(row.dataUrl)) ?? new Uint8Array(), LIMITS.stickerSize)
  if (picture) out.add({ kind: 'sticker', ...common, name, picture })
}

/** A row is empty when all of its `content` fields are. */
const ROW_READERS: [list: string, kind: Kind, content: string[], read: RowReader][] = [
  ['memories', 'memory', ['text'], readMemory],
  ['archived', 'memory', ['text'], readArchived],
  ['diaries', 'diary', ['title', 'body'], readDiary],
  ['library', 'library', ['title', 'content'], readLibrary],
  ['stickers', 'sticker', ['dataUrl'], readSticker],
]

export function readPersonaMemory(json: unknown, name: string, context: FormatContext): Bundle {
  const root = asObject(json)
  if ((asNumber(root.version) ?? 1) > 1) throw tooNew(name, root.version)
  const data = root.app === APP ? asObject(root.data) : root
  // An export of the library alone calls it `entries`.
  const store: Loose = { library: data.entries, ...data }
  const settings = asObject(store.settings)
  const out = new Collector('persona-memory', context)
  const rowsOf = (list: string): Loose[] => asList(store[list]).map(asObject)

  const cards = new Map<string, string>()
  for (const row of asList(store.cards).filter(isObject)) cards.set(asText(row.id), readCard(out, row, settings))
  const rows = ROW_READERS.flatMap(([list]) => rowsOf(list))
  const named = asText(store.cardId) || asText(store.activeCardId) || asText(rows[0]?.cardId)
  const active =
    cards.get(named) ?? [...cards.values()][0] ?? derivedId(APP, 'card', named || idOf('row', rows[0] ?? {}))
  if (cards.size === 0) out.bundle.missingCards.push({ id: active, name: asText(store.cardName) || titleOf(name) })

  for (const [list, kind, content, read] of ROW_READERS) {
    for (const [position, row] of rowsOf(list).entries()) {
      const card = (row.cardId ? cards.get(asText(row.cardId)) : undefined) ?? active
      const common = { id: idOf(kind, row, card), card, at: out.instant(row.createdAt), tags: asTexts(row.tags) }
      if (content.some((field) => asText(row[field]))) read(out, row, common)
      else out.skip(`${list} ${position + 1}`, 'empty')
    }
  }

  const topK = asNumber(settings.promptTopK, 1, 30)
  out.settings({ fadeThreshold: asNumber(settings.forgetThreshold, 0.01, 0.5), recallCount: topK && Math.round(topK) })
  out.bundle.conversations = asTexts(settings.personaSessions).map((id) => ({ id, card: active }))
  const kind = root.app === APP ? ROW_READERS.find(([list]) => list === root.kind)?.[1] : undefined
  if (kind) out.bundle.scope = { card: active, kind }
  return out.bundle
}
