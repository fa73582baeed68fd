import type { Card, Kind } from '../../core/records/schema.ts'
import type { Host } from '../host.ts'
import type { Counts, ImportReply } from './contract.ts'
import type { Plan, Step } from './plan.ts'
import { changedFields } from './reconcile.ts'

type Outcome = 'added' | 'changed' | 'duplicate' | 'trashed'

/** As the user sees it: what comes out of the trash is added, and so is all that a card brings out with it. */
function outcomeOf({ before, after }: Step, revivedCards: Set<string>): Outcome {
  if (!before || (!after.deleted && (before.deleted || revivedCards.has(after.card)))) return 'added'
  if (after.deleted && !before.deleted) return 'trashed'
  return before === after || changedFields(before, after).length === 0 ? 'duplicate' : 'changed'
}

/** A card as it will be once the plan is carried out. */
export function cardsAfter(host: Host, plan: Plan): Map<string, Card> {
  const cards = new Map(host.store.cards().map((card) => [card.id, card]))
  for (const { after } of plan.steps) if (after.kind === 'card') cards.set(after.id, after)
  return cards
}

/** The part of an import's reply that is about records. */
export function summarise(
  host: Host,
  plan: Plan,
): Pick<ImportReply, Outcome | 'cards' | 'targets' | 'namesakes' | 'holds' | 'settings' | 'skipped'> {
  const live = host.cards.live()
  const after = cardsAfter(host, plan)
  const wasLive = new Set(live.map((card) => card.id))
  const targets = plan.cards
    .flatMap((id) => after.get(id) ?? [])
    .filter((card) => !card.deleted)
    .map(({ id, name }) => ({ id, name, isNew: !wasLive.has(id) }))
  const appearing = targets.filter((card) => card.isNew)
  const revived = new Set(appearing.map((card) => card.id))

  const counts: Record<Outcome, Counts> = { added: {}, changed: {}, duplicate: {}, trashed: {} }
  const count = (outcome: Outcome, kind: Kind): void => {
    counts[outcome][kind] = (counts[outcome][kind] ?? 0) + 1
  }
  for (const step of plan.steps) count(outcomeOf(step, revived), step.after.kind)
  for (const { kind } of plan.copies) count('duplicate', kind)

  const skipped = [...plan.skipped]
  if (plan.stillTrashed > 0) {
    skipped.push({
      what: host.preferences.t(`${plan.stillTrashed} 条内容`, `${plan.stillTrashed} of the records`),
      why: host.preferences.t(
        '你在这里删除或忘掉过，仍留在回收站。想找回来，可以去回收站恢复，或者改用“替换”',
        'Deleted or forgotten here, so still in the trash. Restore from there, or import with Replace',
      ),
    })
  }
  const name = targets.length === 1 && appearing[0]?.name.toLowerCase()
  const namesakes = live.filter((card) => card.name.toLowerCase() === name).map((card) => card.id)
  const cards = targets.map((card) => card.id)
  return { cards, ...counts, skipped, targets, namesakes, holds: plan.holds, settings: plan.settings }
}
