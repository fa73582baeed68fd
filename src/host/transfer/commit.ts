// An import against the store: what it would do, and doing it.
import { newId } from '../../core/ids.ts'
import { type Stored, tombstone } from '../../core/records/schema.ts'
import { iso } from '../../core/time.ts'
import type { Uses } from '../base.ts'
import type { NewPicture } from '../store/pictures.ts'
import type { Conversations } from '../turns/conversations.ts'
import type { Decisions } from '../turns/decisions.ts'
import type { History } from './history.ts'
import { ownFiles, planFiles, writeFiles } from './own-files.ts'
import type { Held } from './placement.ts'
import { type Choices, planImport } from './plan.ts'
import type { Source } from './source.ts'
import { cardsAfter, itemsOf, newestChats, summarise } from './summary.ts'

export interface CommitNeeds extends Uses<'dir' | 'store' | 'cards' | 'folders' | 'preferences'> {
  conversations: Conversations
  decisions: Decisions
  history: History
}

/** Returns the reply, the chats with our ids for their cards, and `commit`, which must be called in the same transaction and gives the id for an undo. */
export function prepare(needs: CommitNeeds, source: Source, choices: Choices) {
  const { dir, store, cards, folders, preferences, conversations, history } = needs
  if (choices.card && choices.mode !== 'restore') cards.require(choices.card)
  const starter = cards.untouchedStarter()
  const held: Held = {
    get: (id) => store.get(id),
    all: (card, kind) => [...store.each(card, [kind])],
    cards: store.cards(),
    starter: starter && ownFiles(folders, starter).length === 0 ? starter : undefined,
  }
  const plan = planImport(held, source, choices, preferences)
  const after = cardsAfter(held.cards, plan)
  /** Those that have a card here, with that card. */
  const placed = <Item extends { card: string }>(items: Item[]) =>
    items.flatMap((item) => {
      const card = after.get(plan.cards.get(item.card) ?? item.card)
      return card ? [{ ...item, card }] : []
    })
  const files = planFiles(folders, placed(source.files), plan.mode !== 'merge', preferences.t)
  // A conversation that the user has switched here, on or off, stays as it is.
  const switched = placed(source.conversations)
    .filter(({ id }) => conversations.get(id).switched === 0)
    .map(({ id, card }) => ({ id, card: card.id }))
  const summary = summarise(held.cards, plan, preferences.t)
  const { targets } = summary
  const offered = targets.find(({ isNew }) => isNew) ?? (targets.length === 1 ? targets[0] : undefined)
  const reply = {
    ...summary,
    skipped: source.skipped.concat(summary.skipped, files.skipped),
    files: files.wanted.length,
    conversations: switched.length,
    format: source.format,
    /** The card that the toggle offers afterwards. */
    offered: offered?.id,
    items: itemsOf(source),
  }

  function commit(name: string, pictures: NewPicture[]): string | null {
    const steps = plan.steps.filter(({ before, after }) => before !== after)
    const counts = [reply.added, reply.changed, reply.trashed].flatMap(Object.values)
    const size = counts.reduce((sum, count) => sum + count, reply.files + reply.conversations)
    const id = size > 0 ? newId() : null
    if (id) {
      const touched = [...new Set(plan.cards.values())]
      const entry = { id, at: iso(Date.now()), name, mode: choices.mode, cards: touched, size }
      history.add(entry, steps, { files: writeFiles(dir, folders, id, files.wanted), conversations: switched })
    }
    const erased = (source.erased ?? []).filter((id) => !store.get(id)).concat(plan.displaced ?? [])
    store.write(steps.map(({ after }): Stored => after).concat(erased.map(tombstone)), pictures)
    for (const { id, card } of switched) conversations.save(id, { card, switched: Date.now() })
    if (offered && choices.mode !== 'restore') conversations.offer(newestChats(chats)[0]?.card ?? offered.id)
    needs.decisions.bar(source.unkept ?? [])
    return id
  }
  const chats = (source.chats ?? []).map((chat) => ({ ...chat, card: plan.cards.get(chat.card) ?? chat.card }))
  return { reply, chats, commit }
}
