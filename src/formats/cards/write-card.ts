import { zipSync } from 'fflate'
import { type Translate, translator } from '../../core/language.ts'
import { isShared } from '../../core/memory/state.ts'
import { characterName } from '../../core/prompt/macros.ts'
import { weightSentence, weightTitle } from '../../core/prompt/weights.ts'
import { pictureType } from '../../core/records/pictures.ts'
import { byOrder, type Card, oldestFirst, type Rec } from '../../core/records/schema.ts'
import type { CardFile, FormatContext } from '../bundle.ts'
import { bufferOf } from '../bytes.ts'
import { asList, asNumber, asObject, asText, asTexts, isObject, type Loose, without } from '../loose.ts'
import { ENTRY_FIELDS, type EntryField, EXTENSION, foldedHash, KEPT_FILES } from './fields.ts'
import { writeBook } from './lorebook.ts'
import { isPng, joinPng, plainPng, splitPng } from './png.ts'

export type CardFormat = 'v2' | 'v3' | 'png' | 'charx'

/** Whatever is in the trash is left out, and so are library records that are not lore. */
export interface CardContents {
  card: Card
  entries: Rec<'entry'>[]
  weights: Rec<'weight'>[]
  lore: Rec<'library'>[]
  stickers: Rec<'sticker'>[]
  /** By hash. */
  pictures: ReadonlyMap<string, Uint8Array>
  /** The card's own files. Only those that it was imported with go back into it. */
  files?: CardFile<Uint8Array>[]
}

/** Puts an asset's bytes where the format keeps them, and gives their address. */
type Embed = (bytes: Uint8Array, path: string) => string

const fieldOf = (entry: Rec<'entry'>): EntryField | undefined =>
  ENTRY_FIELDS.find((field) => field === Reflect.get(entry, 'cardField'))

/** An entry goes back to the field that it came from; others join the description, and weights the personality. */
function fold(entries: Rec<'entry'>[], weights: Rec<'weight'>[], t: Translate): Record<EntryField, string> {
  const parts = Map.groupBy(entries, (entry) => fieldOf(entry) ?? 'description')
  const textOf = (entry: Rec<'entry'>): string =>
    fieldOf(entry) || !entry.title ? entry.text : `## ${entry.title}\n${entry.text}`
  const wording = weights.map((weight) => [weightTitle(weight, t), weightSentence(weight, t)].join(t('：', ': ')))
  const folded = ENTRY_FIELDS.map((field) => {
    const texts = [...(parts.get(field) ?? []).map(textOf), field === 'personality' ? wording.join('\n') : '']
    return [field, texts.filter(Boolean).join('\n\n')]
  })
  return Object.fromEntries(folded)
}

function keptFiles({ card, files = [] }: CardContents): Map<string, Uint8Array> {
  const paths = new Set(asTexts(asObject(card.original?.[EXTENSION]).files).map((path) => KEPT_FILES + path))
  const kept = files.filter(({ path }) => paths.has(path))
  return new Map(kept.map(({ path, content }) => [path.slice(KEPT_FILES.length), content]))
}

function writeAssets(contents: CardContents, embed: Embed): Loose[] {
  const { card, stickers, pictures } = contents
  const picture = (type: string, name: string, hash: string | null, more: Loose = {}): Loose[] => {
    const bytes = hash && pictures.get(hash)
    if (!bytes) return []
    const ext = pictureType(bytes)?.slice('image/'.length) ?? 'png'
    return [{ ...more, type, name, ext, uri: embed(bytes, `assets/${type}/images/${hash.slice(0, 16)}.${ext}`) }]
  }
  const icon = picture('icon', 'main', card.picture)
  const emotions = stickers
    .filter(isShared)
    .sort(oldestFirst)
    .flatMap((sticker) => {
      const more = { ...asObject(Reflect.get(sticker, 'original')) }
      if (sticker.tags.length > 0) more.tags = sticker.tags
      return picture('emotion', sticker.name, sticker.picture, more)
    })
  const files = keptFiles(contents)
  const others = asList(asObject(card.original?.data).assets)
    .filter(isObject)
    .filter((asset) => icon.length === 0 || asset.type !== 'icon' || asset.name !== 'main')
    .flatMap((asset): Loose[] => {
      const [, path] = /^embeded:\/\/(.*)/.exec(asText(asset.uri)) ?? []
      const bytes = path && files.get(path)
      return bytes ? [{ ...asset, uri: embed(bytes, path) }] : path ? [] : [asset]
    })
  return [...icon, ...emotions, ...others]
}

