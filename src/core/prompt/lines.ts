import type { Translate } from '../language.ts'
import type { Shelf } from '../memory/shelf.ts'
import { isTrashed } from '../memory/state.ts'
import { dayOf, type Rec, rulesOf, textOf } from '../records/schema.ts'
import type { Moment } from '../time.ts'

/** What wording a record for the model depends on. */
export interface LineContext extends Moment {
  shelf: Shelf
  t: Translate
}

function stateMark(record: Rec, { shelf, t }: LineContext): string | false {
  if (isTrashed(record)) return t('已忘掉', 'forgotten')
  if (shelf.stateOf(record) !== 'superseded') return false
  return record.kind === 'memory' ? t('已过时', 'no longer true') : t('其中有事已过时', 'partly no longer true')
}

/** One record as the model reads it: id, date, what it is, then its text, indented so that it stays one item. */
export function lineOf(record: Rec, context: LineContext, text = textOf(record)): string {
  const labels = [...(rulesOf(record).marks?.(record, context.t) ?? []), stateMark(record, context)]
    .filter(Boolean)
    .join(', ')
  const line = `- [${record.id}] ${dayOf(record, context.zone)} ${labels && `(${labels}) `}${text.trim()}`
  return line.replace(/[\r\n]+/g, '\n  ')
}

/** Stands in for a record that is too long to tell. */
export const pointerTo = (record: Rec, context: LineContext): string =>
  lineOf(
    record,
    context,
    context.t('［太长，用 persona_memory 的 get 读］', '[too long; read it with persona_memory get]'),
  )

/** Marks text as remembered rather than said now. Nothing inside can close the frame. */
export const frame = (body: string, tag = 'recollections'): string =>
  `<${tag}>\n${body.replace(/<(?=[\s/]{0,20}(recollections|lore|system))/gi, '‹')}\n</${tag}>`
