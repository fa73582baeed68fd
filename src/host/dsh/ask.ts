import { randomUUID } from 'node:crypto'
import { MINUTE } from '../../core/time.ts'
import type { DshPort, Question } from '../dsh-port.ts'
import { TICK } from '../jobs/jobs.ts'
import type { Context } from './types.ts'

type Reply = Awaited<ReturnType<DshPort['ask']>>

const LONGEST_CALL = 10 * MINUTE

/** Fills in `reply` as it arrives, and calls `hear` with every chunk, thinking included. */
async function stream(ctx: Context, question: Question, reply: Reply, signal: AbortSignal, hear: () => void) {
  const llm = ctx.get('llm')
  const chosen = question.model ?? ctx.get('agentDefaultModel')?.currentSelection()
  if (!llm || !chosen) throw new Error('DSH offers no model')
  const { provider, model } = chosen
  const { system, prompt, maxTokens } = question
  // DSH refuses an effort that the model doesn't have. They are listed from the least.
  const efforts = (await llm.resolveModelInfo(provider, model)).reasoning?.efforts.map(({ id }) => id) ?? []
  // Thinking counts against the limit, so a model that may go on with it keeps its own.
  const limits = efforts.includes('off') ? { reasoningEffort: 'off', maxTokens } : { reasoningEffort: efforts[0] }
  const messages = [
    { id: randomUUID(), role: 'user', content: [{ type: 'text', text: prompt }], source: { kind: 'user' } },
  ]
  for await (const chunk of llm.stream({ provider, model, system, messages, signal, ...limits })) {
    hear()
    if (chunk.type === 'text-delta') reply.text += chunk.text
    if (chunk.type === 'usage')
      reply.tokens = chunk.usage.inputTokens + chunk.usage.outputTokens + (chunk.usage.cacheReadTokens ?? 0)
    if (chunk.type !== 'finish') continue
    if (chunk.reason.kind === 'max-tokens') reply.ending = 'cut-off'
    if (['error', 'aborted'].includes(chunk.reason.kind))
      throw new Error(chunk.reason.failure?.message ?? chunk.reason.kind)
  }
}

/** Gives up by the wall clock, whether or not the provider lets go: a call that the computer slept through is lost. */
export async function ask(ctx: Context, question: Question): Promise<Reply> {
  const reply: Reply = { text: '', tokens: 0, ending: 'done' }
  const [began, giveUp] = [Date.now(), new AbortController()]
  let heard = began
  const { promise: timedOut, resolve } = Promise.withResolvers<Reply>()
  const watch = setInterval(() => {
    if (Date.now() - heard < question.timeout && Date.now() - began < LONGEST_CALL) return
    resolve({ ...reply, ending: 'timed-out' })
    giveUp.abort()
  }, TICK / 2).unref()
  const answered = stream(ctx, question, reply, giveUp.signal, () => {
    heard = Date.now()
  })
  return Promise.race([timedOut, answered.then(() => reply)]).finally(() => clearInterval(watch))
}
