import { fold } from '../search/text.ts'
import { isPerson, type Message } from './batches.ts'

/** Letters, digits and emoji: what a model copies faithfully. */
export const bare = (text: string): string => fold(text).replace(/[^\p{L}\p{N}\p{Extended_Pictographic}]/gu, '')

/** The start of a line as reflection is shown it, which a model may copy along. */
const LINE_START = /^\s*(?:\[L?\d+\]\s*)?(?:\d\d:\d\d\s*)?(?:(?:对方|我|User|Me)[:：])?/
const BETWEEN_CLAUSES = /[…\n/|，。,.;；!?！？—→]+|(?<=\p{sc=Han})\s+/u

/**
 * The messages that hold a quote, or none if any part of it was never said. A quote may join several clauses with
 * gaps between them. Where both sides said it, it is the person's; where it was said twice, the cited or the later.
 */
export function whoSaid(quote: string, lines: Message[], cited: Message[]): Message[] {
  const rank = (line: Message): number => 2 * Number(isPerson(line)) + Number(cited.includes(line))
  const likeliest = lines.toReversed().sort((a, b) => rank(b) - rank(a))
  const find = (words: string): Message | undefined =>
    bare(words) ? likeliest.find((line) => bare(line.text).includes(bare(words))) : undefined
  const words = quote.replace(LINE_START, '')
  const whole = find(words)
  const parts = whole ? [whole] : words.split(BETWEEN_CLAUSES).filter(bare).map(find)
  return parts.every((part) => part !== undefined) ? parts : []
}
