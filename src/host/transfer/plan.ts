import { equal } from '../../core/equal.ts'
import { create, edit } from '../../core/records/edit.ts'
import { KINDS, type Kind, type Rec, SETTINGS_ID } from '../../core/records/schema.ts'
import { resolveSettings } from '../../core/records/settings.ts'
import { PLACEHOLDER } from '../../core/records/stamps.ts'
import { Refusal } from '../../core/refusal.ts'
import { iso } from '../../core/time.ts'
import type { Bundle } from '../../formats/bundle.ts'
import type { Host } from '../host.ts'
import type { Arrival } from './arrivals.ts'
import type { ImportMode, ImportReply, SettingChange, Skipped } from './contract.ts'
import { type Placed, Placement } from './placement.ts'
import { mergeIn, type Rank, replaceWith, updateFrom } from './reconcile.ts'
import { chosenKeys, weakensPrivacy, withholdLocal } from './settings-guard.ts'

export const CARD_PARTS: Kind[] = ['card', 'entry', 'weight']

export interface Choices {
  mode: ImportMode | 'restore'
  /** The card that a source with no card, or with one, goes into. */
  card?: string
  /** The user has seen the settings that weaken privacy, and wants them. */
  weaken?: boolean
}

/** `after` is `before` itself where the source adds nothing. */
export interface Step {
  before: Rec | undefined
  after: Rec
}

/** What an import would do to the records as they stand. Reads the store and writes nothing. */
export class Plan {
  readonly #host: Host
  readonly #bundle: Bundle
  readonly #choices: Choices
  readonly #rank: Rank
  readonly #placement: Placement
  readonly #sourceCards: string[]
  readonly mode: ImportMode
  readonly steps: Step[] = []
  /** Arrivals that a card already has under another id. */
  readonly copies: Rec[] = []
  readonly skipped: Skipped[] = []
  readonly settings: SettingChange[] = []
  /** Arrivals that stay in the trash, because the user put them there since. */
  stillTrashed = 0

