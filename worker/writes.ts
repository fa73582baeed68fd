import { type Language, translator } from '../src/core/language.ts'
import { LIMITS } from '../src/core/limits.ts'
import { droppingVersions, type Holder, heldBy, silencedBy } from '../src/core/memory/erasing.ts'
import { review, withImportance } from '../src/core/memory/fading.ts'
import { forget, forgettingSubject, restoring, UNTRASH, withdraw } from '../src/core/memory/forgetting.ts'
import { remember } from '../src/core/memory/remember.ts'
import { isTrashed } from '../src/core/memory/state.ts'
import { type Change, create, edit } from '../src/core/records/edit.ts'
import { merge } from '../src/core/records/merge.ts'
import { checkPicture, pictureType } from '../src/core/records/pictures.ts'
import {
  type Draft,
  isRecord,
  type Kind,
  type Patch,
  type Rec,
  SETTINGS_ID,
  type Stored,
  tombstone,
} from '../src/core/records/schema.ts'
import type { SettingsPatch } from '../src/core/records/settings.ts'
import { dismiss, type Version } from '../src/core/records/versions.ts'
import { Refusal } from '../src/core/refusal.ts'
import type { Mirror } from './mirror.ts'

async function readPicture(file: File, limit: number): Promise<[string, Blob]> {
  // One byte past the limit is enough to refuse a huge file without reading it.
  const bytes = new Uint8Array(await file.slice(0, limit + 1).arrayBuffer())
  checkPicture(file.name, bytes, limit)
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')
  return [hash, new Blob([bytes], { type: pictureType(bytes) })]
}

/** Each method resolves once the edit is safe in this browser; the host gets it in the background. */
export class Writes {
  readonly #mirror: Mirror

  constructor(mirror: Mirror) {
    this.#mirror = mirror
  }

  /** Returns the new ids. */
  async add(drafts: Draft[]): Promise<string[]> {
    const records = drafts.map((draft): Rec => create(draft))
    const ids = records.map((record) => record.id)
    await this.#mirror.change(ids, (held, index) => merge(held, records[index] as Rec))
    return ids
  }

  /** Adds a memory or, if the card has had the same one, makes that clear again. Returns whether it was new. */
  async remember(card: string, text: string, sources: string[] = [], project = ''): Promise<boolean> {
    const shelf = await this.#mirror.shelves.of(card)
    const { outcome, changes } = remember(create({ kind: 'memory', card, text, sources, project }), shelf, {
      how: 'asked',
      now: Date.now(),
    })
    await this.#apply(changes)
    return outcome === 'new'
  }

