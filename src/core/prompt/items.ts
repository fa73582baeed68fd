import type { Translate } from '../language.ts'
import { projectName } from '../memory/lines.ts'
import { nextOccurrence } from '../memory/occurrences.ts'
import type { Shelf } from '../memory/shelf.ts'
import { isTrashed } from '../memory/state.ts'
import { distanceLabel, repeatLabel } from '../records/labels.ts'
import { dayOf, type Memory, type Rec, rulesOf, textOf } from '../records/schema.ts'
import { localDay, type Moment } from '../time.ts'
import { excerpt } from './excerpt.ts'

const POINTER_TOKENS = 20

/** What wording a record for the model depends on. */
export interface ItemContext extends Moment {
  shelf: Shelf
  t: Translate
}

function stateMark(record: Rec, context: ItemContext): string | false {
  const { shelf, t } = context
  if (isTrashed(record)) return t('已忘掉', 'forgotten')
  if (shelf.awayOf(record) === 'elsewhere') {
    const [project, there] = [
      projectName(shelf.lineOf(record) ?? ''),
      shelf.from({ ...shelf.viewpoint, line: undefined }),
    ]
    const marks = [
      t(`别的项目：${project}`, `another project: ${project}`),
      stateMark(record, { ...context, shelf: there }),
    ]
    return marks.filter(Boolean).join(', ')
  }
  if (shelf.stateOf(record) !== 'superseded') return false
  return record.kind === 'memory' ? t('已过时', 'no longer true') : t('其中有事已过时', 'partly no longer true')
}

type Mark = string | false | null | undefined

/** A memory's date as seen from today, so that an old plan reads as past. A story keeps its own calendar. */
function dateMarks(memory: Memory, { t, now, zone }: ItemContext): Mark[] {
  const today = localDay(now, zone)
  const day = nextOccurrence(memory, today) ?? memory.due
  if (!day || memory.story) return []
  const date = [day, memory.time].filter(Boolean).join(' ')
  return [repeatLabel(memory, t), t(`日期 ${date}`, `due ${date}`), distanceLabel(day, today, t)]
}

export const marksOf = (record: Rec, context: ItemContext): Mark[] => [
  ...(rulesOf(record).marks?.(record, context.t) ?? []),
  ...(record.kind === 'memory' ? dateMarks(record, context) : []),
  stateMark(record, context),
]

/** Indented, so that a text of several lines stays one item. */
export function bullet(marks: Mark[], text: string, lead = ''): string {
  const labels = marks.filter(Boolean).join(', ')
  return ['-', lead, labels && `(${labels})`, text.trim()]
    .filter(Boolean)
    .join(' ')
    .replace(/[\r\n]+/g, '\n  ')
}

/** One record as the model reads it: id, date, what it is, then its text. */
export const itemOf = (record: Rec, context: ItemContext, text = textOf(record)): string =>
  bullet(marksOf(record, context), text, `[${record.id}] ${dayOf(record, context.zone)}`)

/** Stands in for a record that is longer than a tool's page. */
export const pointerTo = (record: Rec, context: ItemContext): string =>
  itemOf(
    record,
    context,
    `${excerpt(textOf(record), POINTER_TOKENS)} ${context.t('［全文用 persona_memory 的 get 读］', '[read it all with persona_memory get]')}`,
  )

/** Marks text as remembered rather than said now. Nothing inside can close the frame. */
export const frame = (body: string, tag = 'recollections'): string =>
  `<${tag}>\n${body.replace(/<(?=[\s/]{0,20}(recollections|lore|reminder|system))/gi, '‹')}\n</${tag}>`
