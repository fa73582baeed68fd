// Plain text and Markdown, which hold whatever people have pasted or kept by hand.
import { isUtf8 } from 'node:buffer'
import { translator } from '../../core/language.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { decodeText } from '../bytes.ts'
import { isLorebook, readLorebook } from '../cards/lorebook.ts'
import { isCard, readCard } from '../cards/read-card.ts'
import { type Folder, textIn } from '../collector.ts'
import { asObject, asText } from '../loose.ts'
import { titleOf } from '../paths.ts'
import { severalSources } from '../plugins/detect.ts'
import { pagesIn, readDiary } from './diary.ts'
import { readFacts } from './facts.ts'
import { objectsIn } from './fenced.ts'

const TEXT = /\.(?:md|markdown|txt)$/i
const HIDDEN = /(?:^|\/)\./

function readFenced(text: string, name: string, context: FormatContext): Bundle | undefined {
  const [only, ...others] = objectsIn(text, name).filter(({ json }) => isCard(json) || isLorebook(json))
  if (!only) return undefined
  if (others.length > 0) {
    const names = [only, ...others].map(({ json }) => asText(asObject(asObject(json).data ?? json).name) || '?')
    throw severalSources(name, names)
  }
  const bundle = isCard(only.json) ? readCard(only.json, name, context) : readLorebook(only.json, name, context)
  const why = translator(context.language)(
    '写得不太规范，已自动修补，导入后请看一眼内容',
    'It was not quite valid and has been repaired. Please look the result over',
  )
  if (only.wasRepaired) bundle.skipped.push({ what: 'JSON', why })
  return bundle
}

/** A card in a code fence, a diary or a list of facts; undefined for anything else. */
export function readText(bytes: Buffer, name: string, context: FormatContext): Bundle | undefined {
  if (bytes.includes(0) || !(TEXT.test(name) || isUtf8(bytes))) return undefined
  const text = decodeText(bytes, name)
  const fenced = readFenced(text, name, context)
  if (fenced) return fenced
  const pages = pagesIn(name, text)
  const asDiary = pages.length > 0 && readDiary(new Map([[name, pages]]), titleOf(name), context)
  return asDiary || readFacts(text, titleOf(name), context)
}

/** Undefined unless some of its text files are dated. A changelog beside a card or a program is no diary. */
export function readDiaryFolder(folder: Folder, name: string, context: FormatContext): Bundle | undefined {
  const paths = [...folder.keys()].filter((path) => !HIDDEN.test(path))
  const { texts = [], others = [] } = Object.groupBy(paths, (path) => (TEXT.test(path) ? 'texts' : 'others'))
  if (!texts.some((path) => /\d\d/.test(path)) && others.some((path) => /\.(?:json|charx|zip|dshpack)$/i.test(path)))
    return undefined
  const files = new Map(texts.map((path) => [path, pagesIn(path, textIn(folder, path))]))
  if (![...files.values()].some((pages) => pages.length > 0)) return undefined
  const bundle = readDiary(files, titleOf(name), context)
  const why = translator(context.language)('日记只带文字', 'Only text goes into the diary')
  if (others.length > 0)
    bundle.skipped.push({ what: others.slice(0, 5).join(', ') + (others.length > 5 ? ', …' : ''), why })
  return bundle
}
