import { optOutIn } from './opt-out.ts'
import { Withheld } from './withheld.ts'

interface Message {
  speaker: string
  text: string
}

/** `taken-back` was kept at first, so an earlier export may have brought it in. */
export type Verdict = 'kept' | 'off-the-record' | 'taken-back'

/**
 * Judges a conversation from elsewhere as its turns would have been judged live: one that plainly asks not to be kept
 * goes with its reply, and `mark` stands for each sentence of a later reply that repeats it.
 */
export function* screen<Said extends Message>(messages: Said[], mark: string): Generator<[Said, Verdict]> {
  const turns: Said[][] = []
  for (const message of messages) {
    if (message.speaker === 'user' || turns.length === 0) turns.push([])
    turns.at(-1)?.push(message)
  }
  const askedIn = ([first]: Said[] = []): string => (first?.speaker === 'user' ? first.text : '')
  const [unkept, kept]: [string[], string[]] = [[], []]
  let withheld: Withheld | undefined
  let request = optOutIn(askedIn(turns[0]))
  for (const [place, turn] of turns.entries()) {
    const asked = askedIn(turn)
    const next = optOutIn(askedIn(turns[place + 1]))
    const verdict = request ? 'off-the-record' : asked && next === 'previous' ? 'taken-back' : 'kept'
    request = next
    if (verdict === 'kept') {
      kept.push(asked)
      withheld ??= new Withheld(unkept, kept)
      withheld.release(asked)
    } else {
      unkept.push(asked)
      withheld = undefined
    }
    for (const said of turn)
      yield [withheld && said.speaker !== 'user' ? { ...said, text: withheld.strike(said.text, mark) } : said, verdict]
  }
}
