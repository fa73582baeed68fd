import { Refusal } from '../core/refusal.ts'
import { readArchive } from './archive.ts'
import type { Bundle, Content, FormatContext } from './bundle.ts'
import { bufferOf, cutShort, foreign, notUtf8 } from './bytes.ts'
import { isLorebook, readLorebook } from './cards/lorebook.ts'
import { isPng } from './cards/png.ts'
import { isCard, noCardIn, readCard, readPngCard } from './cards/read-card.ts'
import type { Folder } from './collector.ts'
import { looksLikeJson, parseJson } from './json.ts'
import { asObject, asText } from './loose.ts'
import { baseName, cleanPath, isClutter } from './paths.ts'
import { hasSignBesideDiary, readPluginFolder, severalSources } from './plugins/detect.ts'
import { isPersonaMemory, readPersonaMemory } from './plugins/persona-memory.ts'
import { readDiaryFolder, readText } from './text/read-text.ts'
import { isZip, unzip } from './zip.ts'

/** A .dshpack or CHARX may come inside a zip; a third level is more likely a zip that holds itself. */
const DEEPEST_ZIP = 2
const OTHER_PICTURE = /^(?:\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(?:avif|hei))/s
const UTF_16 = /^(?:\xff\xfe|\xfe\xff)/

export function readParsed(
  json: unknown,
  name: string,
  context: FormatContext,
  entries?: Map<string, Content>,
): Bundle {
  const root = asObject(json)
  if (asText(root.format).toLowerCase() === 'keepsake') return readArchive(root, name, entries)
  if (isCard(json)) return readCard(json, name, context)
  if (isLorebook(json)) return readLorebook(json, name, context)
  if (isPersonaMemory(json)) return readPersonaMemory(json, name, context)
  throw foreign(name)
}

/** Reads one file, whose content decides its format. Throws a `Refusal` that names what is wrong with it. */
export function readBundle(source: Uint8Array, name: string, context: FormatContext, depth = 0): Bundle {
  const bytes = bufferOf(source)
  if (bytes.length === 0) throw new Refusal('invalid', `${name} 是空文件`, `${name} is empty`)
  if (isPng(bytes)) return readPngCard(bytes, name, context)
  if (looksLikeJson(bytes)) return readParsed(parseJson(bytes, name), name, context)
  if (isZip(bytes) && depth < DEEPEST_ZIP) return readFolder(unzip(bytes, name), name, context, depth + 1)
  const head = bytes.toString('latin1', 0, 16)
  // A CHARX behind a picture that has lost its end is no zip any more.
  if (OTHER_PICTURE.test(head)) throw bytes.includes('PK\x03\x04') ? cutShort(name) : noCardIn(name)
  if (UTF_16.test(head)) throw notUtf8(name)
  // Of the plugins' files, only a xingxi memory card makes sense alone.
  const bundle = readPluginFolder(new Map([['card.md', bytes]]), name, context) ?? readText(bytes, name, context)
  if (!bundle) throw foreign(name)
  return bundle
}

/** The paths that lie least deep. */
function outermost(paths: string[]): string[] {
  const byDepth = Map.groupBy(paths, (path) => path.split('/').length)
  return byDepth.get(Math.min(...byDepth.keys())) ?? []
}

function readCharx(folder: Folder, cardPath: string, name: string, context: FormatContext): Bundle | undefined {
  const json = parseJson(folder.get(cardPath) as Uint8Array, cardPath)
  if (!isCard(json)) return undefined
  const root = cardPath.slice(0, -'card.json'.length)
  const inside = [...folder].filter(([path]) => path.startsWith(root) && path !== cardPath)
  return readCard(json, name, context, {
    files: new Map(inside.map(([path, bytes]) => [path.slice(root.length), bytes])),
  })
}

/** The same for a folder, given as its files by relative path. */
export function readFolder(files: Map<string, Uint8Array>, name: string, context: FormatContext, depth = 1): Bundle {
  const folder: Folder = new Map(
    [...files]
      .map(([path, bytes]) => [cleanPath(path, name), bytes] as const)
      .filter(([path]) => path && !isClutter(path))
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  )
  const paths = [...folder.keys()]
  const plugin = readPluginFolder(folder, name, context)
  const isOnlyDiary = plugin?.format === 'xingxi' && plugin.conversations.length === 0 && !hasSignBesideDiary(folder)
  if (plugin) return (isOnlyDiary && readDiaryFolder(folder, name, context)) || plugin

  const named = (pattern: RegExp): string[] => outermost(paths.filter((path) => pattern.test(baseName(path))))
  const [cardPath, anotherCard] = named(/^card\.json$/)
  const charx = cardPath && !anotherCard && readCharx(folder, cardPath, name, context)
  if (charx) return charx
  const diary = named(/^store\.json$/).length === 0 && readDiaryFolder(folder, name, context)
  if (diary) return diary

  const candidates = [
    named(/^store\.json$/),
    named(/\.(?:json|charx|dshpack|zip|a?png)$/i),
    paths.length === 1 ? paths : [],
  ]
  const [only, ...others] = candidates.find((list) => list.length > 0) ?? []
  if (!only) throw foreign(name)
  if (others.length > 0) throw severalSources(name, [only, ...others])
  return readBundle(folder.get(only) as Uint8Array, baseName(only), context, depth)
}
