import { derivedId } from '../../core/ids.ts'
import { WEIGHT_KEYS } from '../../core/records/kinds.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { damaged, sha256 } from '../bytes.ts'
import { Collector } from '../collector.ts'
import { looksLikeJson, parseJson } from '../json.ts'
import { asList, asNumber, asObject, asText, defined, isObject, type Loose, without } from '../loose.ts'
import { titleOf } from '../paths.ts'
import { type Carrier, readAssets } from './assets.ts'
import { asProse, checkDepth, ENTRY_FIELDS, EXTENSION, FIELD_TITLES, fieldText, foldedHash } from './fields.ts'
import { listInactive } from './inactive.ts'
import { budgetOf, readLore } from './lorebook.ts'
import { splitPng } from './png.ts'

/** What Pygmalion's and TavernAI's flat cards call the standard fields. */
const OLDER_NAMES = {
  char_name: 'name',
  char_persona: 'description',
  char_greeting: 'first_mes',
  world_scenario: 'scenario',
  example_dialogue: 'mes_example',
  creatorcomment: 'creator_notes',
}
/** These live on in our records, so the kept original holds no second copy that an edit or erasure would miss. */
const MAPPED = [
  ...ENTRY_FIELDS.filter((field) => field !== 'depth_prompt'),
  'first_mes',
  'alternate_greetings',
  'character_book',
  'assets',
]
/** SillyTavern's notes on its own user. */
const PRIVATE = ['chat', 'fav', 'json_data', 'date_last_chat', 'chat_size']

/** Fields that nothing but a character card has beside a name. */
const TELLTALES = [
  'first_mes',
  'personality',
  'mes_example',
  'scenario',
  'alternate_greetings',
  'character_book',
  'creator_notes',
]

export function isCard(json: unknown): boolean {
  const root = asObject(json)
  const data = isObject(root.data) ? root.data : root
  if (asText(root.spec).startsWith('chara_card') || 'char_name' in data) return true
  const hasCardShape = data !== root || 'avatar' in data || Object.keys(data).length === 2
  return 'name' in data && (TELLTALES.some((field) => field in data) || ('description' in data && hasCardShape))
}

/** A flat card's fields, under their standard names. */
function flatData(root: Loose): Loose {
  const data = without(root, [...Object.keys(OLDER_NAMES), ...PRIVATE, 'spec', 'spec_version'])
  for (const [older, standard] of Object.entries(OLDER_NAMES)) {
    if (older in root && !asText(root[standard])) data[standard] = root[older]
  }
  return data
}

function readEntries(out: Collector, data: Loose, card: string, at?: string): void {
  const ours = asObject(asObject(data.extensions)[EXTENSION])
  const isIntact = ours.hash === foldedHash(data)
  if (ours.hash && !isIntact) out.skip(out.t('原来的条目和权重', 'The earlier entries and weights'), 'edited')
  const standard = ENTRY_FIELDS.filter((field) => fieldText(data, field)).map((cardField) => {
    const [zh, en] = FIELD_TITLES[cardField]
    return { cardField, title: out.t(zh, en), text: fieldText(data, cardField) }
  })
  const entries: Loose[] = isIntact ? asList(ours.entries).filter(isObject) : standard
  for (const [order, entry] of entries.entries()) {
    const cardField = ENTRY_FIELDS.find((field) => field === entry.cardField)
    const fields = { title: asText(entry.title), text: asProse(entry.text), cardField }
    out.addTo(card, ['entry', cardField ?? order], { kind: 'entry', at, order, ...fields })
  }
  for (const [order, weight] of (isIntact ? asList(ours.weights).filter(isObject) : []).entries()) {
    const key = WEIGHT_KEYS.find((key) => key === weight.key)
    const fields = { key, title: asText(weight.title), value: asNumber(weight.value, 0, 100) }
    out.addTo(card, ['weight', order], { kind: 'weight', at, order, ...fields })
  }
}

function listRepairs(out: Collector, root: Loose, data: Loose, name: string): void {
  const { t } = out
  const why = t(`卡里没有名字，先用文件名「${name}」`, `The card has no name, so it is named after its file: ${name}`)
  if (!asText(data.name)) out.list('name', why)
  const greetings = data.alternate_greetings
  if (typeof greetings === 'string' && greetings.trim()) out.skip('alternate_greetings', 'loneGreeting')
  if ((asNumber(root.spec_version) ?? 0) > 3) out.skip(`spec_version ${asText(root.spec_version)}`, 'newerCard')
}

