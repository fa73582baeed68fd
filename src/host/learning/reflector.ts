import { readAnswer } from '../../core/learning/answer.ts'
import { type Reading, reflectionPrompt } from '../../core/learning/prompt.ts'
import { excerpt } from '../../core/memory/wording.ts'
import { explain, Refusal } from '../../core/refusal.ts'
import { MINUTE } from '../../core/time.ts'
import type { DshPort, Model } from '../dsh-port.ts'
import type { Host } from '../host.ts'
import { TICK } from '../jobs/jobs.ts'
import { Lease } from '../jobs/lease.ts'
import type { Masking } from '../privacy/masking.ts'
import { type Backlog, type Batch, backOff } from './backlog.ts'
import { Calls } from './calls.ts'
import type { LearningReply } from './contract.ts'
import { Keeping } from './keeping.ts'
import { isReadingOld } from './old-conversations.ts'
import { readingOf } from './reading.ts'

const TIMEOUT = 90_000
/** Doubled after a bad answer, which is most often one that was cut off. */
const ANSWER_TOKENS = 4000
const LONGEST_PAUSE = 15 * MINUTE

/** Works through the backlog, one model call at a time. */
export class Reflector {
  readonly #host: Host
  readonly #backlog: Backlog
  readonly #masking: Masking
  readonly #calls: Calls
  readonly #lease: Lease
  /** The models that are failing, so that an outage costs one call per pause and not one per batch. */
  readonly #outages = new Map<string, { failures: number; until: number }>()
  #lastCallWorked = false
  #isStarting = true

  constructor(host: Host, backlog: Backlog, masking: Masking) {
    this.#host = host
    this.#backlog = backlog
    this.#masking = masking
    this.#calls = new Calls(host)
    this.#lease = new Lease(host.db, 'reflection')
  }

  async work(stopped: AbortSignal): Promise<void> {
    if (this.#isStarting) {
      this.#backlog.wake()
      this.#showTrouble()
      this.#isStarting = false
    }
    if (this.#next() !== undefined) {
      await this.#lease.hold(async () => {
        for (let id = this.#next(); id !== undefined && !stopped.aborted; id = this.#next()) {
          await this.#reflect(id, stopped)
          this.#showTrouble()
        }
      })
    }
    // Another process may have cleared the backlog.
    if (this.#host.problems.has('reflection')) this.#showTrouble()
  }

  status(): LearningReply {
    return {
      ...this.#calls.totals(),
      waiting: this.#backlog.count(['live', 'night']).waiting,
      setAside: this.#backlog.count().setAside,
      capped: this.#calls.isCapped,
      failures: this.#calls.latestFailures,
    }
  }

  retry(): void {
    this.#outages.clear()
    this.#backlog.retryAll()
    this.#showTrouble()
  }

  /** One notice, for as long as any batch is failing. */
  #showTrouble(): void {
    const { problems } = this.#host
    const { failing, setAside } = this.#backlog.count()
    const reason = this.#calls.latestFailures[0]?.reason
    if (failing + setAside === 0 || !reason) return void problems.delete('reflection')
    const [zh, en] = failing
      ? ['稍后会自动再试', 'It will be tried again']
      : ['可以到“学习”里再试一次', 'You can try again under Learning']
    problems.set(
      'reflection',
      new Refusal(
        'unavailable',
        `有些聊天还没能整理成记忆（${reason}）。原话都在，${zh}。`,
        `Some talk has not been turned into memories yet (${reason}). Nothing is lost. ${en}.`,
      ),
    )
  }

  #modelOf({ model }: Pick<Batch, 'model'>): Model | undefined {
    return this.#host.settings.reflectModel ?? JSON.parse(model) ?? undefined
  }

  #outageKey(batch: Pick<Batch, 'model'>): string {
    return JSON.stringify(this.#modelOf(batch) ?? null)
  }

  #next(): number | undefined {
    const host = this.#host
    return this.#backlog.ready(isReadingOld(host) ? ['live', 'night', 'old'] : ['live', 'night']).find((batch) => {
      const { enabled, reflect, nightlyDiary } = host.settings
      const isPaused = (this.#outages.get(this.#outageKey(batch))?.until ?? 0) > Date.now()
      if (!enabled || isPaused || !host.cards.find(batch.card)?.learning) return false
      if (batch.kind === 'old') return true
      return (batch.kind === 'live' ? reflect : nightlyDiary) && !this.#calls.isCapped
    })?.id
  }

  async #reflect(id: number, stopped: AbortSignal): Promise<void> {
    const { db, store, cards, shelves } = this.#host
    this.#lease.confirm()
    store.catchUp()
    const batch = this.#backlog.seal(id)
    if (!batch) return
    let call: number | undefined
    let reply: Awaited<ReturnType<DshPort['ask']>> | undefined
    try {
      const reading = await readingOf(this.#host, this.#masking, cards.require(batch.card), batch)
      if (!reading) return void this.#backlog.finish(id)
      const begun = this.#calls.begin(batch.kind)
      call = begun
      reply = await this.#ask(batch, reading, stopped)
      const { tokens, text } = reply
      this.#outages.delete(this.#outageKey(batch))
      this.#lastCallWorked = true
      const answer = readAnswer(text)
      const shelf = await shelves.of(batch.card)
      store.catchUp()
      db.transaction(() => {
        this.#lease.confirm()
        const card = cards.find(batch.card)
        if (!card?.learning) return this.#calls.end(begun, { tokens })
        const keeping = new Keeping(this.#host, shelf, card, reading, (said) => this.#masking.mask(said, 'all').text)
        this.#calls.end(begun, { tokens, ...(this.#backlog.finish(id) && keeping.keep(answer, batch)) })
        this.#backlog.wake()
      })
    } catch (error) {
      if (stopped.aborted) return
      const isOutage = call !== undefined && reply === undefined
      // A provider's message may quote the key or the request.
      const reason = excerpt(this.#masking.mask(explain(error, this.#host.language), 'secrets').text, 200)
      if (call !== undefined) this.#calls.end(call, { tokens: reply?.tokens }, reason)
      this.#backlog.postpone(isOutage ? this.#afterOutage(batch) : { ...batch, strikes: batch.strikes + 1 })
    }
  }

  /** An error straight after a call that worked is more likely this batch's, as with a provider's content filter. */
  #afterOutage(batch: Batch): Batch {
    const key = this.#outageKey(batch)
    const failures = (this.#outages.get(key)?.failures ?? 0) + 1
    this.#outages.set(key, { failures, until: Date.now() + backOff(failures, LONGEST_PAUSE) })
    const strikes = batch.strikes + Number(this.#lastCallWorked)
    this.#lastCallWorked = false
    return { ...batch, errors: batch.errors + 1, strikes }
  }

  /** Gives up by the wall clock too: a call that the computer slept through is not coming back. */
  async #ask(batch: Batch, reading: Reading, stopped: AbortSignal): ReturnType<DshPort['ask']> {
    const deadline = Date.now() + TIMEOUT
    const { promise: givenUp, reject } = Promise.withResolvers<never>()
    const watch = setInterval(() => {
      if (stopped.aborted || Date.now() > deadline)
        reject(new Refusal('unavailable', '模型迟迟没有回应', 'The model did not answer in time'))
    }, TICK / 2)
    const question = {
      ...reflectionPrompt(reading),
      model: this.#modelOf(batch),
      maxTokens: ANSWER_TOKENS * (batch.strikes > 0 ? 2 : 1),
      timeout: TIMEOUT + TICK,
    }
    return Promise.race([this.#host.dsh.ask(question), givenUp]).finally(() => clearInterval(watch))
  }
}
