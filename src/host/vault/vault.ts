import { existsSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { equal } from '../../core/equal.ts'
import { derivedId, newId } from '../../core/ids.ts'
import type { Language } from '../../core/language.ts'
import { Part, type Uses } from '../base.ts'
import { removeUnfinished } from '../files.ts'
import type { Run } from '../jobs/jobs.ts'
import { pace } from '../jobs/pace.ts'
import { foldersIn } from './card-folders.ts'
import { createOwnFiles, moveFolder, pathFor, pathsIn, putPage, readPage, tidyAway } from './files.ts'
import { allOf, FOLDERS, FRONT_PAGE, gather, type Stale, staleAfter } from './layout.ts'
import { renderPage } from './pages.ts'

type Needs = Uses<'dir' | 'store' | 'preferences' | 'problems' | 'folders' | 'jobs' | 'erasure'>

/** What the pages on disk were written under. The place is the setting and not its path, since a data folder can move. */
interface Written {
  vaultDir: string
  language: Language
  zone: string
}

/** Keeps each card's folder of Markdown in step. A commit notes the pages that it outdates, and a job rewrites them. */
export class Vault extends Part<Needs> {
  /** Resolves once the files are up to date, or can't be brought so. */
  readonly settle: () => Promise<void>
  /** What this process last followed, so that two that differ in language don't take turns rewriting. */
  #followed: Written | undefined

  constructor(needs: Needs) {
    const { store, jobs, erasure, problems } = needs
    super(needs)
    store.withEachWrite((changed, replaced) => this.#note(staleAfter(changed, replaced, store, this.#written.zone)))
    this.settle = jobs.add({
      name: 'vault',
      trouble: [
        '没能更新 Markdown 文件夹，记忆本身不受影响',
        'The Markdown vault could not be updated; the memories are safe',
      ],
      isDue: () => !equal(this.#wanted, this.#followed) || this.#noted().length > 0,
      work: (run) => this.#work(run),
    })
    erasure.reach({
      name: 'vault',
      trouble: ['抹除的内容可能还在 Markdown 文件夹里', 'What you erased may still be in the Markdown vault'],
      // It waits for the job, which another process may be running: two writers could undo each other's work.
      scrub: async (_, { pause }) => {
        const owed = this.#noted()
        for (; ; await setTimeout(50)) {
          await pause()
          await this.settle()
          if (!owed.some((key) => store.db.state(key))) return
          if (problems.has('vault')) throw problems.get('vault')
        }
      },
    })
  }

  /** The pages that should be on disk and are missing, and the files of the user's that stand in a page's place. */
  async survey(): Promise<{ missing: Stale[]; taken: string[] }> {
    const { store, folders } = this.needs
    const [missing, taken]: [Stale[], string[]] = [[], []]
    for (const all of store.cards().flatMap(({ id }) => allOf(id))) {
      const folder = folders.existing(all.card)
      const paths = folder ? pathsIn(folder, FOLDERS[all.kind]) : undefined
      for (const page of (await gather(store, [all], this.#written.zone)).pages.keys()) {
        await pace()
        const path = paths?.get(page)
        if (!path) missing.push({ ...all, pages: [page] })
        else if (!readPage(path, page)) taken.push(path)
      }
    }
    return { missing, taken }
  }

  async writeMissing(): Promise<void> {
    this.#note((await this.survey()).missing)
    await this.settle()
  }

  get #written(): Written {
    return this.needs.store.db.state('vault') ?? { ...this.#wanted, vaultDir: '' }
  }

  get #wanted(): Written {
    const { settings, language, moment } = this.needs.preferences
    return { vaultDir: settings.vaultDir, language, zone: moment.zone }
  }

  #note(stale: Stale[]): void {
    if (stale.length > 0) this.needs.store.db.setState(`stale ${newId()}`, stale)
  }

  #noted(): string[] {
    const rows = this.needs.store.db.all<{ key: string }>("SELECT key FROM state WHERE key GLOB 'stale *'")
    return rows.map(({ key }) => key)
  }

  #staleIn(keys: string[]): Stale[] {
    return keys.flatMap((key) => this.needs.store.db.state<Stale[]>(key) ?? [])
  }

  /** One page that can't be written holds up no other. */
  async #work(run: Run): Promise<void> {
    const { db } = this.needs.store
    const wanted = this.#wanted
    if (!equal(wanted, this.#followed)) await this.#follow(wanted, run)
    this.#followed = wanted
    const keys = this.#noted()
    const faults: unknown[] = []
    const groups = Map.groupBy(this.#staleIn(keys), ({ card, kind }) => `${kind} ${card}`)
    for (const stale of groups.values()) {
      await run.pause()
      if (this.#written.vaultDir !== this.#wanted.vaultDir) return
      await this.#write(stale, run, faults).catch((error) => faults.push(error))
    }
    if (faults.length > 0) throw faults[0]
    await run.pause()
    db.run('DELETE FROM state WHERE key IN (SELECT value FROM json_each(?))', JSON.stringify(keys))
  }

  /** Takes up a new place, language or time zone, and at the start any folder that is gone. */
  async #follow(wanted: Written, run: Run): Promise<void> {
    const { dir, store, folders } = this.needs
    const cards = store.cards().map(({ id }) => id)
    const old = foldersIn(resolve(dir, this.#written.vaultDir || 'vault'))
    const isSame = equal(store.db.state('vault'), wanted)
    this.#note(cards.filter((card) => !isSame || !old.has(derivedId(card))).flatMap(allOf))
    if (isSame) return
    // Those of erased cards are among the stale.
    for (const card of new Set(this.#staleIn(this.#noted()).map((stale) => stale.card))) {
      await run.pause()
      const from = this.#written.vaultDir !== wanted.vaultDir && old.get(derivedId(card))
      if (from) await moveFolder(from, folders.of({ id: card, name: basename(from).replace(/-\w+$/, '') }))
    }
    await run.pause()
    store.db.setState('vault', wanted)
  }

  /** Writes the stale pages of one card and kind. */
  async #write(stale: Stale[], run: Run, faults: unknown[]): Promise<void> {
    const { store, folders } = this.needs
    const [{ card: id, kind }] = stale as [Stale]
    const card = store.find('card', id)
    const folder = card ? folders.of(card) : folders.existing(id)
    if (!folder) return
    const written = this.#written
    const { isAll, pages, links } = await gather(store, stale, written.zone, run)
    if (card && kind === 'card' && !existsSync(pathFor(folder, FRONT_PAGE))) createOwnFiles(folder)
    for (const part of FOLDERS[kind]) removeUnfinished(join(folder, part))
    // Only an entity's file has a name that its page doesn't tell.
    const paths = pathsIn(folder, isAll || kind === 'memory' ? FOLDERS[kind] : [])
    for (const page of new Set([...pages.keys(), ...(isAll ? paths.keys() : [])])) {
      const rendered = await renderPage({ store, links, ...written }, page, pages.get(page) ?? [])
      await run.pause()
      try {
        putPage(paths.get(page) ?? pathFor(folder, page, rendered?.title), page, rendered?.bytes)
      } catch (error) {
        faults.push(error)
      }
    }
    if (!card) await tidyAway(folder)
  }
}
