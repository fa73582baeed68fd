import { weightTitle } from '../../src/core/prompt/weights.ts'
import { type Rec, textOf } from '../../src/core/records/schema.ts'
import { t } from '../data/language.ts'

const EXCERPT = 400

/** The start of a record's text, for a row; its dialog has the whole. */
export function excerptOf(record: Rec): string {
  const text = record.kind === 'weight' ? weightTitle(record, t) : textOf(record)
  return text.length > EXCERPT ? `${text.slice(0, EXCERPT).toWellFormed()}…` : text
}

export const speakerOf = ({ speaker }: Rec<'message'>): string =>
  new Map([
    ['user', t('你', 'You')],
    ['assistant', t('角色', 'Character')],
  ]).get(speaker) ?? speaker

export const noteTypeLabels = (): Record<Rec<'note'>['type'], string> => ({
  inbox: t('随手记', 'Inbox'),
  task: t('待办', 'Tasks'),
  idea: t('点子', 'Ideas'),
})

export const doneLabel = ({ type }: Rec<'note'>): string =>
  ({ inbox: t('已整理', 'Sorted'), task: t('已完成', 'Done'), idea: t('用过了', 'Used') })[type]
