// What the sentence model reads.
import type { Memory } from '../../records/schema.ts'
import { fold } from '../text.ts'
import { POINTS_BACK } from './phrasings.ts'

/** More than the model has time for. */
const MEMORY_CHARS = 600
const MESSAGE_CHARS = 200

export const passageOf = ({ text, cue }: Memory): string =>
  `${text.slice(0, MEMORY_CHARS)} ${cue.slice(0, MESSAGE_CHARS)}`

/** A message that points back, as 那她呢？ does, is read after the user's one before. */
export function passageAsked(text: string, earlier: string[]): string {
  const end = text.slice(-MESSAGE_CHARS)
  return POINTS_BACK.test(fold(end)) ? `${earlier.at(-2) ?? ''} ${end}`.slice(-MESSAGE_CHARS) : end
}
