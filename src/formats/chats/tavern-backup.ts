// SillyTavern's whole data folder: its cards, lorebooks and each card's chats.
import { derivedId } from '../../core/ids.ts'
import { explain, Refusal } from '../../core/refusal.ts'
import type { Bundle, FormatContext } from '../bundle.ts'
import { isLorebook, readLore, readLorebook } from '../cards/lorebook.ts'
import { readPngCard } from '../cards/read-card.ts'
import { parseJson } from '../json.ts'
import { asList, asObject, asText, type Loose } from '../loose.ts'
import { baseName } from '../paths.ts'
import { type ChatFile, readLog } from './chat-file.ts'
import type { Gatherer } from './gatherer.ts'

/** All that is read of it. Beside these lie API keys, settings, and in `backups/` the same chats again. */
const PARTS = {
  cards: /^characters\/[^/]+\.png$/i,
  worlds: /^worlds\/[^/]+\.json$/i,
  groups: /^groups\/[^/]+\.json$/i,
  chats: /^chats\/[^/]+\/[^/]+\.jsonl$/i,
  groupChats: /^group chats\/[^/]+\.jsonl$/i,
}
const FOLDER = /^(.*?)(?<![^/])(characters|worlds|groups|chats|group chats)\/(?:[^/]+\/)?[^/]+\.(?:png|jsonl?)$/is

export const isBackupPart = (path: string): boolean => Object.values(PARTS).some((part) => part.test(path))

/** The folders that hold cards, and chats or settings beside them; or the like of that without cards. */
export function backupRoots(paths: string[]): string[] {
  const all = new Set(paths)
  const signs = new Map<string, Set<string>>()
  for (const path of paths) {
    const [, root, folder = ''] = FOLDER.exec(path) ?? []
    if (root === undefined || !isBackupPart(path.slice(root.length)) || /(?:^|\/)backups\//.test(root)) continue
    signs.set(root, (signs.get(root) ?? new Set()).add(folder))
  }
  const isRoot = (root: string, { size }: Set<string>): boolean =>
    size > 1 || all.has(`${root}settings.json`) || all.has(`${root}secrets.json`)
  return [...signs].filter(([root, folders]) => isRoot(root, folders)).map(([root]) => root)
}

const stem = (path: string): string => baseName(path).replace(/\.\w+$/, '')

export class TavernBackup {
  readonly #into: Gatherer
  readonly #files: ChatFile[]
  readonly #context: FormatContext
  /** By the name of the card's file, which its folder of chats has too. */
  readonly #cards = new Map<string, string>()

  /** `files` have their paths from the backup's root. */
  constructor(into: Gatherer, files: ChatFile[], context: FormatContext) {
    this.#into = into
    this.#files = files
    this.#context = context
  }

  async read(): Promise<void> {
    const { out } = this.#into
    const worlds = new Map<string, Loose>()
    await this.#each('worlds', (bytes, path) => worlds.set(stem(path), asObject(parseJson(bytes, path))))
    const linked = new Set<string>()
    await this.#each('cards', (bytes, path) => linked.add(this.#readCard(bytes, path, worlds)))
    for (const [name, world] of worlds) {
      if (linked.has(name) || !isLorebook(world)) continue
      this.#apart(`worlds/${name}.json`, () => {
        this.#join(readLorebook(world, `${name}.json`, this.#context))
        out.skip(name, 'loneLorebook')
      })
    }
    for (const [folder, files] of Map.groupBy(this.#named('chats'), ({ path }) => path.split('/')[1] ?? ''))
      await this.#readLogs(files, this.#cards.get(folder))

    const groups = new Map<string, Loose>()
    await this.#each('groups', (bytes, path) => {
      const group = asObject(parseJson(bytes, path))
      for (const chat of [group.chat_id, ...asList(group.chats)]) groups.set(asText(chat), group)
    })
    for (const [group, files] of Map.groupBy(this.#named('groupChats'), ({ path }) => groups.get(stem(path))))
      await this.#readLogs(files, undefined, group ?? {})
  }

  #named(part: keyof typeof PARTS): ChatFile[] {
    return this.#files.filter(({ path }) => PARTS[part].test(path))
  }

  /** One file that can't be read is listed, and costs no other. */
  #apart(path: string, work: () => unknown): void {
    try {
      work()
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      this.#into.out.list(path, explain(error, this.#context.language))
    }
  }

  async #each(part: keyof typeof PARTS, read: (bytes: Buffer, path: string) => unknown): Promise<void> {
    for (const { path, chunks } of this.#named(part)) {
      const bytes = Buffer.concat(await Array.fromAsync(chunks()))
      this.#apart(path, () => read(bytes, path))
    }
  }

  /** Returns the name of the lorebook that the card links to. That is newer than the copy which the card holds. */
  #readCard(bytes: Buffer, path: string, worlds: Map<string, Loose>): string {
    const { out } = this.#into
    const [alone] = readPngCard(bytes, path, this.#context).drafts
    const original = asObject(alone?.kind === 'card' && alone.original)
    const data = asObject(original.data)
    // By its file, and not by all that it says, so that the next backup finds it however it was edited.
    const id = derivedId('sillytavern', stem(path), asText(original.create_date ?? data.create_date))
    const bundle = readPngCard(bytes, path, this.#context, id)
    const name = asText(asObject(data.extensions).world).normalize('NFC')
    const world = worlds.get(name)
    if (world) bundle.drafts = bundle.drafts.filter(({ kind }) => kind !== 'library')
    this.#join(bundle)
    this.#cards.set(stem(path), id)
    out.bundle.aliases = { ...out.bundle.aliases, [id]: alone?.id ?? id }
    if (world) readLore(out, world, id)
    return name
  }

  #join({ drafts, missingCards, pictures, files, skipped }: Bundle): void {
    const { out, spool } = this.#into
    const { bundle } = out
    if (missingCards.some(({ id }) => bundle.missingCards.some((held) => held.id === id))) return
    bundle.drafts = bundle.drafts.concat(drafts)
    bundle.missingCards.push(...missingCards)
    bundle.files.push(...files)
    const [first] = drafts
    const whose = first?.kind === 'card' ? first.name : missingCards[0]?.name
    for (const { what, why } of skipped) out.list(`${whose} · ${what}`, why)
    for (const [hash, content] of pictures) {
      if (!bundle.pictures.has(hash) && !('path' in content)) spool.append(hash, content)
      bundle.pictures.set(hash, spool.contents.get(hash) ?? content)
    }
  }

  /** Branches come last, and so are left with only what they add. */
  async #readLogs(files: ChatFile[], card: string | undefined, group?: Loose): Promise<void> {
    const [parents, branches]: [ChatFile[], ChatFile[]] = [[], []]
    for (const file of files) (/"main_chat"\s*:\s*"[^"]/.test(file.head()) ? branches : parents).push(file)
    for (const file of [...parents, ...branches]) {
      const chat = (await readLog(this.#into, file))?.chat(stem(file.path), Boolean(group))
      if (chat) await this.#into.add({ ...chat, character: asText(group?.name) || chat.character }, card)
    }
  }
}
