// The chats of a source against the store. They are too many for one transaction, and only ever added.
import { setTimeout } from 'node:timers/promises'
import { takingBack } from '../../core/memory/forgetting.ts'
import type { StagedChat } from '../../formats/bundle.ts'
import { Part, type Uses } from '../base.ts'
import { pace } from '../jobs/pace.ts'
import type { Masking } from '../privacy/masking.ts'
import { chatMessageId, outcomeOf, recordsOf, type Surroundings, storyId } from './chat-records.ts'
import type { Source } from './source.ts'

/** Milliseconds of work in one transaction. Indexing it takes twice as long again, and a turn waits for both. */
const SLICE = 8

/** A chat as the preview lists it. */
export interface ListedChat extends Pick<StagedChat, 'id' | 'card' | 'title' | 'from' | 'to' | 'size'> {
  /** For role-play, the id of the story that it begins here. */
  story?: string
  /** How many of its messages are new, are here already, and were forgotten or erased here. */
  added: number
  duplicate: number
  gone: number
  /** How many that are here were taken back since. */
  trashed: number
}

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
  /** What saving them would do, in their order. Their `card` is ours. */
  async list(chats: StagedChat[]): Promise<ListedChat[]> {
    const { store } = this.needs
    const listed: ListedChat[] = []
    for (const chat of chats) {
      const { id, card, title, from, to, size, keys } = chat
      const counts = { added: 0, duplicate: 0, gone: 0, trashed: this.#takenBack(chat).length }
      const story = storyId(chat)
      const ofStory = story && outcomeOf(store.get(story))
      for (const key of keys) {
        await pace()
        counts[ofStory === 'gone' ? ofStory : outcomeOf(store.get(chatMessageId(card, key)))]++
      }
      const begins = ofStory === 'added' && counts.added > 0 && counts.duplicate < 2
      listed.push({ id, card, title, from, to, size, story: begins ? story : undefined, ...counts })
    }
    return listed
  }

  /** The card that an earlier export of these chats went to. */
  holderOf(chats: StagedChat[]): string | undefined {
    const { cards, store } = this.needs
    const sample = chats
      .filter((_, place) => place % Math.ceil(chats.length / 50) === 0)
      .flatMap(({ keys }) => keys[0] ?? [])
    const holds = (card: string, key: string): boolean => outcomeOf(store.get(chatMessageId(card, key))) === 'duplicate'
    return cards.live().find(({ id }) => sample.some((key) => holds(id, key)))?.id
  }

  /** Returns them as listed before. `onSaved` runs inside each transaction, with the ids that it adds. */
  async save(chats: StagedChat[], onSaved: (ids: string[], fraction: number) => void): Promise<ListedChat[]> {
    const { db, store, shelves } = this.needs
    const listed = await this.list(chats)
    const wanted = chats.filter((_, place) => listed[place]?.added)
    const around = new Map<string, Surroundings>()
    for (const { card } of wanted) around.set(card, around.get(card) ?? (await this.#surroundings(card)))
    const total = wanted.reduce((sum, { pages }) => sum + pages.length, 0)
    const pages = wanted.values().flatMap((chat) => recordsOf(chat, around.get(chat.card) as Surroundings))
    for (let done = 0; done < total; await setTimeout(1)) {
      await db.writable()
      db.transaction(() => {
        const added: string[] = []
        for (const until = performance.now() + SLICE; done < total && performance.now() < until; done++)
          for (const { id } of store.write(pages.next().value ?? [])) added.push(id)
        onSaved(added, done / total)
      })
    }
    for (const chat of chats) {
      for (const id of this.#takenBack(chat)) store.apply(takingBack(id, await shelves.of(chat.card), Date.now()))
    }
    return listed
  }

  #takenBack({ card, takenBack }: StagedChat): string[] {
    return takenBack
      .map((key) => chatMessageId(card, key))
      .filter((id) => outcomeOf(this.needs.store.get(id)) === 'duplicate')
  }

  async #surroundings(card: string): Promise<Surroundings> {
    const { store, masking, preferences } = this.needs
    const ends = new Map<string, number>()
    let isFresh = true
    for (const { record } of store.after(0, card, 'message')) {
      await pace()
      if (record.kind !== 'message' || outcomeOf(record) === 'added') continue
      ends.set(record.thread, Math.max(record.order, ends.get(record.thread) ?? 0))
      isFresh &&= Boolean(record.line)
    }
    const mask: Surroundings['mask'] = (text, occasion) => masking.mask(text, 'all', occasion).text
    return { get: (id) => store.get(id), mask, moment: preferences.moment, ends, isFresh }
  }
}
