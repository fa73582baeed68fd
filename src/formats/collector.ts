import { derivedId } from '../core/ids.ts'
import { type Translate, translator } from '../core/language.ts'
import { create } from '../core/records/edit.ts'
import { checkPicture } from '../core/records/pictures.ts'
import { type Draft, SETTINGS_ID } from '../core/records/schema.ts'
import type { SettingsPatch } from '../core/records/settings.ts'
import { explain, Refusal } from '../core/refusal.ts'
import type { Bundle, Format, FormatContext } from './bundle.ts'
import { bufferOf, decodeText, sha256 } from './bytes.ts'
import { parseJson } from './json.ts'
import { asInstant, asObject, defined, isObject, type Loose } from './loose.ts'
import { REASONS } from './reasons.ts'

/** Files by their clean path, in order. */
export type Folder = Map<string, Uint8Array>

/** A file's text; empty when there is no such file. */
export const textIn = (folder: Folder, path: string): string => decodeText(folder.get(path) ?? new Uint8Array(), path)

export const pathsIn = (folder: Folder, pattern: RegExp): string[] =>
  [...folder.keys()].filter((path) => pattern.test(path))

/** Past this many, one line says that more were left out. */
const MOST_LISTED = 10_000

/** Gathers the bundle of another app's data, and sees to it that every draft is valid and every id distinct. */
export class Collector {
  readonly bundle: Bundle
  readonly t: Translate
  readonly zone: string
  readonly #context: FormatContext
  readonly #uses = new Map<string, number>()

  constructor(format: Format, context: FormatContext) {
    this.bundle = {
      format,
      drafts: [],
      missingCards: [],
      pictures: new Map(),
      files: [],
      conversations: [],
      skipped: [],
    }
    this.t = translator(context.language)
    this.zone = context.moment.zone
    this.#context = context
  }

  /** Returns the draft's id, which differs from the one given when the source has used that already. */
  add(fields: Draft & { id: string }): string {
    const uses = this.#uses.get(fields.id) ?? 0
    this.#uses.set(fields.id, uses + 1)
    const draft = defined(fields)
    if (uses > 0) draft.id = derivedId(draft.id, uses)
    if (draft.kind === 'card') draft.card = draft.id
    try {
      create(draft as Draft, this.#context.moment)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      const { title, name, text }: Loose = draft
      const which = String(title || name || text || draft.kind).slice(0, 30)
      throw new Refusal(error.code, `「${which}」的 ${error.wording.zh}`, `"${which}": ${error.wording.en}`)
    }
    this.bundle.drafts.push(draft)
    return draft.id
  }

  /** Adds one of a card's records, which `key` tells from the others. */
  addTo(card: string, key: (string | number)[], fields: Exclude<Draft, { kind: 'settings' }>): string {
    return this.add({ ...fields, id: derivedId(card, ...key), card })
  }

  /** Adds those that have text. Each keeps its place in the list as its order. */
  entries(card: string, at: string | undefined, entries: { key: string; title: string; text: string }[]): void {
    for (const [order, { key, title, text }] of entries.entries()) {
      if (text) this.addTo(card, ['entry', key], { kind: 'entry', at, title, text, order })
    }
  }

  settings(chosen: SettingsPatch): void {
    const shared = defined(chosen)
    if (Object.keys(shared).length > 0) this.add({ kind: 'settings', id: SETTINGS_ID, ...shared })
  }

  handNotes(card: string, notes: string[]): void {
    const bytes = Buffer.from(notes.map((note) => `- ${note}\n`).join(''))
    if (notes.length > 0) this.bundle.files.push({ card, path: 'notes.md', content: bytes })
  }

  /** Returns its hash, or lists why it cannot be used. */
  picture(name: string, bytes: Uint8Array, limit: number): string | undefined {
    try {
      checkPicture(name, bytes, limit)
    } catch (error) {
      if (error instanceof Refusal) this.list(name, explain(error, this.#context.language))
      else this.skip(name, 'badPicture')
      return undefined
    }
    const hash = sha256(bytes)
    this.bundle.pictures.set(hash, bytes)
    return hash
  }

  skip(what: string, reason: keyof typeof REASONS): void {
    const [zh, en] = REASONS[reason]
    this.list(what, this.t(zh, en))
  }

  list(what: string, why: string): void {
    const { skipped } = this.bundle
    if (skipped.length < MOST_LISTED) skipped.push({ what, why })
    else skipped[MOST_LISTED] = { what: '…', why: this.t('还有更多，不再一一列出', 'There are more, not listed here') }
  }

  instant(value: unknown): string | undefined {
    return asInstant(value, this.zone)
  }

  /** For a side file that the rest can do without: a damaged one is listed and counts as empty. */
  objectIn(folder: Folder, path: string): Loose {
    const bytes = folder.get(path)
    try {
      return asObject(bytes && parseJson(bytes, path))
    } catch (error) {
      this.list(path, explain(error, this.#context.language))
      return {}
    }
  }

  /** The rows of a JSON Lines file, each with its place. A line is decoded alone, so a torn one costs only itself. */
  *rowsIn(folder: Folder, path: string): Generator<[Loose, string]> {
    const bytes = bufferOf(folder.get(path) ?? new Uint8Array())
    const decoder = new TextDecoder('utf-8', { fatal: true })
    const parse = (line: Buffer): unknown => {
      try {
        const text = decoder.decode(line).trim()
        return text && JSON.parse(text)
      } catch {
        return undefined
      }
    }
    const lineEnd = bytes.includes('\n') ? '\n' : '\r'
    for (let start = 0, number = 1; start < bytes.length; number++) {
      const end = bytes.indexOf(lineEnd, start) + 1 || bytes.length
      const row = parse(bytes.subarray(start, end))
      if (isObject(row)) yield [row, `${path}:${number}`]
      else if (row !== '') this.skip(`${path}:${number}`, 'tornLine')
      start = end
    }
  }
}