/** The card as JSON: V3 when it is given assets, and otherwise V2. */
function writeJson(contents: CardContents, { language, moment }: FormatContext, assets?: Loose[]): Uint8Array {
  const { card } = contents
  const version = assets ? 3 : 2
  const kept = asObject(card.original?.data)
  const entries = contents.entries.filter(isShared).sort(byOrder)
  const weights = contents.weights.filter(isShared).sort(byOrder)
  const { depth_prompt: reminder, ...fields } = fold(entries, weights, translator(language))
  const extensions = { ...asObject(kept.extensions) }
  if (reminder) extensions.depth_prompt = { depth: 4, ...asObject(extensions.depth_prompt), prompt: reminder }
  extensions[EXTENSION] = {
    hash: foldedHash({ ...fields, extensions }),
    title: card.title,
    entries: entries.map((entry) => ({ title: entry.title, text: entry.text, cardField: fieldOf(entry) })),
    weights: weights.map(({ key, title, value }) => ({ key, title, value })),
  }
  const seconds = (time: number): number => Math.floor(time / 1000)
  const data = {
    ...without(kept, ['assets']),
    name: card.name,
    ...(asText(kept.nickname) && characterName(card) === card.name && { nickname: card.name }),
    ...fields,
    first_mes: card.greeting,
    alternate_greetings: card.greetings,
    creator_notes: kept.creator_notes ?? '',
    creator: kept.creator ?? '',
    character_version: asText(kept.character_version),
    tags: asTexts(kept.tags),
    extensions,
    character_book: writeBook(contents.lore.filter(isShared), card, version),
    ...(assets && {
      assets: assets.length > 0 ? assets : undefined,
      group_only_greetings: asList(kept.group_only_greetings),
      creation_date: asNumber(kept.creation_date) === 0 ? 0 : seconds(Date.parse(card.at)),
      modification_date: seconds(moment.now),
    }),
  }
  // Apps that know only V1 read these beside `data`.
  const { name, description, personality, scenario, first_mes, mes_example } = data
  const root = {
    ...without(card.original ?? {}, ['data', EXTENSION]),
    ...{ name, description, personality, scenario, first_mes, mes_example },
    spec: `chara_card_v${version}`,
    spec_version: `${version}.0`,
    data,
  }
  return Buffer.from(JSON.stringify(root, null, 2))
}

function writePng(contents: CardContents, context: FormatContext): Uint8Array {
  const avatar = contents.pictures.get(contents.card.picture ?? '')
  // An avatar of another type cannot carry the card, so it travels inside as an asset.
  const carrier = avatar && isPng(avatar) ? avatar : undefined
  const texts: [string, Uint8Array][] = []
  const assets = writeAssets(contents, (bytes, path) => {
    if (bytes === carrier && path.startsWith('assets/icon/')) return 'ccdefault:'
    return `__asset:${texts.push([`chara-ext-asset_:${texts.length}`, bytes]) - 1}`
  })
  return joinPng(carrier ? splitPng(carrier, contents.card.name).picture : plainPng(), [
    ['chara', writeJson(contents, context)],
    ['ccv3', writeJson(contents, context, assets)],
    ...texts,
  ])
}

function writeCharx(contents: CardContents, context: FormatContext): Uint8Array {
  const files = keptFiles(contents)
  const assets = writeAssets(contents, (bytes, path) => {
    // The format asks for ASCII paths.
    const ascii = path.replace(/[^ -~]+/g, (run) => Buffer.from(run).toString('hex'))
    files.delete(path)
    files.set(ascii, bytes)
    return `embeded://${ascii}`
  })
  return zipSync({ ...Object.fromEntries(files), 'card.json': writeJson(contents, context, assets) }, { level: 1 })
}

/** A card to share: the character with its current edits, and nothing about the user. V2 has no place for pictures. */
export function writeCard(contents: CardContents, format: CardFormat, context: FormatContext): Uint8Array {
  if (format === 'png') return writePng(contents, context)
  if (format === 'charx') return writeCharx(contents, context)
  const asDataUrl: Embed = (bytes) =>
    `data:${pictureType(bytes) ?? 'application/octet-stream'};base64,${bufferOf(bytes).toString('base64')}`
  return writeJson(contents, context, format === 'v3' ? writeAssets(contents, asDataUrl) : undefined)
}