/** What is left of the card once our records hold the rest. */
function leftovers(root: Loose, data: Loose, assets: Loose[], files: string[]): Loose {
  const { depth_prompt, risuai, ...extensions } = without(asObject(data.extensions), [EXTENSION, 'fav'])
  const book = data.character_book
  return {
    // Beside `data`, the V1 fields are only repeated.
    ...(isObject(root.data) && without(root, [...MAPPED, ...PRIVATE, 'name', 'data'])),
    ...(files.length > 0 && { [EXTENSION]: { files } }),
    data: defined({
      ...without(data, [...MAPPED, ...PRIVATE]),
      extensions: defined({
        ...extensions,
        depth_prompt: isObject(depth_prompt) ? { ...depth_prompt, prompt: '' } : depth_prompt,
        risuai: isObject(risuai) ? without(risuai, ['emotions']) : risuai,
      }),
      character_book: isObject(book) ? without(book, ['entries']) : undefined,
      assets: assets.length > 0 ? assets : undefined,
    }),
  }
}

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value

export function readCard(json: unknown, name: string, context: FormatContext, carrier: Carrier = {}): Bundle {
  checkDepth(json, name)
  const out = new Collector('character-card', context)
  const root = asObject(json)
  const data = isObject(root.data) ? root.data : flatData(root)
  const extensions = asObject(data.extensions)
  const book = asObject(data.character_book)
  // A card has no id and its name is no identity, so it is known by all that it says.
  const said = JSON.stringify(without(data, ['modification_date']), withSortedKeys)
  const card = carrier.id ?? derivedId('character-card', sha256(Buffer.from(said)))
  const at = out.instant(data.creation_date)
  const cardName = asText(data.name) || asText(root.name) || titleOf(name) || out.t('未命名', 'Unnamed')

  const { picture, rest, kept } = readAssets(out, data, carrier, card)
  out.add({
    kind: 'card',
    id: card,
    at,
    name: cardName,
    title: asText(asObject(extensions[EXTENSION]).title) || undefined,
    picture,
    greeting: asProse(data.first_mes),
    greetings: asList(data.alternate_greetings).map(asProse).filter(Boolean),
    loreBudget: budgetOf(book),
    // What the user allowed a card doesn't pass to the text that replaces it.
    prefersWork: false,
    original: leftovers(root, data, rest, kept),
  })
  out.bundle.drafts.sort((a, b) => Number(b.kind === 'card') - Number(a.kind === 'card'))
  readEntries(out, data, card, at)
  readLore(out, book, card)
  listRepairs(out, root, data, cardName)
  listInactive(out, extensions)
  return out.bundle
}

export const noCardIn = (name: string): Refusal =>
  new Refusal(
    'invalid',
    `${name} 只是一张图片，里面没有角色卡。多半是被聊天软件或修图软件重新保存过，请找原图再试`,
    `${name} is a picture with no character card in it. A chat app or an editor has probably re-saved it; please try the original file`,
  )

export function readPngCard(bytes: Uint8Array, name: string, context: FormatContext, id?: string): Bundle {
  const { texts, picture } = splitPng(bytes, name)
  const text = texts.get('ccv3') ?? texts.get('chara')
  if (!text) throw noCardIn(name)
  if (text.toString('latin1', 0, 5) === 'rcc||') {
    throw new Refusal(
      'invalid',
      `${name} 是 RisuAI 的加密卡（rcc），念念不支持。请在 RisuAI 里另存为 V3 或 CHARX`,
      `${name} is in RisuAI's encrypted rcc form, which is unsupported. Please export it from RisuAI as V3 or CHARX`,
    )
  }
  const decode = (base64: Buffer): Buffer => Buffer.from(base64.toString('latin1'), 'base64')
  const payload = looksLikeJson(text) ? text : decode(text)
  const json = looksLikeJson(payload) && parseJson(payload, name)
  if (!isObject(json)) throw damaged(name, 'chara')
  const files = new Map<string, Uint8Array>()
  for (const [keyword, base64] of texts) {
    const [, key] = /^chara-ext-asset_:?(\w[\w.-]*)$/.exec(keyword) ?? []
    if (key) files.set(`__asset:${key}`, decode(base64))
  }
  return readCard(json, name, context, { picture, files, id })
}
