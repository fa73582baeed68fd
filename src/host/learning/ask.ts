import { Refusal } from '../../core/refusal.ts'
import type { DshPort, Question } from '../dsh-port.ts'
import type { Run } from '../jobs/jobs.ts'

export type Reply = Awaited<ReturnType<DshPort['ask']>>

const LONGEST_SILENCE = 90_000
const SIGN_OF_LIFE = 30_000

/** One background call. It holds up no shutdown, and keeps its job's lease for as long as the model thinks. */
export async function ask(dsh: DshPort, question: Omit<Question, 'timeout'>, { stopped, pause }: Run): Promise<Reply> {
  const { promise: givenUp, reject } = Promise.withResolvers<never>()
  stopped.addEventListener('abort', reject)
  const alive = setInterval(() => pause().catch(reject), SIGN_OF_LIFE)
  const reply = await Promise.race([dsh.ask({ ...question, timeout: LONGEST_SILENCE }), givenUp]).finally(() => {
    stopped.removeEventListener('abort', reject)
    clearInterval(alive)
  })
  if (reply.ending === 'timed-out')
    throw new Refusal('unavailable', '模型迟迟没有回应', 'The model did not answer in time')
  return reply
}
