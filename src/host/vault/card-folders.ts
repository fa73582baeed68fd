import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'
import { derivedId } from '../../core/ids.ts'
import type { Card } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import { filesUnder, namesIn } from '../files.ts'
import type { Preferences } from '../store/preferences.ts'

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
  #listed = { root: '', stamp: '', folders: new Map<string, string>() }

  constructor(dir: string, preferences: Preferences) {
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

  /** One of the user's two files as it stands; empty if there is none. */
  readOwn(card: Card, which: keyof typeof OWN_FILES): string {
    const folder = this.existing(card.id)
    const path = folder && join(folder, OWN_FILES[which])
    return path && existsSync(path) ? new TextDecoder().decode(readFileSync(path)).replaceAll('\r\n', '\n') : ''
  }

  /** What those files say outside code fences. Read for every request, so an edit needs no restart. */
  ownText(card: Card): Record<keyof typeof OWN_FILES, string> {
    return { persona: withoutFences(this.readOwn(card, 'persona')), notes: withoutFences(this.readOwn(card, 'notes')) }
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
    const path = resolve(shared, name.replaceAll('\0', ''))
    let existing = path
    while (!existsSync(existing)) existing = resolve(existing, '..')
    if (path.startsWith(shared + sep) && (realpathSync(existing) + sep).startsWith(shared + sep)) return path
    throw new Refusal('forbidden', `name：“${name}”不在共享文件夹里`, `name: "${name}" is outside the shared folder`)
  }
}
