import { equal } from '../../core/equal.ts'
import type { Translate } from '../../core/language.ts'
import { UNTRASH, withdraw } from '../../core/memory/forgetting.ts'
import { isOfStory, STORY_KINDS } from '../../core/memory/lines.ts'
import { isTrashed, stateOf } from '../../core/memory/state.ts'
import { create, edit } from '../../core/records/edit.ts'
import { type Card, CHARACTER_KINDS, KINDS, type Kind, type Rec, SETTINGS_ID } from '../../core/records/schema.ts'
import { resolveSettings, type Settings, type SettingsPatch } from '../../core/records/settings.ts'
import { PLACEHOLDER } from '../../core/records/stamps.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Moment } from '../../core/time.ts'
import type { Skipped } from '../../formats/bundle.ts'
import { findCopies, type Held, type Placed, place, relinked } from './placement.ts'
import { dictated, mergeIn, nudge, replaceWith } from './reconcile.ts'
import { chosenKeys, guardSettings, type SettingChange } from './settings-guard.ts'
import type { Source } from './source.ts'

/** `update` is a merge in which a card's own parts (fields, entries, weights, lore) become the source's. */
export type Mode = 'merge' | 'update' | 'replace'

export interface Choices {
  mode: Mode | 'restore'
  /** The card that a source with no card, or with one, goes into; or the only one to restore. */
  card?: string
  /** Whether to take settings, which hold for every card. By default, only if no card is chosen. */
  settings?: boolean
  /** The user has seen the settings that weaken privacy, and wants them. */
  weaken?: boolean
}

interface Context {
  moment: Moment
  t: Translate
  settings: Settings
  config: SettingsPatch
}

/** `after` is `before` itself where the source adds nothing. */
export interface Step {
  before: Rec | undefined
  after: Rec
}

export interface Plan {
  mode: Mode
  /** Only a source with no card or one can be sent to a card of one's choice. */
  holds: 'no-card' | 'one-card' | 'many-cards'
  /** From the source's id of each card to ours. */
  cards: Map<string, string>
  steps: Step[]
  /** How many arrivals stay in the trash, because the user put them there. */
  stillTrashed: number
  settings: SettingChange[]
  skipped: Skipped[]
  /** The unused starter card, if it makes way. */
  displaced?: string
}

const isLore = (record: Rec): boolean => record.kind === 'library' && record.type === 'lore'

/** Whether the source has the last word on records such as this one. */
const isOverwritten = (record: Rec, mode: Mode): boolean =>
  mode === 'update' ? CHARACTER_KINDS.includes(record.kind) || isLore(record) : mode === 'replace'

function reconcile(one: Placed, mode: Mode, target: string | undefined, now: number): Rec {
  const { before, draft, record } = one
  if (!before) return record
  if (mode === 'replace') return replaceWith(before, one, now)
  if (isOverwritten(record, mode)) return edit(before, dictated(before, one), now)
  // A card that only receives another's records keeps its own name and face.
  if (before.id === target && draft.id !== target) return before
  const merged = mergeIn(before, one)
  const comesBack = stateOf(merged) === 'withdrawn' || merged.kind === 'card'
  return comesBack && !isTrashed(record) ? nudge(merged, UNTRASH) : merged
}

/** Where a source's parts replace a card's, one that is here already carries on under the id that it has. */
function adopt(copies: Map<Placed, Rec>, mode: Mode): void {
  const adopted = new Set<Rec>()
  for (const [one, copy] of copies) {
    if (!isOverwritten(copy, mode) && !isOverwritten(one.record, mode)) continue
    copies.delete(one)
    if (isTrashed(copy) || adopted.has(copy) || !isOverwritten(one.record, mode)) continue
    adopted.add(copy)
    Object.assign(one, { before: copy, record: { ...one.record, id: copy.id } })
  }
}

/** A card that the source speaks of but doesn't hold comes out of the trash, or is made. */
function standIn(held: Held, { id, name, loreBudget }: Source['missingCards'][0], { moment, t }: Context): Step[] {
  const before = held.get(id) as Card | undefined
  const draft = { id, name: name || t('导入的人物', 'Imported'), loreBudget, stamps: { '*': PLACEHOLDER } }
  const after = before
    ? edit(before, { ...UNTRASH, loreBudget: before.loreBudget ?? loreBudget }, moment.now)
    : create({ kind: 'card', ...draft }, moment)
  return after === before ? [] : [{ before, after }]
}

/** The live records of these cards that the source speaks for and doesn't hold. */
function lacking(held: Held, { format, scope }: Source, placed: Placed[], cards: Set<string>, mode: Mode): Rec[] {
  const kept = new Set(placed.map(({ record }) => record.id))
  const present = new Set(placed.map(({ record }) => record.kind))
  function kindsInScope(hasCard: boolean): Kind[] {
    // Most characters have no weights of their own, and only their lore is part of them.
    const parts = CHARACTER_KINDS.filter((kind) => kind !== 'weight' || present.has(kind))
    if (format === 'character-card') return [...parts, 'library']
    if (mode === 'update') return hasCard ? parts : []
    if (scope?.kind) return scope.kind === 'card' ? CHARACTER_KINDS : [scope.kind]
    if (scope?.story) return STORY_KINDS
    // Another plugin says nothing about the kinds that it doesn't keep.
    return hasCard && format === 'keepsake' ? KINDS : [...present]
  }
  const story = placed.find(({ draft }) => draft.id === scope?.story)?.record.id ?? scope?.story
  const onlyLore = format === 'character-card' || format === 'lorebook'
  return [...cards]
    .flatMap((card) => kindsInScope(kept.has(card)).flatMap((kind) => (kind === 'card' ? [] : held.all(card, kind))))
    .filter((record) => !story || isOfStory(record, story))
    .filter((record) => !kept.has(record.id) && !(onlyLore && record.kind === 'library' && !isLore(record)))
}

