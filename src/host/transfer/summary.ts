import type { Translate } from '../../core/language.ts'
import { isTrashed } from '../../core/memory/state.ts'
import { type Card, type Kind, textOf } from '../../core/records/schema.ts'
import type { Skipped } from '../../formats/bundle.ts'
import type { ListedChat } from './chats.ts'
import type { Plan, Step } from './plan.ts'
import { changedFields } from './reconcile.ts'
import type { Source } from './source.ts'

const LISTED = { items: 500, characters: 200 }

type Outcome = 'added' | 'changed' | 'duplicate' | 'trashed'
type Counts = Record<Outcome, Partial<Record<Kind, number>>>

/** As the user sees it: what comes out of the trash is added, and so is all that a card brings out with it. */
function outcomeOf({ before, after }: Step, appearing: Set<string>): Outcome {
  if (isTrashed(after) && !(before && isTrashed(before))) return 'trashed'
  if (!before || (!isTrashed(after) && (isTrashed(before) || appearing.has(after.card)))) return 'added'
  return before === after || changedFields(before, after).length === 0 ? 'duplicate' : 'changed'
}

/** Every card as it will be once the plan is carried out. */
export function cardsAfter(held: Card[], plan: Plan): Map<string, Card> {
  const cards = new Map(held.map((card) => [card.id, card]))
  for (const { after } of plan.steps) if (after.kind === 'card') cards.set(after.id, after)
  return cards
}

/** The part of an import's reply that is about records. */
export function summarise(held: Card[], plan: Plan, t: Translate) {
  const live = held.filter((card) => !isTrashed(card) && card.id !== plan.displaced)
  const wasLive = new Set(live.map((card) => card.id))
  const after = cardsAfter(held, plan)
  const targets = [...new Set(plan.cards.values())]
    .flatMap((id) => after.get(id) ?? [])
    .filter((card) => !isTrashed(card))
    .map(({ id, name }) => ({ id, name, isNew: !wasLive.has(id) }))
  const appearing = new Set(targets.filter((card) => card.isNew).map((card) => card.id))

  const counts: Counts = { added: {}, changed: {}, duplicate: {}, trashed: {} }
  for (const step of plan.steps) {
    const byKind = counts[outcomeOf(step, appearing)]
    byKind[step.after.kind] = (byKind[step.after.kind] ?? 0) + 1
  }
  const stillTrashed = {
    what: t(`${plan.stillTrashed} 条内容`, `${plan.stillTrashed} of the records`),
    why: t(
      '你在这里删除或忘掉过，仍留在回收站。想找回来，可以去回收站恢复，或者改用“替换”',
      'Deleted or forgotten here, so still in the trash. Restore from there, or import with Replace',
    ),
  }
  const name = targets.length === 1 && targets[0]?.isNew && targets[0].name.toLowerCase()
  return {
    cards: targets.map((card) => card.id),
    ...counts,
    skipped: plan.skipped.concat(plan.stillTrashed > 0 ? stillTrashed : []),
    targets,
    trashedCards: live.filter((card) => isTrashed(after.get(card.id) ?? card)).map(({ id, name }) => ({ id, name })),
    namesakes: live.filter((card) => card.name.toLowerCase() === name).map((card) => card.id),
    holds: plan.holds,
    settings: plan.settings,
  }
}

export const newestChats = <Chat extends Pick<ListedChat, 'to'>>(chats: Chat[]): Chat[] =>
  chats.toSorted((a, b) => (b.to ?? '').localeCompare(a.to ?? ''))

/** The reply with its chats listed newest first, and their messages counted. */
export function withChats<Reply extends Counts & { skipped: Skipped[] }>(
  reply: Reply,
  chats: ListedChat[],
  t: Translate,
): Reply & { chats: ListedChat[] } {
  const total = (count: 'added' | 'duplicate' | 'trashed' | 'gone'): number =>
    chats.reduce((sum, chat) => sum + chat[count], 0)
  const counted = (outcome: 'added' | 'duplicate' | 'trashed'): Counts[Outcome] =>
    total(outcome) > 0 ? { ...reply[outcome], message: total(outcome) } : reply[outcome]
  const gone = {
    what: t(`${total('gone')} 条消息`, `${total('gone')} of the messages`),
    why: t('你在这里忘掉或抹除过，不会再导入', 'You forgot or erased them here, so they are not brought in again'),
  }
  const story = new Set(chats.flatMap((chat) => chat.story ?? [])).size
  return {
    ...reply,
    added: { ...counted('added'), ...(story > 0 && { story }) },
    duplicate: counted('duplicate'),
    trashed: counted('trashed'),
    skipped: reply.skipped.concat(total('gone') > 0 ? gone : []),
    chats: newestChats(chats),
  }
}

/** Where one item of a plain text ends and the next begins is our guess, so the preview shows what came of it. */
export function itemsOf({ format, arrivals }: Source): string[] {
  if (format !== 'facts' && format !== 'diary') return []
  return arrivals.slice(0, LISTED.items).map(({ record }) => {
    const words = record.kind === 'diary' ? [record.day, record.title, record.text] : [textOf(record)]
    return words.filter(Boolean).join(' · ').slice(0, LISTED.characters).toWellFormed()
  })
}
