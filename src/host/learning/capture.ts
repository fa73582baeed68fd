import { derivedId, messageId } from '../../core/ids.ts'
import type { Translate } from '../../core/language.ts'
import type { Message } from '../../core/learning/batches.ts'
import { isUrgent } from '../../core/learning/cues.ts'
import { LIMITS } from '../../core/limits.ts'
import type { Fork } from '../../core/memory/branches.ts'
import { keepingAfterAll, takingBack } from '../../core/memory/forgetting.ts'
import { lineField } from '../../core/memory/lines.ts'
import { restates } from '../../core/memory/wording.ts'
import { optOutIn } from '../../core/privacy/opt-out.ts'
import { Withheld } from '../../core/privacy/withheld.ts'
import { create } from '../../core/records/edit.ts'
import { Refusal } from '../../core/refusal.ts'
import { iso } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { Turn } from '../dsh-port.ts'
import type { Job, Run } from '../jobs/jobs.ts'
import { isOtherProcess } from '../jobs/lease.ts'
import type { Masking } from '../privacy/masking.ts'
import type { UnkeptWords } from '../privacy/unkept.ts'
import type { Store } from '../store/store.ts'
import { type Decision, type Decisions, isRefused } from '../turns/decisions.ts'
import type { Forks } from '../turns/forks.ts'
import type { NoteLog } from '../turns/note-log.ts'
import type { Stories } from '../turns/stories.ts'
import type { Backlog } from './backlog.ts'
import { addToDigest } from './digest.ts'
import type { Nightly } from './nightly.ts'

/** How many of the latest notes a reply may still be echoing, beside the opening note. */
const ECHOED_NOTES = 20

interface Place {
  card: string
  conversation: string
  line: string | null
  fork?: Fork
  /** The records that the reply may echo. */
  evoked?: string[]
}

/** What is known of a turn that has just ended, and not of one that is fetched from the log. */
interface Circumstances {
  evoked?: string[]
  /** DSH's ids of the user's messages before it. */
  typed?: string[]
  mayBeFork?: boolean
}

/** A text too long for one record goes into several. */
export function partsOf(text: string): string[] {
  if (text.length <= LIMITS.text) return [text]
  const cut = LIMITS.text - Number(!text.slice(0, LIMITS.text).isWellFormed())
  return [text.slice(0, cut), ...partsOf(text.slice(cut))]
}

/** The turn's messages that the store lacks, masked. Live and old turns get the same ids, so none is kept twice. */
export function newMessages(
  store: Store,
  turn: Turn,
  { card, conversation, line, fork, evoked = [] }: Place,
  mask: (text: string) => string,
): Message[] {
  const [asked, answered] = [messageId(card, turn.id, 'user'), messageId(card, turn.id, 'assistant')]
  if (store.get(asked)) return []
  const sources = [asked, ...evoked].slice(0, LIMITS.list)
  const origin = { thread: conversation, project: turn.project, line: lineField(line), fork }
  const shared = { kind: 'message', card, ...origin } as const
  return [
    { id: asked, speaker: 'user', text: turn.user, at: iso(turn.at), order: 0 },
    { id: answered, speaker: 'assistant', text: turn.assistant, at: iso(turn.answeredAt), order: 1, sources },
  ]
    .filter(({ id, text }) => text.trim() && !store.get(id))
    .flatMap((side) =>
      partsOf(mask(side.text)).map((text, part) => {
        const later = part > 0 && { id: derivedId(side.id, part), order: side.order + part / 1000, sources: [side.id] }
        return create({ ...shared, ...side, text, ...later })
      }),
    )
}

/** The turn, without the sentences of its reply that repeat what was not to be kept. */
export const without = (withheld: Withheld, turn: Turn, t: Translate): Turn => ({
  ...turn,
  assistant: withheld.strike(turn.assistant, t('[未记下]', '[not kept]')),
})

interface Needs extends Uses<'store' | 'preferences' | 'cards' | 'shelves' | 'dsh'> {
  decisions: Decisions
  stories: Stories
  forks: Forks
  noteLog: NoteLog
  masking: Masking
  unkeptWords: UnkeptWords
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

