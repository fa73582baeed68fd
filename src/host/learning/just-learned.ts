// What the chat's quiet line shows: the memories that a conversation has just left, each with its undo.
import { UNTRASH, withdraw } from '../../core/memory/forgetting.ts'
import { isFor, replaces, stateOf } from '../../core/memory/state.ts'
import { excerpt } from '../../core/memory/wording.ts'
import { Refusal } from '../../core/refusal.ts'
import type { Uses } from '../base.ts'
import type { Decisions } from '../turns/decisions.ts'

export interface JustLearnedNeeds extends Uses<'store'> {
  decisions: Decisions
}

interface Entry {
  id: string
  conversation: string
  /** The conversation's latest turn at the time. */
  turn: number
}

export interface Learned {
  id: string
  text: string
  /** The texts of the memories that it superseded. */
  replaced: string[]
  isUndone: boolean
}

const KEY = 'just learned'
const MOST = { entries: 100, characters: 200 }

const entries = ({ store }: JustLearnedNeeds): Entry[] => store.db.state<Entry[]>(KEY) ?? []
const turnOf = ({ decisions }: JustLearnedNeeds, conversation: string): number =>
  decisions.latestIn(conversation)?.number ?? 0

export function noteLearned(needs: JustLearnedNeeds, conversation: string, ids: string[]): void {
  if (ids.length === 0) return
  const turn = turnOf(needs, conversation)
  const earlier = entries(needs).filter(({ id }) => !ids.includes(id))
  needs.store.db.setState(KEY, [...earlier, ...ids.map((id) => ({ id, conversation, turn }))].slice(-MOST.entries))
}

/** Each stays through the next turn, since reflection may finish just as the user sends it. */
export function justLearned(needs: JustLearnedNeeds, conversation: string): Learned[] {
  const { store } = needs
  const since = turnOf(needs, conversation) - 1
  return entries(needs)
    .filter((entry) => entry.conversation === conversation && entry.turn >= since)
    .flatMap(({ id }) => store.find('memory', id) ?? [])
    .filter((memory) => stateOf(memory) !== 'forgotten')
    .map((memory) => ({
      id: memory.id,
      text: excerpt(memory.text, MOST.characters),
      replaced: memory.supersedes
        .flatMap((id) => store.find('memory', id) ?? [])
        .filter((older) => isFor('user', stateOf(older)) && replaces(memory, older, store.find('card', memory.card)))
        .map(({ text }) => excerpt(text, MOST.characters)),
      isUndone: stateOf(memory) === 'withdrawn',
    }))
}

/** An undo is not forgetting: what the memory superseded holds again, and it can be learned another time. */
export function setUndone({ store }: JustLearnedNeeds, id: string, isUndone: boolean): void {
  const memory = store.find('memory', id)
  if (!memory || stateOf(memory) === 'forgotten')
    throw new Refusal('not-found', '这条记忆已经不在了', 'That memory is gone')
  store.update(memory, isUndone ? withdraw(Date.now()) : UNTRASH)
}
