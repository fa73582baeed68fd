import { dayOf, lineOf } from '../../core/prompt/lines.ts'
import { chapterLabels, kindLabels } from '../../core/records/labels.ts'
import { CHAPTERS, type Chapter, type Memory, oldestFirst, type Rec, textOf } from '../../core/records/schema.ts'
import { addDays, iso, startOfDay } from '../../core/time.ts'
import { top } from '../../core/top.ts'
import { find, listPage, type Paging, textPage } from './paging.ts'
import type { Call } from './tool.ts'

export const ANY_TEXT = ['memory', 'diary', 'message', 'library', 'note'] as const
const ENTITIES_SHOWN = 20

export const currentMemories = ({ shelf }: Call): Memory[] =>
  shelf.live('memory').filter(({ id }) => !shelf.successorOf(id))

/** What the archive holds: counts and date ranges by kind, then chapters and the most frequent entities. */
export function contents(call: Call): string {
  const { shelf, t, zone } = call
  const kinds = ANY_TEXT.map((kind) => {
    const records: Rec[] = shelf.live(kind)
    const [first] = top(records, 1, oldestFirst)
    const [last] = top(records, 1, (a, b) => oldestFirst(b, a))
    return `${kindLabels(t)[kind]}: ${records.length}${first && last ? ` (${dayOf(first, zone)} – ${dayOf(last, zone)})` : ''}`
  })
  const memories = currentMemories(call)
  const inChapter = Map.groupBy(memories, (memory) => memory.chapter)
  const chapters = CHAPTERS.map(
    (chapter) => `${chapter} ${chapterLabels(t)[chapter]}: ${inChapter.get(chapter)?.length ?? 0}`,
  )
  const mentions = Map.groupBy(
    memories.flatMap((memory) => memory.entities),
    (entity) => entity,
  )
  const entities = top(mentions, ENTITIES_SHOWN, (a, b) => b[1].length - a[1].length).map(
    ([name, all]) => `${name} ${all.length}`,
  )
  return [...kinds, '', ...chapters, '', entities.join(', ')].join('\n').trim()
}

/** One day: its diary, what was learned, and the words really said. */
export function oneDay(call: Call, day: string, paging: Paging): string {
  const { shelf, zone } = call
  const [from, until] = [iso(startOfDay(day, zone)), iso(startOfDay(addDays(day, 1), zone))]
  const thatDay = (record: Rec): boolean =>
    (record.kind === 'diary' ? record.day === day : record.at >= from && record.at < until) &&
    shelf.isRecallable(record)
  const records = (['diary', 'memory', 'message'] as const).flatMap((kind): Rec[] =>
    shelf.all(kind).filter(thatDay).sort(oldestFirst),
  )
  return listPage(call, records, paging)
}

/** A record in full, with where it came from, what it replaced and what replaced it. */
export function withHistory(call: Call, record: Rec, paging: Paging): string {
  const { shelf, t } = call
  const resolve = (ids: string[]): Rec[] =>
    ids.flatMap((id) => shelf.get(id) ?? []).filter((found) => shelf.isRecallable(found))
  // Sets grow while they are walked, and end a chain that loops.
  const older = new Set([record])
  for (const each of older)
    if (each.kind === 'memory') for (const replaced of resolve(each.supersedes)) older.add(replaced)
  const newer = new Set([record])
  for (const each of newer) newer.add(shelf.successorOf(each.id) ?? each)
  const sections: [string, Rec[]][] = [
    ['', [record]],
    [t('后来变成：', 'Replaced by:'), [...newer].slice(1)],
    [t('它取代了：', 'It replaced:'), [...older].slice(1)],
    [t('出处：', 'Sources:'), record.kind === 'memory' || record.kind === 'diary' ? resolve(record.sources) : []],
  ]
  const text = sections
    .filter(([, records]) => records.length > 0)
    .flatMap(([heading, records]) => [heading, ...records.map((each) => lineOf(each, call))])
  call.shown.push(record)
  return textPage(call, text.join('\n').trim(), paging)
}

export function timeline(call: Call, entity: string, paging: Paging): string {
  const name = entity.trim().toLowerCase()
  const mentions = (memory: Memory): boolean =>
    memory.entities.some((each) => each.toLowerCase() === name) || memory.text.toLowerCase().includes(name)
  return listPage(call, call.shelf.live('memory').filter(mentions).sort(oldestFirst), paging)
}

export function related(call: Call, record: Rec, paging: Paging): string {
  const about = [textOf(record), ...(record.kind === 'memory' ? record.entities : [])].join(' ').replaceAll('\n', ' ')
  return listPage(
    call,
    find(call, about, ANY_TEXT, (other) => other.id !== record.id),
    paging,
  )
}

/** One chapter, or all of them in order. */
export function book(call: Call, chapter: Chapter | undefined, paging: Paging): string {
  const memories = currentMemories(call)
    .filter((memory) => !chapter || memory.chapter === chapter)
    .sort((a, b) => CHAPTERS.indexOf(a.chapter) - CHAPTERS.indexOf(b.chapter) || oldestFirst(a, b))
  const labels = chapterLabels(call.t)
  let heading: Chapter | undefined
  return listPage(call, memories, paging, (record) => {
    const opens = (record as Memory).chapter !== heading
    heading = (record as Memory).chapter
    return (opens ? `## ${labels[heading]}\n` : '') + lineOf(record, call)
  })
}
