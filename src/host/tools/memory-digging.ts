import { entitiesOf, names } from '../../core/graph/entities.ts'
import { itemOf } from '../../core/prompt/items.ts'
import { CHAPTERS } from '../../core/records/kinds.ts'
import { chapterLabels, kindLabels } from '../../core/records/labels.ts'
import { type Chapter, dayOf, type Memory, oldestFirst, type Rec, textOf } from '../../core/records/schema.ts'
import { addDays, iso, startOfDay } from '../../core/time.ts'
import { top } from '../../core/top.ts'
import { find, listPage, type Paging, textPage } from './paging.ts'
import type { Call } from './tool.ts'

export const ANY_TEXT = ['memory', 'diary', 'message', 'library', 'note'] as const
const ENTITIES_SHOWN = 20

/** What the archive holds: counts and date ranges by kind, then chapters and the most frequent entities. */
export function contents(call: Call): string {
  const { shelf, t, zone } = call
  const kinds = ANY_TEXT.map((kind) => {
    const records: Rec[] = shelf.seenBy('user', kind)
    const [first] = top(records, 1, oldestFirst)
    const [last] = top(records, 1, (a, b) => oldestFirst(b, a))
    return `${kindLabels(t)[kind]}: ${records.length}${first && last ? ` (${dayOf(first, zone)} – ${dayOf(last, zone)})` : ''}`
  })
  const memories = call.shelf.seenBy('believed', 'memory')
  const inChapter = Map.groupBy(memories, (memory) => memory.chapter)
  const chapters = CHAPTERS.map(
    (chapter) => `${chapter} ${chapterLabels(t)[chapter]}: ${inChapter.get(chapter)?.length ?? 0}`,
  )
  const entities = entitiesOf(memories)
    .slice(0, ENTITIES_SHOWN)
    .map(({ name, count }) => `${name} ${count}`)
  return [...kinds, '', ...chapters, '', entities.join(', ')].join('\n').trim()
}

/** One day: its diary, what was learned, and the words really said. */
export function oneDay(call: Call, day: string, paging: Paging): string {
  const { shelf, zone } = call
  const [from, until] = [iso(startOfDay(day, zone)), iso(startOfDay(addDays(day, 1), zone))]
  const thatDay = (record: Rec): boolean =>
    (record.kind === 'diary' ? record.day === day : record.at >= from && record.at < until) &&
    shelf.shows('asked', record)
  const records = (['diary', 'memory', 'message'] as const).flatMap((kind): Rec[] =>
    shelf.all(kind).filter(thatDay).sort(oldestFirst),
  )
  return listPage(call, records, paging)
}

/** A record in full, with where it came from, what it replaced and what replaced it. */
export function withHistory(call: Call, record: Rec, paging: Paging): string {
  const { shelf, t } = call
  const { earlier, later } = shelf.links.chainOf(record)
  const sections: [string, Rec[]][] = [
    ['', [record]],
    [t('后来变成：', 'Replaced by:'), later],
    [t('它取代了：', 'It replaced:'), earlier],
    [t('出处：', 'Sources:'), shelf.links.sourcesOf(record)],
  ]
  const text = sections.flatMap(([heading, records]) => {
    const lines = records.filter((each) => shelf.shows('asked', each)).map((each) => itemOf(each, call))
    return lines.length > 0 ? [heading, ...lines] : []
  })
  call.shown.push(record)
  return textPage(call, text.join('\n').trim(), paging)
}

export function timeline(call: Call, entity: string, paging: Paging): string {
  const mentions = (memory: Memory): boolean => names(memory, entity)
  return listPage(call, call.shelf.seenBy('asked', 'memory').filter(mentions).sort(oldestFirst), paging)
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
  const memories = call.shelf
    .seenBy('believed', 'memory')
    .filter((memory) => !chapter || memory.chapter === chapter)
    .sort((a, b) => CHAPTERS.indexOf(a.chapter) - CHAPTERS.indexOf(b.chapter) || oldestFirst(a, b))
  const labels = chapterLabels(call.t)
  let heading: Chapter | undefined
  return listPage(call, memories, paging, (record) => {
    const opens = (record as Memory).chapter !== heading
    heading = (record as Memory).chapter
    return (opens ? `## ${labels[heading]}\n` : '') + itemOf(record, call)
  })
}
