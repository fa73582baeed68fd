import { isTrashed } from '../../core/memory/state.ts'
import { type CardParts, cardText } from '../../core/prompt/card.ts'
import type { Mode } from '../../core/prompt/mode.ts'
import { type Card, isRecord } from '../../core/records/schema.ts'
import { fromTemplate } from '../../core/records/templates.ts'
import { Refusal } from '../../core/refusal.ts'
import type { CardFolders } from '../vault/card-folders.ts'
import type { Preferences } from './preferences.ts'
import type { Store } from './store.ts'

const PART_KINDS = ['card', 'entry', 'weight', 'library', 'sticker']

type Parts = CardParts & { hasStickers: boolean }

/** The cards outside the trash, and the text that each sends. */
export class Cards {
  readonly #store: Store
  readonly #preferences: Preferences
  readonly #folders: CardFolders
  readonly #parts = new Map<string, Parts>()
  #speakingFirst: Card[] | undefined

  constructor(store: Store, preferences: Preferences, folders: CardFolders) {
    this.#store = store
    this.#preferences = preferences
    this.#folders = folders
    store.onChange((changed) => {
      for (const record of changed) {
        if (record.kind === 'card' || record.kind === 'erased') this.#speakingFirst = undefined
        if (!isRecord(record)) this.#parts.clear()
        else if (PART_KINDS.includes(record.kind)) this.#parts.delete(record.card)
      }
    })
  }

  live(): Card[] {
    return this.#store.cards().filter((card) => !isTrashed(card))
  }

  speakingFirst(): Card[] {
    this.#speakingFirst ??= this.live().filter((card) => card.speaksFirst && card.recall)
    return this.#speakingFirst
  }

  find(id: string): Card | undefined {
    const card = this.#parts.get(id)?.card ?? this.#store.find('card', id)
    return card && !isTrashed(card) ? card : undefined
  }

  require(id: string): Card {
    const card = this.find(id)
    if (!card) throw new Refusal('not-found', `card：没有 id 为“${id}”的人物卡`, `card: no card has the id "${id}"`)
    return card
  }

  /** By id or by name, as a person would say it; a name that two cards share is refused. */
  named(name: string): Card {
    const matches = this.live().filter((card) => card.id === name || card.name.toLowerCase() === name.toLowerCase())
    const [card] = matches
    if (!card) throw new Refusal('not-found', `card：没有叫“${name}”的人物卡`, `card: no card is called "${name}"`)
    if (matches.length === 1) return card
    const ids = matches.map((match) => match.id).join(', ')
    throw new Refusal(
      'conflict',
      `card：有几张卡都叫“${name}”，请用 id：${ids}`,
      `card: several cards are called "${name}"; use an id: ${ids}`,
    )
  }

  parts(card: Card): Parts {
    const store = this.#store
    const parts = this.#parts.get(card.id) ?? {
      card,
      entries: store.live(card.id, 'entry'),
      weights: store.live(card.id, 'weight'),
      library: store.live(card.id, 'library').filter((item) => item.lore || item.keys.length > 0),
      hasStickers: store.live(card.id, 'sticker').length > 0,
    }
    this.#parts.set(card.id, parts)
    return parts
  }

  text(card: Card, conversation: string, mode: Mode): string {
    const { t, settings } = this.#preferences
    const parts = this.parts(card)
    return cardText(parts, {
      t,
      mode,
      hasStickers: parts.hasStickers,
      seed: conversation,
      tools: settings.tools,
      own: this.#folders.ownText(card),
    })
  }

  /** The starter card, for as long as nobody has edited it, talked to it or given it a record. */
  untouchedStarter(): Card | undefined {
    const { db } = this.#store
    const starter = db.state<{ id: string; seq: number }>('starter')
    if (!starter) return undefined
    const isUsed =
      this.#store.hasChanged(starter.id, starter.seq) ||
      db.one('SELECT 1 FROM conversations WHERE spoke = ?', starter.id)
    return isUsed ? undefined : this.find(starter.id)
  }

  /** Gives a fresh store its first card, and words that card again if the language changes before it is used. */
  plantStarter(): void {
    const store = this.#store
    const { db } = store
    db.transaction(() => {
      const planted = this.untouchedStarter()
      if (!planted && store.lastSeq > 0) return
      // Stamped just after the last wording, and so far below any edit.
      const stamps = { '*': [0, store.lastSeq] as [number, number] }
      const drafts = fromTemplate('companion', this.#preferences.t, planted?.id)
      const at = planted?.at
      for (const draft of drafts) store.add({ ...draft, at, stamps })
      db.setState('starter', { id: drafts[0].id, seq: store.lastSeq })
    })
  }
}
