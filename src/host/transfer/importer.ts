import { setImmediate } from 'node:timers/promises'
import { newId } from '../../core/ids.ts'
import { causedBy, Refusal } from '../../core/refusal.ts'
import { iso, MINUTE } from '../../core/time.ts'
import type { Bundle, StagedChat } from '../../formats/bundle.ts'
import { Part, type Uses } from '../base.ts'
import { pace } from '../jobs/pace.ts'
import type { NewPicture } from '../store/pictures.ts'
import type { Backups } from './backups.ts'
import { type Chats, type ListedChat, onlyChats } from './chats.ts'
import { type CommitNeeds, prepare } from './commit.ts'
import { settleJournal } from './own-files.ts'
import type { Choices } from './plan.ts'
import { checkBundle, checkPictures, onlyCard, type Source } from './source.ts'
import { Staging } from './staging.ts'
import { withChats } from './summary.ts'

interface Needs extends CommitNeeds, Uses<'db' | 'dsh' | 'jobs' | 'erasure'> {
  backups: Pick<Backups, 'make'>
  chats: Chats
}

/** An upload, another plugin's folder or a backup. */
export interface Origin {
  name: string
  read(staging: Staging): Promise<Bundle>
  isBackup?: true
  onImported?(): void
}

export interface Request extends Choices {
  preview: boolean
  /** Previews it, and keeps it for `resume`. */
  stage: boolean
  /** The caller's own name for it, by which to ask for progress. */
  job?: string
  /** The ids of the chats to take, if not all. */
  chats?: string[]
}

/** `undo` and `staged` are ids. */
export type ImportReply = ReturnType<typeof prepare>['reply'] & {
  undo: string | null
  staged: string | null
  /** Only for a chat export, with the card that an earlier one of these chats went to. */
  chats?: ListedChat[]
  holder?: string
}

interface Progress {
  stage: 'reading' | 'checking' | 'backing-up' | 'saving'
  fraction: number
}

interface Staged {
  origin: Origin
  source: Source
  staging: Staging
  usedAt: number
}

/** A page that was closed over a preview never says so. */
const ABANDONED_AFTER = 60 * MINUTE
/** SQLite's page cache, in its unit of negative kilobytes. A small one writes the index of ids over and over. */
const CACHE = { importing: -16_000, usual: -2000 }

/** Reads a source once, previews it for any choices, and commits it in one transaction. Its chats follow in steps. */
export class Importer extends Part<Needs> {
  readonly #staged = new Map<string, Staged>()
  readonly #progress = new Map<string | undefined, Progress>()
  #commits: Promise<unknown> = Promise.resolve()

