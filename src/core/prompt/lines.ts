import type { Translate } from '../language.ts'
import type { Shelf } from '../memory/shelf.ts'
import { type Rec, textOf } from '../records/schema.ts'
import { localDay, type Moment } from '../time.ts'

/** What wording a record for the model depends on. */
export interface Telling extends Moment {
  shelf: Shelf
  t: Translate
}

export const dayOf = (record: Rec, zone: string): string =>
  record.kind === 'diary' ? record.day : localDay(Date.parse(record.at), zone)

function speakerOf({ speaker }: Rec<'message'>, t: Translate): string {
  if (speaker === 'user') return t('对方说过', 'they said')
  return speaker === 'assistant' ? t('你说过', 'you said') : speaker
}

function labelsOf(record: Rec, { shelf, t }: Telling): (string | false | null | undefined)[] {
  switch (record.kind) {
    case 'memory':
      return [
        record.story && t('剧情里', 'in a role-play'),
        record.confidence < 0.6 && t('不太确定', 'unsure'),
        record.due && t(`${record.due} 到期`, `due ${record.due}`),
        shelf.successorOf(record.id) && t('已过时', 'no longer true'),
        record.deleted && t('已忘掉', 'forgotten'),
      ]
    case 'diary':
      return [t('日记', 'diary'), record.title]
    case 'library':
      return [t('资料', 'library'), record.title, record.url]
    case 'message':
      return [speakerOf(record, t)]
    case 'note':
      return [
        { inbox: t('便签', 'inbox'), task: t('待办', 'task'), idea: t('灵感', 'idea') }[record.type],
        record.done && t('已完成', 'done'),
      ]
    case 'sticker':
      return [t('表情包', 'sticker'), ...record.tags]
    default:
      return []
  }
}

/** One record as the model reads it: id, date, what it is, then its text, indented so that it stays one item. */
export function lineOf(record: Rec, telling: Telling, text = textOf(record)): string {
  const labels = labelsOf(record, telling).filter(Boolean).join(', ')
  const line = `- [${record.id}] ${dayOf(record, telling.zone)} ${labels && `(${labels}) `}${text.trim()}`
  return line.replace(/[\r\n]+/g, '\n  ')
}

/** Stands in for a record that is too long to tell. */
export const pointerTo = (record: Rec, telling: Telling): string =>
  lineOf(
    record,
    telling,
    telling.t('［太长，用 persona_memory 的 get 读］', '[too long; read it with persona_memory get]'),
  )

/** Marks text as remembered rather than said now. Nothing inside can close the frame. */
export const frame = (body: string, tag = 'recollections'): string =>
  `<${tag}>\n${body.replace(/<(?=[\s/]{0,20}(recollections|lore|system))/gi, '‹')}\n</${tag}>`