/** An unused starter makes way for an exported one of its name, and for an export of everything if it is alone. */
function displacedStarter({ starter, cards }: Held, steps: Step[], isEverything: boolean): string | undefined {
  const arriving = steps.flatMap(({ after }) => (after.kind === 'card' && !isTrashed(after) ? [after] : []))
  if (!starter || arriving.some(({ id }) => id === starter.id)) return undefined
  const takesItsPlace = (card: Card): boolean => card.name === starter.name || (isEverything && cards.length === 1)
  return arriving.some(takesItsPlace) ? starter.id : undefined
}

/** What an import would do to what is held. It changes none of its arguments. */
export function planImport(held: Held, given: Source, choices: Choices, context: Context): Plan {
  const { card: target } = choices
  const { format, scope, missingCards } = given
  const { now } = context.moment
  // Merged into a card, a character would stand beside its older self.
  const isUpdate = choices.mode === 'merge' && target && format === 'character-card'
  const mode = isUpdate ? 'update' : choices.mode === 'restore' ? 'replace' : choices.mode
  const isEverything = format === 'keepsake' && equal(scope, {}) && !target
  // What has been erased since a backup was read must not return under a new id.
  const isErased = (id: string): boolean => choices.mode === 'restore' && held.get(id)?.kind === 'erased'
  const arrivals = given.arrivals.filter(({ record }) => !isErased(record.id) && !isErased(record.card))
  const source = { ...given, arrivals }

  const { cards, placed } = place(held, source, target)
  const count = arrivals.filter(({ record }) => record.kind === 'card').length
  const holds = count === 0 ? 'no-card' : count === 1 ? 'one-card' : 'many-cards'
  const plan: Plan = { mode, holds, cards, steps: [], stillTrashed: 0, settings: [], skipped: [] }
  if (target && count > 1 && missingCards.length === 0) {
    const words = [
      '这份存档里有好几张人物卡，不能都放进一张卡里',
      'This source holds several cards, which cannot all go into one',
    ] as const
    if (mode !== 'merge') throw new Refusal('invalid', ...words)
    plan.skipped.push({ what: `card=${target}`, why: context.t(...words) })
  }
  for (const card of missingCards) plan.steps.push(...standIn(held, { ...card, id: cards.get(card.id) ?? '' }, context))
  // An export of an empty diary still says whose diary it is.
  const named = scope?.card && !cards.has(scope.card) ? held.get(target ?? scope.card) : undefined
  if (named?.kind === 'card' && !isTrashed(named)) cards.set(named.id, named.id)

  const copies = findCopies(held, mode === 'replace' ? [] : placed)
  adopt(copies, mode)
  const moved = new Map<string, string>()
  for (const one of placed) {
    const { id } = copies.get(one) ?? one.record
    if (id !== one.draft.id) moved.set(one.draft.id ?? id, id)
  }
  const outcomeOf = (one: Placed): Rec => reconcile(one, mode, target, now)
  for (const one of placed.filter(({ record }) => record.kind !== 'settings')) {
    const copy = copies.get(one)
    one.record = relinked(one.record, moved)
    const after = copy ?? outcomeOf(one)
    if (isTrashed(after) && !isTrashed(one.record)) plan.stillTrashed++
    plan.steps.push({ before: copy ?? one.before, after })
  }

  const replacesAll = mode === 'replace' && isEverything
  const before = held.get(SETTINGS_ID) as Rec | undefined
  const arriving = placed.find(({ record }) => record.kind === 'settings')
  if (arriving || (replacesAll && before)) {
    const draft = arriving?.draft ?? { kind: 'settings' }
    const defaults = resolveSettings(context.config)
    // A field can't be taken out of a record, so what the source never chose goes back to its default.
    const reset = Object.fromEntries(chosenKeys(replacesAll ? before : undefined).map((key) => [key, defaults[key]]))
    const wanted = { ...reset, ...relinked(arriving?.record ?? create(draft, context.moment), moved) }
    const settle = (record: Rec): Rec<'settings'> => outcomeOf({ draft, record, before }) as Rec<'settings'>
    const wants = { settings: choices.settings ?? !target, weaken: choices.weaken }
    const { record, changes, skipped } = guardSettings(wanted as Rec<'settings'>, settle, context, wants)
    plan.settings = changes
    plan.skipped.push(...skipped)
    if (chosenKeys(record).length > 0) plan.steps.push({ before, after: settle(record) })
  }

  plan.displaced = format === 'keepsake' ? displacedStarter(held, plan.steps, isEverything) : undefined
  const ours = new Set(cards.values())
  const otherCards = replacesAll ? held.cards.filter(({ id }) => !ours.has(id) && id !== plan.displaced) : []
  for (const before of mode === 'merge' ? [] : [...lacking(held, source, placed, ours, mode), ...otherCards]) {
    if (isTrashed(before)) continue
    plan.steps.push({ before, after: edit(before, withdraw(now), now, { nextGeneration: mode === 'replace' }) })
  }
  return plan
}
