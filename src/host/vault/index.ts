import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { equal } from '../../core/equal.ts'
import type { Language } from '../../core/language.ts'
import type { Host } from '../host.ts'
import type { Run } from '../jobs/jobs.ts'
import { pace } from '../jobs/pace.ts'
import { isPage, PageFiles } from './files.ts'
import { createOwnFiles, moveFolder, tidyAway } from './folder.ts'
import { FRONT_PAGE, Ledger, type PageRef } from './ledger.ts'
import { renderPage } from './pages.ts'

/** What the pages on disk were written under. The place is the setting and not its path, since a data folder can move. */
interface Written {
  vaultDir: string
  language: Language
  zone: string
}

/** Keeps each card's folder of Markdown in step with the store. */
export class Vault {
  readonly #host: Host
  readonly #ledger: Ledger
  readonly #run: () => Promise<void>
  /** Goes up with each erasure, so that a page made before it is not left on disk after it. */
  #erasures = 0
  #isStarting = true
  #followed: Written | undefined

  constructor(host: Host) {
    this.#host = host
    this.#ledger = new Ledger(host)
    this.#run = host.jobs.add({
      name: 'vault',
      trouble: [
        '没能更新 Markdown 文件夹，记忆本身不受影响',
        'The Markdown vault could not be updated; the memories are safe',
      ],
      // Compared with what this process last saw, so that two that differ in language don't take turns rewriting.
      isDue: () => !equal(this.#wanted, this.#followed) || this.#ledger.isBehind || this.#ledger.stale().length > 0,
      work: (run) => this.#work(run),
    })
    host.store.onChange((changed) => {
      const erased = changed.filter(({ kind }) => kind === 'erased').map(({ id }) => id)
      if (erased.length > 0) this.#withdraw(erased)
      if (erased.length > 0 || changed.some(({ kind }) => kind === 'settings')) setImmediate(() => this.#run())
    })
  }

  /** Resolves once the files are up to date, or can't be brought so. */
  async settle(): Promise<void> {
    await this.#run()
  }

  /** The pages that should be on disk and are missing, and the files of the user's that stand in a page's place. */
  async survey(): Promise<{ missing: PageRef[]; taken: string[] }> {
    const [missing, taken]: [PageRef[], string[]] = [[], []]
    for (const card of this.#host.store.cards()) {
      const files = this.#filesOf(card.id)
      for (const ref of this.#ledger.pages(card.id)) {
        await pace()
        const path = files?.pathOf(ref.page)
        if (!path || !existsSync(path)) missing.push(ref)
        else if (!isPage(path, ref.page)) taken.push(path)
      }
    }
    return { missing, taken }
  }

  async writeMissing(): Promise<void> {
    this.#ledger.markStale((await this.survey()).missing)
    await this.settle()
  }

  get #written(): Written | undefined {
    return this.#host.db.state('vault')
  }

  get #wanted(): Written {
    const { settings, language, moment } = this.#host.preferences
    return { vaultDir: settings.vaultDir, language, zone: moment.zone }
  }

  /** A card's folder where the pages are now, which until a move is done is not where the settings say. */
  #filesOf(card: string): PageFiles | undefined {
    const { dir, folders } = this.#host
    const folder = folders.existing(card, resolve(dir, this.#written?.vaultDir || 'vault'))
    return folder ? new PageFiles(folder) : undefined
  }

  /** Deletes the pages that show erased records before the erasure is even answered; the next pass writes them anew. */
  #withdraw(ids: string[]): void {
    this.#erasures++
    for (const [card, refs] of Map.groupBy(this.#ledger.showing(ids), (ref) => ref.card)) {
      const files = this.#filesOf(card)
      for (const { page } of refs) files?.remove(page)
      this.#ledger.markStale(refs)
    }
  }

  async #work(run: Run): Promise<void> {
    const ledger = this.#ledger
    if (this.#isStarting) ledger.markStale((await this.survey()).missing)
    this.#isStarting = false
    const wanted = this.#wanted
    if (!equal(wanted, this.#followed)) await this.#follow(wanted)
    this.#followed = wanted
    while (ledger.isBehind) {
      await run.pause()
      ledger.advance()
    }
    await this.#writeStale(run)
  }

  async #follow(wanted: Written): Promise<void> {
    const { db, store, folders } = this.#host
    const written = this.#written
    if (equal(written, wanted)) return
    for (const { id } of store.cards()) {
      const from = written?.vaultDir !== wanted.vaultDir && this.#filesOf(id)?.folder
      if (from) await moveFolder(from, folders.existing(id) ?? join(folders.root, basename(from)))
      this.#ledger.markStale([...this.#ledger.pages(id)])
    }
    db.transaction(() => {
      if (written?.zone !== wanted.zone) this.#ledger.rewind()
      db.setState('vault', wanted)
    })
  }

  /** One page that can't be written holds up no other. */
  async #writeStale(run: Run): Promise<void> {
    const { store, folders } = this.#host
    let fault: unknown
    for (const [id, refs] of Map.groupBy(this.#ledger.stale(), (ref) => ref.card)) {
      if (this.#written?.vaultDir !== this.#wanted.vaultDir) break
      const card = store.find('card', id)
      const files = card ? new PageFiles(folders.of(card)) : this.#filesOf(id)
      for (const ref of refs) {
        await run.pause()
        try {
          if (!files || (await this.#writePage(files, ref))) this.#ledger.markFresh(ref)
        } catch (error) {
          fault ??= error
        }
      }
    }
    if (fault) throw fault
  }

  /** False if an erasure came in between, and it must be done again. */
  async #writePage(files: PageFiles, ref: PageRef): Promise<boolean> {
    const erasures = this.#erasures
    const page = await renderPage(this.#host, this.#ledger, ref)
    const isFront = ref.page === FRONT_PAGE
    if (page && isFront && !existsSync(files.pathOf(FRONT_PAGE))) await createOwnFiles(files.folder)
    if (page && erasures === this.#erasures) await files.write(ref.page, page.title, page.bytes)
    const isCurrent = erasures === this.#erasures
    if (!page || !isCurrent) files.remove(ref.page)
    if (!page && isFront) await tidyAway(files.folder)
    return isCurrent
  }
}
