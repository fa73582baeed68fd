// The work card's short portrait: what holds in this project, and what holds in all.
import { clarity } from '../memory/fading.ts'
import { projectName } from '../memory/lines.ts'
import { derivedFrom } from '../memory/links.ts'
import { type Card, type Memory, newestFirst, oldestFirst } from '../records/schema.ts'
import { top } from '../top.ts'
import { type Note, NoteWriter } from './note.ts'
import { briefLine } from './portrait.ts'
import type { NoteContext } from './recall.ts'

/** The most for the note and for one memory, and the fewest that a line can take. */
const TOKENS = { note: 1000, memory: 120, line: 8 }
/** A convention holds for as long as nobody changes it, however long the project has rested. */
const STANDING: Memory['type'][] = ['decision', 'preference', 'lesson', 'fact']

export const hasProjectNotes = (card: Card): boolean => !card.voice && card.projectNotes !== false

/** Undefined while there is nothing to tell. */
export function projectNotes(context: NoteContext): Note | undefined {
  const { t, shelf, settings, now, isKnown } = context
  const name = projectName(shelf.viewpoint.line ?? '')
  const here = t(`本项目（${name}），有出入时以它为准：`, `This project (${name}), which holds where the two differ:`)
  const everywhere = t('所有项目通用：', 'In every project:')
  const lead = t(
    '下面是你以前记下的工作笔记，由旧到新。对方现在另有说法时，以对方为准。',
    'Your work notes from earlier conversations, old to new. What the user says now outranks them.',
  )
  const isInView = (id: string): boolean => [shelf.get(id)].some((source) => source && isKnown(source))
  const isNews = (memory: Memory): boolean =>
    shelf.shows(STANDING.includes(memory.type) ? 'believed' : 'unprompted', memory, { ...settings, now }) &&
    !derivedFrom(memory).some(isInView)
  const ranked = shelf
    .all('memory')
    .filter((memory) => !shelf.awayOf(memory))
    .map((memory) => ({ memory, rank: memory.importance + clarity(memory, now) + (memory.pinned ? 10 : 0) }))
  const best = top(
    ranked,
    TOKENS.note / TOKENS.line,
    (a, b) => b.rank - a.rank || newestFirst(a.memory, b.memory),
    ({ memory }) => isNews(memory),
  )
  const note = new NoteWriter(context, Math.min(TOKENS.note, settings.openingTokens), lead)
  for (const { memory } of best)
    note.add(shelf.lineOf(memory) ? here : everywhere, memory, { most: TOKENS.memory, wording: briefLine })
  if (note.isEmpty) return undefined
  return note.finish(
    (a, b) =>
      Number(a.heading === here) - Number(b.heading === here) ||
      (a.record && b.record ? oldestFirst(a.record, b.record) : 0),
  )
}
