import type { Shelf } from '../memory/shelf.ts'
import { optOutIn } from '../privacy/opt-out.ts'
import { oldestFirst, type Rec } from '../records/schema.ts'

export type Message = Rec<'message'>

export const isPerson = ({ speaker }: Message): boolean => speaker !== 'assistant'

/** The most that one call reads. */
const BATCH = { messages: 60, characters: 12_000 }

/** How much of one message is shown. What a person says matters more than the answer. */
export const shownLength = ({ speaker }: Pick<Message, 'speaker'>): number => (speaker === 'assistant' ? 800 : 6000)

export const sizeOf = (messages: Message[]): number =>
  messages.reduce((size, message) => size + Math.min(message.text.length, shownLength(message)), 0)

export const fits = (count: number, size: number): boolean => count <= BATCH.messages && size <= BATCH.characters

/** Imported history was never screened, so a turn that says 别记 is left out here, with its reply. */
export function onTheRecord(thread: Message[]): Message[] {
  let isSilenced = false
  return thread.filter(({ speaker, text }) => {
    if (speaker !== 'assistant') isSilenced = optOutIn(text) !== undefined
    return !isSilenced
  })
}

/** Equal for messages that one call may read together: what is learned from them must hold on one line and branch. */
export function partsToRead(shelf: Shelf): (message: Message) => string {
  const stretchOf = shelf.branches.stretches()
  return (message) => `${shelf.lineOf(message)} ${stretchOf(message)}`
}

/** One day's messages as batches, conversation by conversation. A reply stays with what it answers. */
export function intoBatches(day: Message[]): Message[][] {
  const batches: Message[][] = []
  let [batch, size]: [Message[], number] = [[], 0]
  const threads = Map.groupBy(day.toSorted(oldestFirst), (message) => message.thread)
  for (const thread of [...threads.values()].map(onTheRecord)) {
    for (let i = 0; i < thread.length; ) {
      const turn = thread.slice(i, i + (thread[i + 1]?.speaker === 'assistant' ? 2 : 1))
      i += turn.length
      if (batch.length === 0 || !fits(batch.length + turn.length, size + sizeOf(turn))) {
        ;[batch, size] = [[], 0]
        batches.push(batch)
      }
      batch.push(...turn)
      size += sizeOf(turn)
    }
  }
  return batches.filter((messages) => messages.some(isPerson))
}

/** A day that is too long for one call, thinned evenly; the replies go first. */
export function sampleOf(day: Message[]): Message[] {
  const fitsWhole = (messages: Message[]): boolean => fits(messages.length, sizeOf(messages))
  if (fitsWhole(day)) return day
  const said = day.filter(isPerson)
  for (let step = Math.max(1, Math.ceil(said.length / BATCH.messages)); ; step++) {
    const sample = said.filter((_, i) => i % step === 0)
    if (fitsWhole(sample)) return sample
  }
}