  /** Edits with the same `editSession` leave one version in the record's history. */
  async update(id: string, patch: Patch, editSession?: string): Promise<void> {
    await this.#mirror.change([id], (held) => {
      if (!isRecord(held)) throw new Refusal('not-found', '这条内容已经不在了', 'That record is gone')
      const { importance } = patch as Patch<'memory'>
      const implied = held.kind === 'memory' && importance !== undefined && withImportance(held, importance)
      // What the model wrote becomes the user's own once they have edited it: an entry to share, a recap to respect.
      const adopted = (held.kind === 'entry' || held.kind === 'recap') &&
        held.by === 'model' &&
        'text' in patch && { by: 'user' as const }
      return edit(held, { ...patch, ...implied, ...adopted }, Date.now(), { editSession })
    })
  }

  /** The user has seen a text that lost a conflict, and keeps the other. */
  async dismiss(id: string, version: Version): Promise<void> {
    await this.#mirror.change([id], (held) => (isRecord(held) ? dismiss(held, version) : held))
  }

  /** Gives entries or weights the order in which their ids are listed. */
  async reorder(ids: string[]): Promise<void> {
    await this.#patch(ids, (_, order) => ({ order }))
  }

  /** For a memory, this is forgetting. Returns the ids that moved, for undo. */
  trash(ids: string[]): Promise<string[]> {
    return this.#patch(ids, (record) => forget(record, Date.now()))
  }

  /** To the trash without forgetting, so that nothing is silenced. */
  async withdraw(ids: string[]): Promise<void> {
    await this.#patch(ids, () => withdraw(Date.now()))
  }

  /** Returns the id of the record that stands for it, which `restore` takes. */
  async forgetSubject(card: string, subject: string, language: Language): Promise<string> {
    const changes = forgettingSubject(subject, card, await this.#mirror.shelves.of(card), {
      t: translator(language),
      now: Date.now(),
    })
    await this.#apply(changes)
    return changes.map((change) => ('add' in change ? change.add.id : change.id)).join()
  }

  /** Trashes all of a card's records of one kind. Returns their ids, for undo. */
  async clear(card: string, kind: Kind): Promise<string[]> {
    const shelf = await this.#mirror.shelves.of(card)
    return this.trash(shelf.seenBy('user', kind).map((record) => record.id))
  }

  /** The exact inverse of `trash`. */
  async untrash(ids: string[]): Promise<void> {
    await this.#patch(ids, () => UNTRASH)
  }

  /** Brings a record back; a memory also comes back clear. */
  async restore(id: string): Promise<void> {
    const [record] = await this.#mirror.replica.get([id])
    if (isRecord(record)) await this.#apply(restoring(record, await this.#mirror.shelves.of(record.card), Date.now()))
  }

  async review(id: string): Promise<void> {
    await this.#patch([id], (record) => (record.kind === 'memory' ? review(record, Date.now()) : {}))
  }

  /** For good, from every copy. A card or story takes its records along, and of a holder only its versions may go. */
  async erase(ids: string[], holders: Holder[] = []): Promise<void> {
    const { replica, shelves } = this.#mirror
    const stories = (await replica.get(ids)).filter((held) => held?.kind === 'story')
    const held = await Promise.all(stories.map(async (story) => heldBy(story, await shelves.of(story.card))))
    const within = held.flat().map(({ id }) => id)
    const all = [...ids, ...within, ...holders.flatMap(({ record, versions }) => (versions ? [] : record.id))].filter(
      (id) => id !== SETTINGS_ID,
    )
    const records = (await replica.get(all)).filter(isRecord).filter((record) => record.kind !== 'card')
    for (const [card, own] of Map.groupBy(records, (record) => record.card)) {
      const kept = silencedBy(own, await shelves.of(card)).map(({ id }) => id)
      await this.#patch(kept, () => ({ silenced: true }))
    }
    for (const { record, versions } of holders) {
      const [held] = versions ? await replica.get([record.id]) : []
      if (versions && isRecord(held)) await this.#apply(droppingVersions(held, versions, await shelves.of(held.card)))
    }
    await this.#mirror.change(all, (_, index) => tombstone(all[index] as string))
  }

  async changeSettings(patch: SettingsPatch): Promise<void> {
    await this.#mirror.change([SETTINGS_ID], (held) =>
      edit(isRecord(held) ? held : create({ kind: 'settings' }), patch, Date.now()),
    )
  }

  /** Returns the new id. A picture that the card already has adds nothing. */
  async addSticker(card: string, file: File): Promise<string> {
    const [picture, blob] = await readPicture(file, LIMITS.stickerSize)
    const same = (await this.#mirror.replica.all('sticker', card)).find(
      (held) => held.picture === picture && !isTrashed(held),
    )
    if (same) return same.id
    const sticker = create({ kind: 'sticker', card, picture, name: file.name.replace(/\.[^.]*$/, '') })
    await this.#mirror.change([sticker.id], () => sticker, new Map([[picture, blob]]))
    return sticker.id
  }

  async setAvatar(card: string, file: File): Promise<void> {
    const [picture, blob] = await readPicture(file, LIMITS.avatarSize)
    await this.#mirror.change(
      [card],
      (held) => (held?.kind === 'card' ? edit(held, { picture }, Date.now()) : held),
      new Map([[picture, blob]]),
    )
  }

  async #apply(changes: Change[]): Promise<void> {
    const byId = [...Map.groupBy(changes, (change) => ('add' in change ? change.add.id : change.id))]
    const applied = (held: Stored | undefined, change: Change): Stored | undefined =>
      'add' in change ? change.add : isRecord(held) ? edit(held, change.patch, Date.now()) : held
    await this.#mirror.change(
      byId.map(([id]) => id),
      (held, index) => byId[index]?.[1].reduce(applied, held),
    )
  }

  async #patch(ids: string[], patch: (record: Rec, index: number) => Patch): Promise<string[]> {
    const changed = await this.#mirror.change(ids, (held, index) =>
      isRecord(held) ? edit(held, patch(held, index), Date.now()) : held,
    )
    return changed.map((record) => record.id)
  }
}
