import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { readdir, readFile, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { parseDocument } from 'yaml'
import { derivedId } from '../../core/ids.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Bundle } from '../../formats/bundle.ts'
import { asList, asObject, asText, type Loose } from '../../formats/loose.ts'
import { isClutter } from '../../formats/paths.ts'
import { readFolder } from '../../formats/read.ts'
import { checkUnpacked } from '../../formats/zip.ts'
import { Part, type Uses } from '../base.ts'
import type { Origin } from './importer.ts'

export type PeerNeeds = Uses<'db' | 'dsh' | 'dshHome' | 'preferences'>

export interface Peer {
  id: string
  plugin: string
  /** Null when the plugin is running but its data was not found. */
  path: string | null
  /** The command that removes the plugin, while it is running. */
  removal: string | null
  /** The user has imported it or declined the offer. */
  answered: boolean
}

interface Surroundings {
  home: string
  /** The paths that a plugin's rows in DSH's config give for one of its options. */
  configured: (option: string) => string[]
  workspaces: string[]
}

interface Plugin {
  /** The package's name, and how to know it under a scope or a fork's prefix. */
  name: string
  pattern: RegExp
  places: (surroundings: Surroundings) => string[]
  /** A place holds data if it has one of these. */
  signs: string[]
  /** What to read there, where the place holds other things too. */
  parts?: string[]
  /** What its config, kept elsewhere, says about one place. */
  configFor?: (home: string, place: string) => Loose
}

/** Another program's file: unreadable or malformed only means that nothing is found in it. */
function readQuietly(path: string): unknown {
  try {
    return parseDocument(readFileSync(path, 'utf8'), { logLevel: 'silent' }).toJS()
  } catch {
    return undefined
  }
}

const foldersIn = (parent: string): string[] =>
  existsSync(parent) && statSync(parent).isDirectory() ? readdirSync(parent).map((name) => join(parent, name)) : []

const xingxiConfig = (home: string): Loose => asObject(readQuietly(join(home, 'xingxi/config.json')))

const expand = (path: string): string => resolve(path.replace(/^~(?=$|[\\/])/, homedir))

const PLUGINS: Plugin[] = [
  {
    name: 'dsh-persona-memory',
    pattern: /persona-memory$/,
    places: ({ home }) => [process.env.DSH_PERSONA_MEMORY_DIR ?? '', join(home, 'persona-memory')],
    signs: ['store.json'],
    parts: ['store.json'],
  },
  {
    name: 'feiyu-memory',
    pattern: /feiyu-memory$/,
    places: ({ home, configured }) => [
      ...configured('dataDir').filter(isAbsolute),
      join(home, 'feiyu-diary'),
      join(home, 'profiles/desktop/[object Object]'),
    ],
    signs: ['manifest.json'],
    parts: ['manifest.json', 'persona.md', 'relationship.json', 'lexicon.json', 'diary', '手记.md'],
  },
  {
    name: 'dsh-xingxi',
    pattern: /xingxi$/,
    places: ({ home }) => {
      const config = xingxiConfig(home)
      const bound = Object.values(asObject(config.绑定)).map(asText)
      const card = asText(config.记忆卡)
      return [...bound, card.endsWith('.md') ? dirname(card) : card, ...foldersIn(join(home, 'xingxi/会话'))]
    },
    signs: ['记忆卡.md', '日记', '原始对话', '.xingxi.json'],
    configFor(home, place) {
      const config = xingxiConfig(home)
      const bound = Object.entries(asObject(config.绑定)).filter(([, path]) => expand(asText(path)) === place)
      return { ...config, 绑定: Object.fromEntries(bound) }
    },
  },
  {
    name: 'dsh-whale-memory',
    pattern: /whale-memory$/,
    places: ({ configured, workspaces }) => [...configured('root'), ...workspaces, process.cwd()],
    signs: ['memory/persona/core.md'],
    parts: ['memory', 'tasks/pending.md', 'inbox_files'],
  },
  {
    name: 'dsh-memory-graph',
    pattern: /memory-graph$/,
    places: ({ configured }) => [...configured('vaultDir'), join(homedir(), 'dsh-memory')],
    signs: ['vault.json'],
    parts: ['vault.json', 'projects.json', 'cards', 'entities', 'episodes'],
  },
]

/** The plugin rows of DSH's config files. */
function configRows(home: string): Loose[] {
  const files = [home, ...foldersIn(join(home, 'profiles'))].map((folder) => join(folder, 'cordis.patch.yml'))
  const patches = files.flatMap((file) => asList(readQuietly(file))).map(asObject)
  return patches.flatMap((patch) => [patch, ...asList(patch.insert).map(asObject)])
}

function removalCommand(home: string, name: string): string {
  const has = (profile: string): boolean =>
    name in asObject(asObject(readQuietly(join(profile, 'package.json'))).dependencies)
  const profiles = foldersIn(join(home, 'profiles'))
    .filter(has)
    .map((profile) => basename(profile))
  const quoted = (word: string): string => (/^[\w@/.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)
  const profile = profiles.includes('web') ? 'web' : (profiles[0] ?? 'web')
  return `dsh plugin --profile ${quoted(profile)} remove ${quoted(name)}`
}

/** The files at or under a path, without links and clutter. */
async function* filesAt(root: string, path: string): AsyncGenerator<{ path: string; size: number }> {
  const entry = await stat(join(root, path)).catch(() => undefined)
  if (entry?.isFile()) yield { path, size: entry.size }
  if (!entry?.isDirectory()) return
  for (const child of await readdir(join(root, path), { withFileTypes: true })) {
    const inside = path ? `${path}/${child.name}` : child.name
    if (!child.isSymbolicLink() && child.name !== 'node_modules' && !isClutter(`${inside}/`))
      yield* filesAt(root, inside)
  }
}

/** The data that other memory plugins keep on this machine. It is only ever read. */
export class Peers extends Part<PeerNeeds> {
  async list(): Promise<Peer[]> {
    const { dsh, dshHome: home } = this.needs
    const [running, past] = await Promise.all([dsh.plugins(), dsh.pastConversations()])
    const workspaces = past.map(({ project }) => project)
    const rows = configRows(home)
    const answered = this.#answered()
    return PLUGINS.flatMap(({ name, pattern, places, signs }) => {
      const configured = (option: string): string[] =>
        rows
          .filter((row) => pattern.test(asText(row.name)) || pattern.test(asText(row.id)))
          .map((row) => asText(asObject(row.config)[option]))
      const candidates = places({ home, configured, workspaces }).filter(Boolean)
      const paths = new Set(candidates.map(expand))
      const found = [...paths].filter((path) => signs.some((sign) => existsSync(join(path, sign))))
      const installed = running.find((plugin) => pattern.test(plugin))
      const removal = installed ? removalCommand(home, installed) : null
      return (found.length === 0 && installed ? [null] : found).map((path): Peer => {
        const id = derivedId(name, path ?? '')
        return { id, plugin: name, path, removal, answered: answered.includes(id) }
      })
    })
  }

  /** One plugin's data as an import's source. */
  async origin(id: string): Promise<Origin> {
    const { plugin, path } = (await this.list()).find((one) => one.id === id) ?? {}
    if (!path) throw new Refusal('not-found', '找不到这个插件的数据了', "That plugin's data is no longer there")
    const name = `${plugin} · ${basename(path)}`
    return { name, read: () => this.#read(plugin, path), onImported: () => this.answer(id) }
  }

  async #read(plugin: string | undefined, path: string): Promise<Bundle> {
    const { parts = [''], configFor } = PLUGINS.find(({ name }) => name === plugin) ?? {}
    const names: string[] = []
    let size = 0
    for (const part of parts) {
      for await (const file of filesAt(path, part)) {
        size += file.size
        checkUnpacked(names.push(file.path), size, path)
      }
    }
    const files = new Map<string, Uint8Array>()
    // Under the folder's name, as a zip of it would be, so that both give the same records.
    for (const name of names) files.set(`${basename(path)}/${name}`, await readFile(join(path, name)))
    if (configFor) files.set('config.json', Buffer.from(JSON.stringify(configFor(this.needs.dshHome, path))))
    return readFolder(files, basename(path), this.needs.preferences)
  }

  /** The offer has been taken or declined, and is not made again. */
  answer(id: string): void {
    this.needs.db.setState('peersAnswered', [...new Set([...this.#answered(), id])])
  }

  #answered(): string[] {
    return this.needs.db.state<string[]>('peersAnswered') ?? []
  }
}
