// What the portrait says of the story that a conversation is in.
import { FIRST_STORY, lineField, playable, storyName, storyOn } from '../memory/lines.ts'
import type { Shelf } from '../memory/shelf.ts'
import type { Rec } from '../records/schema.ts'
import type { NoteContext } from './recall.ts'

const OTHERS_NAMED = 4

/** A story gets its record with its first turn, so without one there is no need to look through years of messages. */
export const isUnbegun = (shelf: Shelf): boolean => [lineField(shelf.viewpoint.line)].some((id) => id && !shelf.get(id))

/** `isSwitch` when the context holds another story. */
export function storyLead(context: NoteContext, isSwitch = false): string {
  const { shelf, t, settings } = context
  const { line = FIRST_STORY } = shelf.viewpoint
  const stories = shelf.all('story')
  const isNamed = (each: string): boolean =>
    [storyOn(each, stories)].every((story) => !story || shelf.shows('asked', story))
  const quoted = (each: string): string => {
    const name = storyName(each, storyOn(each, stories), t).replace(/\s+/g, ' ').slice(0, 40).toWellFormed()
    return t(`「${name}」`, `"${name}"`)
  }
  const isOwn = (record: Rec): boolean => shelf.lineOf(record) === line
  const kinds = ['recap', 'memory', 'message'] as const
  const isPlayed = line === FIRST_STORY || (!isUnbegun(shelf) && kinds.some((kind) => shelf.all(kind).some(isOwn)))
  const others = playable(stories).filter((other) => other !== line)
  // A passing what-if leaves a story memory, and is nothing to continue.
  const hasChoice = others.length > 0 || shelf.all('recap').some(isOwn)
  const named = others.filter(isNamed).slice(0, OTHERS_NAMED).map(quoted).join(t('', ', '))
  return [
    isPlayed
      ? others.length > 0 &&
        isNamed(line) &&
        t(`现在的故事是${quoted(line)}。`, `The present story is ${quoted(line)}.`)
      : t('这是一个新故事，还什么都没发生。', 'This is a new story, in which nothing has happened yet.'),
    isSwitch &&
      t(
        '这段对话里先前的剧情属于另一个故事，在这里没有发生过。',
        'The earlier plot in this conversation is of another story, and never happened in this one.',
      ),
    isPlayed &&
      hasChoice &&
      settings.tools &&
      t(
        `对方要玩故事，又看不出是接着讲还是新开一局，就问一句；新开或换故事用 persona 的 story${named && `，另有${named}`}。`,
        `If they want to play and you can't tell whether to continue or start a new story, ask. To start or change one, use persona story${named && `; there is also ${named}`}.`,
      ),
  ]
    .filter(Boolean)
    .join(t('', ' '))
}
