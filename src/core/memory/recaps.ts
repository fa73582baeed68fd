import { newestFirst, type Rec } from '../records/schema.ts'
import { top } from '../top.ts'
import { lineField } from './lines.ts'
import type { Shelf } from './shelf.ts'
import { isFor, isTrashed } from './state.ts'

export type Recap = Rec<'recap'>

/** Those of the shelf's story and branch, newest first. */
export const recapsOn = (shelf: Shelf, most: number, until?: string): Recap[] =>
  top(
    shelf.all('recap'),
    most,
    newestFirst,
    (recap) => !shelf.awayOf(recap) && !isTrashed(recap) && recap.at <= (until ?? recap.at),
  )

/** How the story stands. When the latest is silenced there is none, since an older one would mislead. */
export const currentRecap = (shelf: Shelf, until?: string): Recap | undefined =>
  recapsOn(shelf, 1, until).find((recap) => isFor('asked', shelf.stateOf(recap)) && recap.text.trim())

/** Whether the shelf's line is a story that the user started, or has had a role-play. A friend who only chats has neither. */
export const isInStory = (shelf: Shelf): boolean =>
  lineField(shelf.viewpoint.line) !== undefined ||
  shelf.all('recap').some((recap) => !shelf.awayOf(recap)) ||
  shelf.all('memory').some((memory) => memory.story && shelf.shows('asked', memory))

const LATELY = 20

/** Whether they are at a story these days. One playful line is none, nor is an evening's game long ago. */
export function isPlaying(shelf: Shelf): boolean {
  if (lineField(shelf.viewpoint.line)) return true
  const since = top(shelf.all('message'), LATELY, newestFirst, (said) => !shelf.awayOf(said)).at(-1)?.at ?? ''
  const isRecent = (record: Rec): boolean => record.at >= since && !shelf.awayOf(record)
  return (
    shelf.all('recap').some(isRecent) || shelf.all('memory').filter((each) => each.story && isRecent(each)).length > 1
  )
}