  constructor(needs: Needs) {
    super(needs)
    this.#settleJournal()
    if (Staging.sweep(needs.dir)) needs.store.dropUnnamed()
    const abandoned = (): string[] =>
      [...this.#staged].filter(([, { usedAt }]) => Math.abs(Date.now() - usedAt) > ABANDONED_AFTER).map(([id]) => id)
    needs.jobs.add({
      name: 'staging',
      trouble: ['没能清理导入留下的临时文件', "An import's temporary files could not be removed"],
      isShared: true,
      isDue: () => abandoned().length > 0,
      work: () => this.drop(...abandoned()),
    })
  }

  async run(origin: Origin, request: Request): Promise<ImportReply> {
    const { dir, cards, preferences } = this.needs
    if (request.card && !origin.isBackup) cards.require(request.card)
    const staging = new Staging(dir, (fraction) => this.#report(request, 'reading', fraction))
    let reply: ImportReply | undefined
    try {
      await this.#report(request, 'reading')
      const onProgress = (fraction: number): unknown => this.#report(request, 'checking', fraction)
      const source = await checkBundle(await origin.read(staging), origin.name, preferences.moment, onProgress)
      if (!origin.isBackup) await checkPictures(source, origin.name)
      this.#staged.set(staging.id, { origin, source, staging, usedAt: Date.now() })
      reply = await this.resume(staging.id, { ...request, preview: request.preview || request.stage })
      return { ...reply, staged: request.stage ? staging.id : null }
    } catch (error) {
      return refuse(error)
    } finally {
      this.#progress.delete(request.job)
      if (!reply || !request.stage) await this.drop(staging.id).finally(() => staging.remove())
    }
  }

  /** Previews or commits a staged source. One whose commit failed stays, for another try. */
  async resume(id: string, request: Request): Promise<ImportReply> {
    const staged = this.#staged.get(id)
    if (!staged)
      throw new Refusal(
        'not-found',
        '这次预览已经过期，请重新选择要导入的内容',
        'This preview has expired. Please start again',
      )
    staged.usedAt = Date.now()
    const { isBackup } = staged.origin
    // Chats are only ever added.
    const mode = isBackup ? 'restore' : staged.source.chats ? 'merge' : request.mode
    const choices: Request = { ...request, mode }
    let { source } = staged
    if (isBackup && request.card) source = onlyCard(source, request.card)
    if (source.chats && request.chats) source = onlyChats(source, request.chats)
    if (request.preview) {
      const { reply, chats } = prepare(this.needs, source, choices)
      const previewed = { ...reply, undo: null, staged: id }
      if (!source.chats) return previewed
      return {
        ...withChats(previewed, await this.needs.chats.list(chats), this.needs.preferences.t),
        holder: this.needs.chats.holderOf(chats),
      }
    }
    this.#staged.delete(id)
    const committing = this.#commits.then(() => this.#commit({ ...staged, source }, choices))
    this.#commits = committing.catch(() => this.#staged.set(id, staged)).then(() => this.#progress.delete(request.job))
    return committing.catch(refuse)
  }

  async drop(...ids: string[]): Promise<void> {
    const { db, store } = this.needs
    for (const { source, staging } of ids.flatMap((id) => this.#staged.get(id) ?? [])) {
      this.#staged.delete(staging.id)
      await staging.remove()
      await db.writable()
      // A commit that failed may have moved some in.
      const moved = [...source.pictures.keys()].filter((hash) => store.pictures.has(hash))
      if (moved.length > 0) store.dropUnnamed(moved)
    }
  }

  /** After any import that is still being saved, since it may be this one. */
  undo(id: string): Promise<void> {
    const undoing = this.#commits.then(() => this.needs.history.undo(id))
    this.#commits = undoing.catch(() => {})
    return undoing
  }

  progress(job: string): Progress | null {
    return this.#progress.get(job) ?? null
  }

  async close(): Promise<void> {
    await this.#commits
    await this.drop(...this.#staged.keys())
  }

  async #commit({ origin, source, staging }: Staged, request: Request): Promise<ImportReply> {
    const { db, store, backups, erasure, dsh } = this.needs
    // The store moves a picture in, so one that lies in a backup is copied first.
    const pictures: NewPicture[] = []
    for (const [hash, content] of source.pictures) {
      await pace()
      if (!('path' in content)) pictures.push(content)
      else if (!origin.isBackup) pictures.push({ hash, ...content })
      else if (!store.pictures.has(hash)) pictures.push({ hash, path: staging.copy(content) })
    }
    if (request.mode === 'replace' || request.mode === 'restore') {
      await this.#report(request, 'backing-up')
      await backups.make(request.mode)
    }
    await this.#report(request, 'saving')
    await db.writable()
    const { lastErasure } = store
    let reply: ImportReply
    let chats: StagedChat[] = []
    try {
      db.connection.exec(`PRAGMA cache_size = ${CACHE.importing}`)
      reply = db.transaction(() => {
        const prepared = prepare(this.needs, source, request)
        chats = prepared.chats
        return { ...prepared.reply, undo: prepared.commit(origin.name, pictures), staged: null }
      })
      origin.onImported?.()
    } finally {
      db.connection.exec(`PRAGMA cache_size = ${CACHE.usual}`)
      this.#settleJournal()
    }
    if (source.chats) reply = await this.#saveChats(reply, chats, origin.name, request)
    await staging.remove()
    if (store.lastErasure > lastErasure) await erasure.settle()
    if (reply.conversations > 0) await dsh.refresh()
    return reply
  }

  /** What a fault leaves saved can be undone, and another try adds the rest. */
  async #saveChats(reply: ImportReply, staged: StagedChat[], name: string, request: Request): Promise<ImportReply> {
    const { chats, history, preferences } = this.needs
    const entry = { id: reply.undo ?? newId(), at: iso(Date.now()), name, mode: request.mode, cards: reply.cards }
    let { undo } = reply
    const listed = await chats.save(staged, (added, fraction) => {
      this.#report(request, 'saving', fraction)
      if (added.length === 0) return
      history.extend(entry, added)
      undo = entry.id
    })
    return withChats({ ...reply, undo }, listed, preferences.t)
  }

  #report({ job }: Request, stage: Progress['stage'], fraction = 0): Promise<void> {
    this.#progress.set(job, { stage, fraction })
    return setImmediate()
  }

  #settleJournal(): void {
    const { dir, db, history } = this.needs
    settleJournal(dir, db, (id) => history.list().some((entry) => entry.id === id))
  }
}

function refuse(error: unknown): never {
  if (error instanceof Refusal) throw error
  const zh = '没能导入，请看看磁盘是否已满，或者要导入的内容是否还在'
  const en = "The import failed; check that the disk isn't full and that the source is still there"
  throw causedBy(error, 'unavailable', zh, en)
}