  constructor(host: Host, bundle: Bundle, arrivals: Arrival[], choices: Choices, rank: Rank) {
    this.#host = host
    this.#bundle = bundle
    this.#choices = choices
    this.#rank = rank
    this.#placement = new Placement(host.store, arrivals)
    this.#sourceCards = arrivals.filter(({ record }) => record.kind === 'card').map(({ record }) => record.id)
    // Merged into a card, a character would stand beside its older self.
    const isUpdate = choices.mode === 'merge' && choices.card && bundle.format === 'character-card'
    this.mode = isUpdate ? 'update' : choices.mode === 'restore' ? 'replace' : choices.mode

    this.#placeCards()
    const placed = arrivals.map((arrival) => this.#placement.place(arrival))
    if (this.mode === 'update') this.#placement.adopt(placed.filter(({ record }) => this.#isOverwritten(record)))
    const merging = placed.filter(({ record }) => !this.#isOverwritten(record))
    const copies = this.#placement.findCopies(merging, (held) => !this.#wasUndone(held))
    for (const one of placed) {
      this.#placement.relink(one.record)
      if (copies.get(one)?.deleted && !one.record.deleted) this.stillTrashed++
      if (copies.has(one)) this.copies.push(one.record)
      else if (one.record.kind === 'settings') this.#takeSettings(one.record, one)
      else this.#take(one)
    }
    if (this.mode === 'replace' && this.isEverything && !placed.some(({ record }) => record.kind === 'settings')) {
      this.#resetSettings()
    }
    if (this.mode !== 'merge') this.#trashWhatIsLacking(placed)
  }

  /** Our own export of everything, going where it came from rather than into one card. */
  get isEverything(): boolean {
    return this.#bundle.format === 'keepsake' && equal(this.#bundle.scope, {}) && !this.#choices.card
  }

  get holds(): ImportReply['holds'] {
    return this.#sourceCards.length === 0 ? 'no-card' : this.#sourceCards.length === 1 ? 'one-card' : 'many-cards'
  }

  get cards(): string[] {
    return [...new Set(this.#placement.cards.values())]
  }

  cardOf(sourceCard: string): string {
    return this.#placement.cardOf(sourceCard)
  }

  #placeCards(): void {
    const { store } = this.#host
    const { moment, t } = this.#host.preferences
    const { card } = this.#choices
    const { missingCards, scope } = this.#bundle
    if (card && this.holds === 'many-cards' && missingCards.length === 0) this.#declineTarget()
    for (const id of this.#sourceCards) this.#placement.placeCard(id, this.holds === 'one-card' ? card : undefined)
    for (const { id, name, loreBudget } of missingCards) {
      this.#placement.placeCard(id, card)
      const held = store.find('card', this.cardOf(id))
      if (held) {
        const after = edit(held, { deleted: null, loreBudget: held.loreBudget ?? loreBudget }, moment.now)
        if (after !== held) this.steps.push({ before: held, after })
        continue
      }
      const draft = { id: this.cardOf(id), name: name || t('导入的人物', 'Imported'), stamps: { '*': PLACEHOLDER } }
      this.steps.push({ before: undefined, after: create({ kind: 'card', ...draft, loreBudget }, moment) })
    }
    // An export of an empty diary still says whose diary it is.
    const named = scope?.card && !this.#placement.cards.has(scope.card) && this.#host.cards.find(card ?? scope.card)
    if (named) this.#placement.placeCard(named.id, named.id)
  }

  #declineTarget(): void {
    const refusal = new Refusal(
      'invalid',
      '这份存档里有好几张人物卡，不能都放进一张卡里',
      'This source holds several cards, which cannot all go into one',
    )
    if (this.mode !== 'merge') throw refusal
    this.skipped.push({ what: `card=${this.#choices.card}`, why: refusal.wording[this.#host.preferences.language] })
  }

  /** Whether the source has the last word on records such as this one. */
  #isOverwritten(record: Rec): boolean {
    if (this.mode !== 'update') return this.mode === 'replace'
    return CARD_PARTS.includes(record.kind) || (record.kind === 'library' && record.type === 'lore')
  }

  #wasUndone(held: Rec): boolean {
    return Boolean(held.deleted) && equal(this.#rank(held, 'deleted'), PLACEHOLDER)
  }

  #reconcile(held: Rec, arrival: Arrival): Rec {
    const now = Date.now()
    const { draft, record } = arrival
    if (this.#isOverwritten(record)) return (this.mode === 'replace' ? replaceWith : updateFrom)(held, arrival, now)
    if (record.kind !== 'card') return mergeIn(held, arrival, this.#rank)
    // A card that only receives another's records keeps its own name and face.
    if (this.#choices.card === held.id && draft.id !== held.id) return held
    const merged = mergeIn(held, arrival, this.#rank)
    return record.deleted ? merged : edit(merged, { deleted: null }, now)
  }

  #take(placed: Placed): void {
    const { held, record } = placed
    const after = held ? this.#reconcile(held, placed) : record
    if (after.deleted && !record.deleted) this.stillTrashed++
    this.steps.push({ before: held, after })
  }

  #takeSettings(record: Rec<'settings'>, placed: Placed): void {
    const { t, settings, config } = this.#host.preferences
    const held = placed.held as Rec<'settings'> | undefined
    // A field can't be taken out of a record, so what the source never chose goes back to its default.
    const unchosen = this.mode === 'replace' && this.isEverything ? chosenKeys(held) : []
    for (const key of unchosen) if (record[key] === undefined) Reflect.set(record, key, resolveSettings(config)[key])
    this.skipped.push(...withholdLocal(this.#host, record))

    const outcome = (held ? this.#reconcile(held, placed) : record) as Rec<'settings'>
    for (const key of chosenKeys(outcome)) {
      if (equal(outcome[key], settings[key])) continue
      const weakens = weakensPrivacy(key, outcome, settings)
      this.settings.push({ key, from: settings[key], to: outcome[key], weakens })
      if (!weakens || this.#choices.weaken) continue
      this.skipped.push({
        what: `${key}: ${JSON.stringify(outcome[key])}`,
        why: t('这项设置会放宽隐私保护，没有导入', 'This setting would weaken your privacy and was not imported'),
      })
      delete record[key]
    }
    if (held || chosenKeys(record).length > 0) this.#take(placed)
  }

  #resetSettings(): void {
    const held = this.#host.store.find('settings', SETTINGS_ID)
    if (!held) return
    const draft = { kind: 'settings', id: SETTINGS_ID } as const
    const record = create({ ...draft, stamps: { '*': PLACEHOLDER } }, this.#host.preferences.moment)
    this.#takeSettings(record, { draft, record, held })
  }

  /** The kinds of a card's records that the source speaks for. */
  #kindsInScope(card: string, present: Set<Kind>): Kind[] {
    const { format, scope } = this.#bundle
    const hasCard = this.#sourceCards.some((id) => this.cardOf(id) === card)
    // Most characters have no weights of their own, and only their lore is part of them.
    const parts = CARD_PARTS.filter((kind) => kind !== 'weight' || present.has(kind))
    if (format === 'character-card') return [...parts, 'library']
    if (this.mode === 'update') return hasCard ? parts : []
    if (scope?.kind) return scope.kind === 'card' ? CARD_PARTS : [scope.kind]
    // Another plugin says nothing about the kinds that it doesn't keep.
    return hasCard && format === 'keepsake' ? KINDS : [...present]
  }

  #trashWhatIsLacking(placed: Placed[]): void {
    const { store, cards } = this.#host
    const now = Date.now()
    const kept = new Set(placed.map(({ record }) => record.id))
    const present = new Set(placed.map(({ record }) => record.kind))
    const onlyLore = this.#bundle.format === 'character-card' || this.#bundle.format === 'lorebook'
    const trash = (before: Rec): void => {
      const after = edit(before, { deleted: iso(now) }, now, { nextGeneration: this.mode === 'replace' })
      this.steps.push({ before, after })
    }
    for (const card of this.cards) {
      for (const kind of this.#kindsInScope(card, present).filter((kind) => kind !== 'card')) {
        for (const held of store.live(card, kind)) {
          if (!kept.has(held.id) && !(onlyLore && held.kind === 'library' && held.type !== 'lore')) trash(held)
        }
      }
    }
    if (this.mode !== 'replace' || !this.isEverything) return
    const touched = new Set(this.cards)
    for (const card of cards.live()) if (!touched.has(card.id)) trash(card)
  }
}
