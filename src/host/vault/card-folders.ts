import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'
import { derivedId } from '../../core/ids.ts'
import type { Card } from '../../core/records/schema.ts'
import { causedBy, type Problems, Refusal } from '../../core/refusal.ts'
import { decodeText } from '../../formats/bytes.ts'
import { filesUnder, namesIn } from '../files.ts'
import type { Preferences } from '../store/preferences.ts'
import { inside } from './inside.ts'

export const OWN_FILES = { persona: 'persona.md', notes: 'notes.md' } as const
export const SHARED_FOLDER = 'files'

/** Any text as one harmless path segment, on every system. */
export const fileName = (text: string): string =>
  [...text.replace(/[^\p{L}\p{N}_-]+/gu, ' ').trim()].slice(0, 40).join('').trim()

export const isHidden = (name: string): boolean => /(?:^|\/)\./.test(name)

const withoutFences = (markdown: string): string =>
  markdown.replace(/^ {0,3}(`{3,}|~{3,})[^\n]*\n[\s\S]*?(^ {0,3}\1[`~]*[ \t]*$|(?![\s\S]))/gm, '').trim()

/** The cards' folders by their marks. */
export function foldersIn(root: string): Map<string, string> {
  const marked = namesIn(root).filter((name) => /-[0-9a-z]{12}$/.test(name))
  return new Map(marked.map((name) => [name.slice(-12), join(root, name)]))
}

/** A listing holds until the folder changes, and for a second at most, since some disks keep only rough time. */
const stampOf = (root: string): string =>
  [root, statSync(root, { throwIfNoEntry: false })?.ctimeMs, Math.floor(performance.now() / 1000)].join()

/** Each card's folder on disk: the user's persona.md and notes.md, the shared files, and the vault's pages. */
export class CardFolders {
  readonly #dir: string
  readonly #preferences: Preferences
  readonly #problems: Problems
  #listed = { root: '', stamp: '', folders: new Map<string, string>() }

  constructor(dir: string, preferences: Preferences, problems: Problems) {
    this.#problems = problems
    this.#dir = dir
    this.#preferences = preferences
  }

  get root(): string {
    return resolve(this.#dir, this.#preferences.settings.vaultDir || 'vault')
  }

  /** Found by the mark at the end of its name, so that it stays put when the card is renamed. */
  existing(card: string): string | undefined {
    const { root } = this
    const known = this.#listed.root === root ? this.#listed.folders.get(derivedId(card)) : undefined
    if (known && existsSync(known)) return known
    const stamp = stampOf(root)
    if (known || stamp !== this.#listed.stamp) this.#listed = { root, stamp, folders: foldersIn(root) }
    return this.#listed.folders.get(derivedId(card))
  }

  /** Creates the folder if need be. */
  of(card: Pick<Card, 'id' | 'name'>): string {
    const found = this.existing(card.id)
    const folder = found ?? join(this.root, `${fileName(card.name) || 'card'}-${derivedId(card.id)}`)
    mkdirSync(join(folder, SHARED_FOLDER), { recursive: true, mode: 0o700 })
    this.#listed.folders.set(derivedId(card.id), folder)
    if (!found) this.#listed.stamp = stampOf(this.root)
    return folder
  }

  /** One of the user's two files as it stands; empty if there is none. Refuses one that is not UTF-8. */
  readOwn(card: Card, which: keyof typeof OWN_FILES): string {
    const folder = this.existing(card.id)
    const path = folder && join(folder, OWN_FILES[which])
    return path && existsSync(path) ? decodeText(readFileSync(path), path) : ''
  }

  /** What those files say outside code fences. Read for every request, so an edit needs no restart. */
  ownText(card: Card): Record<keyof typeof OWN_FILES, string> {
    const textOf = (which: keyof typeof OWN_FILES): string => {
      const key = `${which} of ${card.id}`
      try {
        const text = withoutFences(this.readOwn(card, which))
        this.#problems.delete(key)
        return text
      } catch (error) {
        if (!this.#problems.has(key))
          this.#problems.set(
            key,
            causedBy(
              error,
              'invalid',
              `${OWN_FILES[which]} 没有发给模型`,
              `${OWN_FILES[which]} is not being sent to the model`,
            ),
          )
        return ''
      }
    }
    return { persona: textOf('persona'), notes: textOf('notes') }
  }

  /** All that the user put in a card's folder, by paths in it. */
  ownPaths(card: string): string[] {
    const folder = this.existing(card)
    if (!folder) return []
    const written = Object.values(OWN_FILES).filter(
      (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size,
    )
    return [...written, ...filesUnder(join(folder, SHARED_FOLDER)).map((name) => `${SHARED_FOLDER}/${name}`)]
  }

  removeOwn(card: string): void {
    const folder = this.existing(card)
    for (const path of folder ? this.ownPaths(card) : []) rmSync(join(folder ?? '', path))
  }

  /** Names are relative to the shared folder and use `/`. Links and hidden files are left out. */
  sharedFiles(card: Card): { name: string; size: number }[] {
    const folder = this.existing(card.id)
    const shared = folder && join(folder, SHARED_FOLDER)
    if (!shared) return []
    return filesUnder(shared)
      .filter((name) => !isHidden(name))
      .map((name) => ({ name, size: statSync(join(shared, name)).size }))
  }

  /** Where a shared file is or would be. Neither `..` nor a link leads out of the folder. */
  sharedPath(card: Card, name: string): string {
    const shared = realpathSync(join(this.of(card), SHARED_FOLDER))
    const path = inside(shared, name)
    let existing = path ?? shared
    while (!existsSync(existing)) existing = resolve(existing, '..')
    if (path && (realpathSync(existing) + sep).startsWith(shared + sep)) return path
    throw new Refusal('forbidden', `name：“${name}”不在共享文件夹里`, `name: "${name}" is outside the shared folder`)
  }
}
