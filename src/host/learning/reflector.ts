import { type Answer, readAnswer } from '../../core/learning/answer.ts'
import { cutOff } from '../../core/learning/json.ts'
import { reflectionPrompt } from '../../core/learning/prompt.ts'
import { excerpt } from '../../core/memory/wording.ts'
import { explain, Refusal } from '../../core/refusal.ts'
import { MINUTE } from '../../core/time.ts'
import { Part, type Uses } from '../base.ts'
import type { Model } from '../dsh-port.ts'
import { backOff, type Job, type Run } from '../jobs/jobs.ts'
import { ask, type Reply } from './ask.ts'
import type { Batch } from './backlog.ts'
import { Calls } from './calls.ts'
import { Cueing, type CueingNeeds } from './cueing.ts'
import { type InputNeeds, inputFor } from './input.ts'
import type { JustLearnedNeeds } from './just-learned.ts'
import type { OldConversations } from './old-conversations.ts'
import { keepResults } from './results.ts'
import type { Task } from './task.ts'

/** Every provider allows this many. A retry gets as many as its model does. */
const ANSWER_TOKENS = 8000
/** Cues can wait, so they leave the rest of the day's calls to the chat. */
const CUES_SHARE = 0.5
const LONGEST_PAUSE = 15 * MINUTE

interface Needs extends InputNeeds, CueingNeeds, JustLearnedNeeds, Uses<'db' | 'problems' | 'dsh'> {
  old: OldConversations
}

interface Status extends ReturnType<Calls['totals']> {
  /** Calls still to make, without those for old messages. */
  waiting: number
  /** Batches that failed too often and wait for a retry. */
  setAside: number
  /** Today's calls are used up. */
  capped: boolean
  failures: Calls['latestFailures']
}

/** An answer that was cut off is asked for again, with more room. After that, what the model did finish is taken. */
function answerIn({ text, ending }: Reply, { strikes }: Batch): Answer {
  if (ending === 'cut-off' && !text.includes('}')) throw cutOff()
  const answer = readAnswer(text)
  if (answer.isCutOff && (strikes === 0 || answer.memories.length === 0)) throw cutOff()
  return answer
}

/** Works through the backlog, one model call at a time. */
export class Reflector extends Part<Needs> implements Job {
  readonly name = 'reflection'
  readonly trouble: Job['trouble'] = ['整理记忆时出了问题', 'Reflection ran into trouble']
  readonly cueing = new Cueing(this.needs)
  readonly #calls = new Calls(this.needs)
  /** The models that are failing, so that an outage costs one call per pause and not one per batch. */
  readonly #outages = new Map<string, { failures: number; since: number }>()
  /** What was wrong with a batch's last answer. */
  readonly #faults = new Map<number, Refusal>()
  #lastCallWorked = false
  #isStarting = true

  isDue(): boolean {
    if (this.#isStarting) this.needs.backlog.wake()
    // Another process may have cleared the backlog.
    if (this.#isStarting || this.needs.problems.has('backlog')) this.#showTrouble()
    this.#isStarting = false
    return this.#next() !== undefined
  }

  async work(run: Run): Promise<void> {
    for (let id = this.#next(); id !== undefined; id = this.#next()) {
      await this.#reflect(id, run)
      this.#showTrouble()
    }
  }

  status(): Status {
    const { backlog } = this.needs
    return {
      ...this.#calls.totals(),
      waiting: backlog.count(['live', 'night']).waiting,
      setAside: backlog.count().setAside,
      capped: this.#calls.used === 1,
      failures: this.#calls.latestFailures,
    }
  }

  retry(): void {
    this.#outages.clear()
    this.needs.backlog.retryAll()
    this.#showTrouble()
  }

  /** One notice, for as long as any batch is failing. */
  #showTrouble(): void {
    const { problems, backlog } = this.needs
    const { failing, setAside } = backlog.count()
    const reason = this.#calls.latestFailures[0]?.reason
    if (failing + setAside === 0 || !reason) return void problems.delete('backlog')
    const [zh, en] = failing
      ? ['稍后会自动再试', 'It will be tried again']
      : ['可以到“学习”里再试一次', 'You can try again under Learning']
    problems.set(
      'backlog',
      new Refusal(
        'unavailable',
        `有些聊天还没能整理成记忆（${reason}）。原话都在，${zh}。`,
        `Some talk has not been turned into memories yet (${reason}). Nothing is lost. ${en}.`,
      ),
    )
  }

  #modelOf({ model }: Pick<Batch, 'model'>): Model | undefined {
    return this.needs.preferences.settings.reflectModel ?? JSON.parse(model) ?? undefined
  }

