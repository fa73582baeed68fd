import { messageId } from '../../core/ids.ts'
import type { Message } from '../../core/learning/batches.ts'
import { isUrgent, takesBack } from '../../core/learning/cues.ts'
import { LIMITS } from '../../core/limits.ts'
import { takingBack } from '../../core/memory/forgetting.ts'
import { excerpt, restates } from '../../core/memory/wording.ts'
import { create } from '../../core/records/edit.ts'
import { iso } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { Turn } from '../dsh-port.ts'
import type { Job, Run } from '../jobs/jobs.ts'
import { isOtherProcess } from '../jobs/lease.ts'
import type { Masking } from '../privacy/masking.ts'
import type { Store } from '../store/store.ts'
import type { Decision, Decisions } from '../turns/decisions.ts'
import type { NoteLog } from '../turns/note-log.ts'
import type { Backlog } from './backlog.ts'
import { addToDigest } from './digest.ts'
import type { Nightly } from './nightly.ts'

/** How many of the latest notes a reply may still be echoing, beside the opening note. */
const ECHOED_NOTES = 20

interface Place {
  card: string
  conversation: string
  /** The records that the reply may echo. */
  evoked?: string[]
}

/** The turn's messages that the store lacks, masked. Live and old turns get the same ids, so none is kept twice. */
export function newMessages(
  store: Store,
  turn: Turn,
  { card, conversation, evoked = [] }: Place,
  mask: (text: string) => string,
): Message[] {
  const [asked, answered] = [messageId(card, turn.id, 'user'), messageId(card, turn.id, 'assistant')]
  if (store.get(asked)) return []
  const sources = [asked, ...evoked].slice(0, LIMITS.list)
  return [
    { id: asked, speaker: 'user', text: turn.user, at: iso(turn.at) },
    { id: answered, speaker: 'assistant', text: turn.assistant, at: iso(turn.answeredAt), order: 1, sources },
  ]
    .filter(({ id, text }) => text.trim() && !store.get(id))
    .map((side) => {
      const masked = mask(side.text)
      const text = masked.length > LIMITS.text ? excerpt(masked, LIMITS.text - 10) : masked
      return create({ ...side, kind: 'message', card, thread: conversation, project: turn.project, text })
    })
}

interface Needs extends Uses<'store' | 'preferences' | 'cards' | 'shelves' | 'dsh'> {
  decisions: Decisions
  noteLog: NoteLog
  masking: Masking
  backlog: Backlog
  nightly: Nightly
}

/** Carries out each finished turn's decision. As a job, it fetches from DSH's log the turns that could not be stored. */
export class Capture extends Part<Needs> implements Job {
  readonly name = 'capture'
  readonly trouble: Job['trouble'] = [
    '有几轮聊天还没存下来，稍后会再试',
    'Some turns are not stored yet, and will be tried again',
  ]
  readonly isShared = true
  /** At a start, since the last thread may have died in a turn. */
  #mayOwe = true

  /** `previous` is DSH's id of the user's message before, for a conversation that began before its first decision. */
  async keep(turn: Turn, { evoked = [], previous }: { evoked?: string[]; previous?: string }): Promise<void> {
    const { store, preferences, cards, decisions, backlog, nightly } = this.needs
    const decision = decisions.get(turn.id)
    if (!decision?.owedBy) return
    try {
      if (decision.unkept !== 'incognito' && takesBack(turn.user)) await this.#takeBack(decision, previous)
      const card = cards.find(decision.card)
      if (!card?.learning) decisions.refuse(turn.id, 'learning-off')
      const [first, ...rest] = this.#messagesOf(turn, evoked)
      store.db.transaction(() => {
        decisions.save(turn.id)
        if (!first || store.write([first, ...rest]).length === 0) return
        if (card?.digest) addToDigest(store, preferences, first)
        if (preferences.settings.reflect) backlog.addTurn([first, ...rest], turn.model, isUrgent(turn.user))
        nightly.add([first, ...rest], turn.model)
      })
    } catch (error) {
      this.#mayOwe = true
      throw error
    }
  }

  isDue(): boolean {
    return this.#mayOwe
  }

  async work({ pause }: Run): Promise<void> {
    const { decisions, dsh } = this.needs
    this.#mayOwe = false
    // Another process's turn may be under way, and would read from its log as if it had been cut short.
    const owed = decisions.owed().filter(({ owedBy }) => !isOtherProcess(owedBy ?? 0))
    for (const conversation of new Set(owed.map((decision) => decision.conversation))) {
      // A turn that is not in the log yet stays owed, until it ends or until the next start.
      for (const turn of await dsh.pastTurns(conversation).catch(() => [])) {
        await pause()
        await this.keep(turn, {})
      }
    }
  }

  #messagesOf(turn: Turn, evoked: string[]): Message[] {
    const { store, decisions, masking } = this.needs
    const decision = decisions.get(turn.id) as Decision
    masking.overhear(turn.user)
    if (decision.unkept) return []
    const place = { ...decision, evoked: [...new Set([...evoked, ...this.#repeatedIn(turn, decision)])] }
    try {
      return newMessages(store, turn, place, (text) => masking.mask(text, 'all').text)
    } catch (error) {
      if (error === store.db.problem) throw error
      decisions.refuse(turn.id, 'unmaskable')
      return []
    }
  }

  /** The memories that the reply repeats unasked, from the opening note or an earlier turn. */
  #repeatedIn(turn: Turn, decision: Decision): string[] {
    const { store, noteLog } = this.needs
    const notes = noteLog
      .of(decision.conversation)
      .filter(
        ({ card, kind }, i, all) => card === decision.card && (kind === 'opening' || i >= all.length - ECHOED_NOTES),
      )
    const told = new Set(notes.flatMap((note) => note.items.map(({ id }) => id)))
    const isRepeated = restates(turn.assistant)
    return [...told].filter((id) => isRepeated(store.find('memory', id)?.text ?? ''))
  }

  async #takeBack(decision: Decision, previous: string | undefined): Promise<void> {
    const { store, shelves, decisions } = this.needs
    decisions.save()
    const { id, card } = decisions.before(decision) ?? { id: previous ?? '', card: decision.card }
    const shelf = await shelves.of(card)
    decisions.refuse(id, 'taken-back')
    store.apply(takingBack(messageId(card, id, 'user'), shelf, Date.now()))
  }
}
