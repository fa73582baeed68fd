import { LIMITS } from '../../core/limits.ts'
import { fromDataUrl, sha256 } from '../bytes.ts'
import type { Collector, Folder } from '../collector.ts'
import { asList, asObject, asText, asTexts, isObject, type Loose, without } from '../loose.ts'
import { KEPT_FILES } from './fields.ts'

/** What came with a card's JSON. */
export interface Carrier {
  /** The PNG that held it. */
  picture?: Uint8Array
  /** A CHARX's files by path, or a PNG's asset chunks by `__asset:N`. */
  files?: Folder
  /** The card's id, where what holds it knows it by a name. */
  id?: string
}

export interface Assets {
  picture?: string
  /** The assets that became neither avatar nor sticker; embedded ones now point into the card's kept files. */
  rest: Loose[]
  /** Paths of the kept files. */
  kept: string[]
}

const pathOf = (uri: string): string =>
  uri
    .replace(/^embedd?ed:\/\//, '')
    .replaceAll('\\', '/')
    .normalize('NFC')

/** RisuAI's V2 cards list their emotions in an extension, as pairs of name and address or base64. */
const olderEmotions = (data: Loose): Loose[] =>
  asList(asObject(asObject(data.extensions).risuai).emotions).map((pair) => {
    const [name, source] = asList(pair).map(asText)
    return { type: 'emotion', name, uri: source?.startsWith('__asset:') ? source : `data:;base64,${source}` }
  })

/** Makes stickers of the emotions, finds the avatar, and keeps every other embedded file. */
export function readAssets(out: Collector, data: Loose, carrier: Carrier, card: string): Assets {
  const { picture: png, files = new Map() } = carrier
  const assets = [...asList(data.assets).filter(isObject), ...olderEmotions(data)]
  const icons = assets.filter((asset) => asset.type === 'icon')
  const main = icons.find((asset) => asset.name === 'main') ?? icons[0]
  const unused = new Map(files)
  const kept = new Map<string, Uint8Array>()
  const rest: Loose[] = []
  let picture: string | undefined

  for (const asset of assets) {
    const [uri, name] = [asText(asset.uri), asText(asset.name) || asText(asset.type)]
    const path = pathOf(uri)
    const bytes = uri === 'ccdefault:' ? png : (fromDataUrl(uri) ?? files.get(path))
    unused.delete(path)
    if (!bytes) {
      const isRemote = /^https?:/i.test(uri)
      if (isRemote) out.skip(name, 'online')
      else if (uri !== 'ccdefault:') out.skip(name, 'noFile')
      if (isRemote || (uri === 'ccdefault:' && asset !== main)) rest.push(asset)
      continue
    }
    const isSticker = asset.type === 'emotion'
    const limit = isSticker ? LIMITS.stickerSize : LIMITS.avatarSize
    const hash = isSticker || asset === main ? out.picture(name, bytes, limit) : undefined
    if (hash && isSticker) {
      const more = without(asset, ['type', 'uri', 'name', 'ext', 'tags'])
      const original = Object.keys(more).length > 0 ? more : undefined
      const sticker = { name, tags: asTexts(asset.tags), picture: hash, original }
      out.addTo(card, ['sticker', name], { kind: 'sticker', ...sticker })
    } else if (hash) picture = hash
    else {
      const ext = /^\w{1,8}$/.test(asText(asset.ext)) ? asText(asset.ext) : 'bin'
      const place =
        files.has(path) && !path.startsWith('__asset:') ? path : `assets/other/${sha256(bytes).slice(0, 16)}.${ext}`
      kept.set(place, bytes)
      rest.push({ ...asset, uri: `embeded://${place}` })
    }
  }

  for (const [path, bytes] of unused)
    kept.set(path.replace('__asset:', 'assets/other/chunk-').replaceAll(':', '-'), bytes)
  for (const [path, bytes] of kept) {
    out.bundle.files.push({ card, path: KEPT_FILES + path, content: bytes })
    out.skip(path, 'unusedFile')
  }
  picture ??= png && out.picture(out.t('头像', 'Avatar'), png, LIMITS.avatarSize)
  return { picture, rest, kept: [...kept.keys()] }
}
