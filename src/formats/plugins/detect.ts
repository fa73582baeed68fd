import { Refusal } from '../../core/refusal.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { bufferOf } from '../bytes.ts'
import { Collector, type Folder } from '../collector.ts'
import { readFeiyu } from './feiyu.ts'
import { readMemoryGraph } from './memory-graph.ts'
import { readWhale } from './whale.ts'
import { hasChapters, NOT_DATA, readXingxi } from './xingxi.ts'

const READERS = { feiyu: readFeiyu, whale: readWhale, 'memory-graph': readMemoryGraph }
type Plugin = keyof typeof READERS | 'xingxi'

const headOf = (bytes: Buffer): string => bytes.toString('utf8', 0, 1 << 16)
const SESSION = /(?:^|\/)会话\/[^/]+\/$/

/** A file that gives a plugin's folder away: how its path ends, and what it holds. The first that fits a folder counts. */
const SIGNS: [plugin: Plugin, ending: RegExp, fits?: (bytes: Buffer) => boolean][] = [
  ['feiyu', /(?<=^|\/)manifest\.json$/, (bytes) => bytes.includes('feiyu-memory')],
  ['feiyu', /(?<=^|\/)persona\.md$/, (bytes) => bytes.includes('feiyu:anchor')],
  ['feiyu', /(?<=^|\/)diary\/\d{4}-\d\d\.jsonl$/],
  ['whale', /(?<=^|\/)(?:memory\/)?(?:persona\/core|long\/facts)\.md$/],
  ['memory-graph', /(?<=^|\/)vault\.json$/, (bytes) => bytes.includes('dsh-memory-graph')],
  ['memory-graph', /(?<=^|\/)cards\/\d{4}-\d\d\/c-\d{8}-\w+\.md$/],
  ['xingxi', /(?<=^|\/)(?:\.xingxi\.json|(?=[^/]*记忆卡)[^/]*\.md|(?:日记|原始对话)\/\d{4}-\d\d-\d\d\.\w+)$/],
  ['xingxi', /(?<=(?:^|\/)会话\/[^/]+\/)[^/]+\.md$/],
]

/** Xingxi's older layouts have only Markdown to go by, so these count when nothing but backups is found. */
const FAINT_SIGNS: typeof SIGNS = [
  ['xingxi', /(?<=^|\/)[^/]+\.md$/, (bytes) => hasChapters(headOf(bytes).trim())],
  ['xingxi', /(?<=^|\/)[^/]+\.md$/, (bytes) => /^- \*\*\d\d-\d\d[^*\n]*\*\*[：:]/m.test(headOf(bytes))],
  ['xingxi', /(?<=^|\/)(?=[^/]*(?:我是谁|对方是谁|我们的约定))[^/]*\.md$/],
]

/** The folders that hold a path, innermost first and each with its closing slash; the outermost is ''. */
const parentsOf = (path: string): string[] =>
  ['', ...[...path.matchAll(/\/(?!$)/g)].map(({ index }) => path.slice(0, index + 1))].reverse()

function rootsBy(signs: typeof SIGNS, folder: Folder): Map<string, Plugin> {
  const found = new Map<string, Plugin>()
  for (const [plugin, ending, fits] of signs) {
    for (const [path, bytes] of folder) {
      const match = ending.exec(path)
      const root = match && path.slice(0, match.index)
      if (root !== null && !found.has(root) && (fits?.(bufferOf(bytes)) ?? true)) found.set(root, plugin)
    }
  }
  const current = [...found].filter(([root]) => !NOT_DATA.test(root))
  const roots = new Map(current.length > 0 ? current : found)
  const isNested = (root: string): boolean =>
    root !== '' && !SESSION.test(root) && parentsOf(root).some((parent) => roots.has(parent))
  return new Map([...roots].filter(([root]) => !isNested(root)))
}

/** Xingxi keeps its diary in 日记/, but so does anybody else. */
export function hasSignBesideDiary(folder: Folder): boolean {
  const rest = new Map([...folder].filter(([path]) => !/(?:^|\/)日记\/\d{4}-/.test(path)))
  return rootsBy([...SIGNS, ...FAINT_SIGNS], rest).size > 0
}

export function severalSources(name: string, sources: string[]): Refusal {
  const list = sources.slice(0, 5).join(', ') + (sources.length > 5 ? ', …' : '')
  return new Refusal(
    'invalid',
    `${name} 里有好几份数据（${list}），请一次导入一份`,
    `${name} holds several things to import (${list}). Please import one at a time`,
  )
}

/** Reads the plugin's folder that lies anywhere within `folder`, if there is one. */
export function readPluginFolder(folder: Folder, name: string, context: FormatContext): Bundle | undefined {
  const clear = rootsBy(SIGNS, folder)
  const areBackups = [...clear.keys()].every((root) => NOT_DATA.test(root))
  const roots = areBackups ? rootsBy([...SIGNS, ...FAINT_SIGNS], folder) : clear
  const parts = new Map([...roots.keys()].map((root): [string, Folder] => [root, new Map()]))
  for (const [path, bytes] of folder) {
    const root = parentsOf(path).find((parent) => roots.has(parent))
    if (root !== undefined) parts.get(root)?.set(path.slice(root.length), bytes)
  }
  const [plugin, ...others] = roots.values()
  const [part] = parts.values()
  if (!plugin || !part) return undefined
  if (others.some((other) => other !== 'xingxi' || plugin !== 'xingxi')) throw severalSources(name, [...roots.keys()])
  const out = new Collector(plugin, context)
  if (plugin === 'xingxi') readXingxi(out, parts, folder, name)
  else READERS[plugin](out, part, name)
  return out.bundle
}
