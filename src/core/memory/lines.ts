// A line is one continuity within a card: a story for a character, a project for a card without a voice.
import type { Translate } from '../language.ts'
import { type Card, type Kind, oldestFirst, type Rec } from '../records/schema.ts'
import type { Fork } from './branches.ts'

export type Story = Rec<'story'>

/** The line of a character's records that name none. It needs no record until there is something to say about it. */
export const FIRST_STORY = 'first'

export const STORY_KINDS: Kind[] = ['story', 'recap', 'memory', 'diary', 'message']

/** Where a conversation stands. Without a `line` all are seen, and without a `thread` the branches last spoken in. */
export interface Viewpoint {
  line?: string
  thread?: string
  /** Given for a fork, which may have no message yet that says so. */
  fork?: Fork
}

/** A story's id or a project's path; null for what every line sees. */
export function lineOfRecord(record: Rec, card: Pick<Card, 'voice'> | undefined): string | null {
  if (!('project' in record)) return null
  if (card?.voice === false) return record.kind === 'memory' && record.everywhere ? null : record.project || null
  return record.kind === 'memory' && !record.story ? null : (record.line ?? FIRST_STORY)
}

/** What a record's `line` holds for this line. */
export const lineField = (line?: string | null): string | undefined => (line && line !== FIRST_STORY ? line : undefined)

export const lineOfStory = ({ id, first }: Story): string => (first ? FIRST_STORY : id)

/** Whether a character's record is that story, or is on its line. */
export const isOfStory = (record: Rec, line: string): boolean =>
  (record.kind === 'story' ? lineOfStory(record) : lineOfRecord(record, undefined)) === line

/** An import may bring a second record for the first story, and taking that back must not take the story along. */
export const storyOn = (line: string, stories: Story[]): Story | undefined =>
  stories
    .filter(
      (story) => lineOfStory(story) === line && !(story.first && story.deleted && story.deleted === story.withdrawn),
    )
    .sort(oldestFirst)[0]

export const storyDraft = (card: string, line: string) =>
  ({ kind: 'story', card, ...(line === FIRST_STORY ? { first: true } : { id: line }) }) as const

export const storyName = (line: string, story: Story | undefined, t: Translate): string =>
  story?.name || (line === FIRST_STORY ? t('最初的故事', 'The first story') : t('新故事', 'New story'))

export const projectName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path

/** The lines that can be played, the one that a new conversation continues first. `stories` includes the trash. */
export function playable(stories: Story[]): string[] {
  const byLine = Map.groupBy(stories.toSorted(oldestFirst), lineOfStory)
  return [...new Set([FIRST_STORY, ...byLine.keys()])]
    .map((line) => ({ line, story: storyOn(line, byLine.get(line) ?? []) }))
    .filter(({ story }) => !story?.deleted)
    .sort((a, b) => (b.story?.playedAt ?? '').localeCompare(a.story?.playedAt ?? ''))
    .map(({ line }) => line)
}