  #outageKey(batch: Pick<Batch, 'model'>): string {
    return JSON.stringify(this.#modelOf(batch) ?? null)
  }

  #next(): number | undefined {
    const { preferences, cards, backlog, old } = this.needs
    const { enabled, reflect, nightlyDiary } = preferences.settings
    return backlog
      .ready(old.isReflecting ? ['live', 'night', 'old', 'cues'] : ['live', 'night', 'cues'])
      .find((batch) => {
        const outage = this.#outages.get(this.#outageKey(batch))
        const isPaused = outage && Math.abs(Date.now() - outage.since) < backOff(outage.failures, LONGEST_PAUSE)
        if (!enabled || isPaused || !cards.find(batch.card)?.learning) return false
        if (batch.kind === 'old') return true
        return (
          (batch.kind === 'night' ? nightlyDiary : reflect) &&
          this.#calls.used < (batch.kind === 'cues' ? CUES_SHARE : 1)
        )
      })?.id
  }

  async #reflect(id: number, run: Run): Promise<void> {
    const { stopped, pause } = run
    const { store, preferences, cards, shelves, backlog, masking } = this.needs
    await pause()
    store.catchUp()
    const batch = backlog.seal(id)
    if (!batch) return
    let call: number | undefined
    let reply: Reply | undefined
    try {
      const task = await (batch.kind === 'cues' ? this.cueing.taskFor(batch) : this.#reflectionOn(batch))
      if (!task) return void backlog.finish(id)
      const begun = this.#calls.begin(batch.kind)
      call = begun
      const answered = await this.#ask(batch, task, run)
      reply = answered
      const { tokens } = reply
      this.#outages.delete(this.#outageKey(batch))
      this.#lastCallWorked = true
      const shelf = await shelves.of(batch.card)
      await pause()
      store.catchUp()
      store.db.transaction(() => {
        const card = cards.find(batch.card)
        if (!card?.learning) return this.#calls.end(begun, { tokens })
        this.#calls.end(begun, { tokens, ...(backlog.finish(id) && task.keep(answered, card, shelf)) })
        // Only a card that is talked to is worth calls that nobody asked for.
        if (batch.kind === 'live' || batch.kind === 'cues') this.cueing.queue(card.id, shelf, JSON.parse(batch.model))
        backlog.wake()
      })
    } catch (error) {
      stopped.throwIfAborted()
      const isOutage = call !== undefined && reply === undefined
      if (reply && error instanceof Refusal) this.#faults.set(id, error)
      // A provider's message may quote the key or the request.
      const reason = excerpt(masking.mask(explain(error, preferences.language), 'secrets').text, 200)
      if (call !== undefined) this.#calls.end(call, { tokens: reply?.tokens }, reason)
      backlog.postpone(isOutage ? this.#afterOutage(batch) : { ...batch, strikes: batch.strikes + 1 })
    }
  }

  async #reflectionOn(batch: Batch): Promise<Task | undefined> {
    const { store, decisions, backlog, cards, masking } = this.needs
    const input = await inputFor(this.needs, cards.require(batch.card), batch)
    const mask = (said: string): string => masking.mask(said, 'all', { card: batch.card }).text
    return (
      input && {
        prompt: (fault) => reflectionPrompt(input, fault),
        keep: (reply, card, shelf) =>
          keepResults(answerIn(reply, batch), { store, decisions, backlog, shelf, card, batch, input, mask }),
      }
    )
  }

  /** An error straight after a call that worked is more likely this batch's, as with a provider's content filter. */
  #afterOutage(batch: Batch): Batch {
    const key = this.#outageKey(batch)
    const failures = (this.#outages.get(key)?.failures ?? 0) + 1
    this.#outages.set(key, { failures, since: Date.now() })
    const strikes = batch.strikes + Number(this.#lastCallWorked)
    this.#lastCallWorked = false
    return { ...batch, errors: batch.errors + 1, strikes }
  }

  #ask(batch: Batch, task: Task, run: Run): Promise<Reply> {
    const isRetry = batch.strikes > 0
    const prompt = task.prompt(isRetry ? this.#faults.get(batch.id) : undefined)
    this.#faults.delete(batch.id)
    const maxTokens = isRetry ? undefined : ANSWER_TOKENS
    return ask(this.needs.dsh, { ...prompt, model: this.#modelOf(batch), maxTokens }, run)
  }
}
