// The chats of a source against the store. They are too many for one transaction, and only ever added.
import { setImmediate } from 'node:timers/promises'
import { derivedId } from '../../core/ids.ts'
import { takingBack, UNTRASH } from '../../core/memory/forgetting.ts'
import { isTrashed, stateOf } from '../../core/memory/state.ts'
import { create } from '../../core/records/edit.ts'
import { isRecord, type Rec } from '../../core/records/schema.ts'
import { NEVER_EDITED } from '../../core/records/stamps.ts'
import type { StagedChat } from '../../formats/bundle.ts'
import { Part, type Uses } from '../base.ts'
import type { Exchange } from '../dsh-port.ts'
import { pace } from '../jobs/pace.ts'
import { partsOf } from '../learning/capture.ts'
import type { Masking } from '../privacy/masking.ts'
import { nudge } from './reconcile.ts'
import type { Source } from './source.ts'

/** Milliseconds of work in one transaction, which is how long a turn may have to wait. */
const SLICE = 25

/** A chat as the preview lists it. */
export interface ListedChat extends Pick<StagedChat, 'id' | 'card' | 'title' | 'from' | 'to' | 'size'> {
  isStory: boolean
  /** How many of its messages are new, are here already, and were forgotten or erased here. */
  added: number
  duplicate: number
  gone: number
  /** How many that are here were taken back since. */
  trashed: number
}

const idOf = (card: string, key: string): string => derivedId(card, 'chat', key)

/** The source with only these chats, and without the cards that were only to hold the others. */
export function onlyChats(source: Source, ids: string[]): Source {
  const wanted = new Set(ids)
  const { ticked = [], left = [] } = Object.groupBy(source.chats ?? [], ({ id }) =>
    wanted.has(id) ? 'ticked' : 'left',
  )
  const unneeded = new Set(left.map(({ card }) => card)).difference(new Set(ticked.map(({ card }) => card)))
  return { ...source, chats: ticked, missingCards: source.missingCards.filter(({ id }) => !unneeded.has(id)) }
}

export class Chats extends Part<Uses<'db' | 'store' | 'cards' | 'shelves' | 'preferences'> & { masking: Masking }> {
  /** What saving them would do. Their `card` is ours. */
  async list(chats: StagedChat[]): Promise<ListedChat[]> {
    const listed: ListedChat[] = []
    for (const { id, card, title, from, to, size, story, keys, takenBack } of chats) {
      const counts = { added: 0, duplicate: 0, gone: 0, trashed: this.#stillKept(card, takenBack).length }
      for (const key of keys) {
        await pace()
        counts[this.#outcomeOf(idOf(card, key))]++
      }
      listed.push({ id, card, title, from, to, size, isStory: Boolean(story), ...counts })
    }
    return listed
  }

  /** The card that an earlier export of these chats went to. */
  holderOf(chats: StagedChat[]): string | undefined {
    const { cards, store } = this.needs
    const sample = chats.filter((_, place) => place % Math.ceil(chats.length / 50) === 0)
    const holds = (card: string): boolean =>
      sample.some(({ keys }) =>
        [store.find('message', idOf(card, keys[0] ?? ''))].some((held) => held && !isTrashed(held)),
      )
    return cards.live().find(({ id }) => holds(id))?.id
  }

  /** `onSaved` runs inside each transaction, with the ids that it adds. */
  async save(chats: StagedChat[], onSaved: (ids: string[], fraction: number) => void): Promise<void> {
    const { db, store, shelves } = this.needs
    const total = chats.reduce((sum, { pages }) => sum + pages.length, 0)
    const pages = chats.values().flatMap((chat) => this.#pagesOf(chat))
    for (let done = 0; done < total; await setImmediate()) {
      await db.writable()
      db.transaction(() => {
        const records: Rec[] = []
        for (const until = performance.now() + SLICE; done < total && performance.now() < until; done++)
          records.push(...(pages.next().value ?? []))
        onSaved(
          store.write(records).map(({ id }) => id),
          done / total,
        )
      })
    }
    for (const { card, takenBack } of chats) {
      for (const id of this.#stillKept(card, takenBack)) store.apply(takingBack(id, await shelves.of(card), Date.now()))
    }
  }

  #outcomeOf(id: string): 'added' | 'duplicate' | 'gone' {
    const held = this.needs.store.get(id)
    if (!isRecord(held)) return held ? 'gone' : 'added'
    return stateOf(held) === 'withdrawn' ? 'added' : isTrashed(held) ? 'gone' : 'duplicate'
  }

  #stillKept(card: string, keys: string[]): string[] {
    return keys.map((key) => idOf(card, key)).filter((id) => this.#outcomeOf(id) === 'duplicate')
  }

  /** For each page, the records to write: masked as a live turn's are, and linked in the same way. */
  *#pagesOf({ id: thread, card, pages }: StagedChat): Generator<Rec[]> {
    const { store, cards, masking, preferences } = this.needs
    let turn: Exchange = { user: '', assistant: '' }
    let before: Exchange | undefined
    let asked: string[] = []
    let order = 0
    for (const read of pages) {
      const records: Rec[] = []
      for (const { key, speaker, text, at } of cards.find(card) ? read() : []) {
        const id = idOf(card, key)
        if (speaker === 'user') [before, turn, asked] = [turn, { user: text, assistant: '' }, [id]]
        else turn.assistant = text
        order++
        if (this.#outcomeOf(id) !== 'added') continue
        const masked = masking.mask(text, 'all', { card, user: turn.user, before }).text
        for (const [part, text] of partsOf(masked).entries()) {
          const own =
            part > 0 ? { id: derivedId(id, part), sources: [id] } : { id, sources: speaker === 'user' ? [] : asked }
          const held = store.get(own.id)
          const draft = {
            ...own,
            card,
            thread,
            speaker,
            text,
            at,
            order: order + part / 1000,
            stamps: { '*': NEVER_EDITED },
          }
          records.push(
            isRecord(held) ? nudge(held, UNTRASH) : create({ kind: 'message', ...draft }, preferences.moment),
          )
        }
      }
      yield records
    }
  }
}