  async keep(turn: Turn, { evoked = [], typed = [], mayBeFork = true }: Circumstances): Promise<void> {
    const { store, preferences, cards, decisions, stories, forks, unkeptWords, backlog, nightly } = this.needs
    const decision = decisions.get(turn.id)
    if (!decision?.owedBy) return
    try {
      if (decision.unkept === 'off-the-record' && optOutIn(turn.user) === 'previous')
        await this.takeBack(turn.id, typed.at(-1))
      const withheld = decision.unkept
        ? new Withheld()
        : await unkeptWords.before({ id: turn.id, asked: turn.user }, decision.conversation, typed)
      const fork = mayBeFork ? await forks.pointOf(decision.conversation) : undefined
      const echoed = [...evoked, ...(decision.unkept ? [] : await this.#repeatedIn(turn, decision))]
      await store.db.writable()
      const card = cards.find(decision.card)
      if (!card?.learning) decisions.refuse(turn.id, 'learning-off')
      const [first, ...rest] = this.#messagesOf(without(withheld, turn, preferences.t), echoed, fork)
      store.db.transaction(() => {
        decisions.save(turn.id)
        if (!first || store.write([first, ...rest]).length === 0) return
        if (decision.line && first.speaker === 'user') stories.play(decision.card, decision.line)
        if (card?.digest && first.speaker === 'user') addToDigest(store, preferences, first)
        if (preferences.settings.reflect) backlog.addTurn([first, ...rest], turn.model, isUrgent(turn.user))
        nightly.add([first, ...rest], turn.model)
      })
    } catch (error) {
      this.#mayOwe = true
      throw error
    }
  }

  /** Takes back the turn before this one. `previous` stands in where that had no decision, as in a fork's first turn. */
  async takeBack(turn: string, previous = ''): Promise<void> {
    const { store, shelves, decisions } = this.needs
    decisions.save()
    const decision = decisions.get(turn)
    if (!decision) return
    const before = decisions.before(decision) ??
      decisions.get(previous) ?? { ...decision, id: previous, number: decision.number - 1, unkept: null, owedBy: null }
    const shelf = await shelves.of(before.card)
    if (!before.id || isRefused(before)) return
    decisions.set({ ...before, unkept: 'taken-back' })
    store.db.transaction(() => {
      decisions.save()
      store.apply(takingBack(messageId(before.card, before.id, 'user'), shelf, Date.now()))
    })
  }

  /** The user overrules a refusal. Its take-back, if it was one, is undone with it. */
  async keepAfterAll(id: string): Promise<void> {
    const { store, shelves, decisions, dsh } = this.needs
    const decision = decisions.get(id)
    if (!decision || decision.unkept === 'incognito')
      throw new Refusal('not-found', 'turn：没有这一轮', 'turn: there is no such turn')
    const before = decisions.before(decision)
    if (before?.unkept === 'taken-back' && decision.unkept === 'off-the-record') await this.keepAfterAll(before.id)
    const [shelf, log] = await Promise.all([shelves.of(decision.card), dsh.pastTurns(decision.conversation)])
    decisions.set({ ...decision, unkept: null, owedBy: process.pid })
    store.apply(keepingAfterAll(messageId(decision.card, id, 'user'), shelf))
    const turn = log.find((each) => each.id === id)
    if (turn) await this.keep(turn, {})
    else decisions.save()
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

  #messagesOf(turn: Turn, evoked: string[], fork: Fork | undefined): Message[] {
    const { store, decisions, masking } = this.needs
    const decision = decisions.get(turn.id) as Decision
    const occasion = { ...turn, card: decision.card }
    masking.overhear(occasion)
    if (decision.unkept) return []
    const place = { ...decision, fork, evoked: [...new Set(evoked)] }
    try {
      return newMessages(store, turn, place, (text) => masking.mask(text, 'all', occasion).text)
    } catch (error) {
      if (error === store.db.problem) throw error
      decisions.refuse(turn.id, 'unmaskable')
      return []
    }
  }

  /** The memories that the reply repeats unasked, from the opening note or an earlier turn. */
  async #repeatedIn(turn: Turn, { conversation, card }: Decision): Promise<string[]> {
    const told = this.needs.noteLog.lately(conversation, card, ECHOED_NOTES)
    if (told.length === 0) return []
    const [shelf, isRepeated] = [await this.needs.shelves.of(card), restates(turn.assistant)]
    return told.filter((id) => {
      const record = shelf.get(id)
      return record?.kind === 'memory' && isRepeated(record)
    })
  }
}
