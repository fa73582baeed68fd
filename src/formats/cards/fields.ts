import { derivedId } from '../../core/ids.ts'
import type { Translate } from '../../core/language.ts'
import { Refusal } from '../../core/refusal.ts'
import { asObject, asText, type Loose } from '../loose.ts'

/** The fields of a character card that become entries, in the order of the prompt. An entry's `cardField` names one. */
export const ENTRY_FIELDS = [
  'system_prompt',
  'description',
  'personality',
  'scenario',
  'mes_example',
  'post_history_instructions',
  'depth_prompt',
] as const
export type EntryField = (typeof ENTRY_FIELDS)[number]

export const fieldTitles = (t: Translate): Record<EntryField, string> => ({
  system_prompt: t('扮演要求', 'Instructions'),
  description: t('角色描述', 'Description'),
  personality: t('性格', 'Personality'),
  scenario: t('场景', 'Scenario'),
  mes_example: t('对话示例', 'Example dialogue'),
  post_history_instructions: t('补充要求', 'Further instructions'),
  depth_prompt: t('角色备注', "Character's note"),
})

/** Our key in a card's `extensions`. */
export const EXTENSION = 'keepsake'

/** Where a card's embedded files that we don't use are kept, among its own files. */
export const KEPT_FILES = 'files/card/'

/** Exactly as written, spaces included, so that an export gives it back unchanged. */
export const asProse = (value: unknown): string =>
  typeof value === 'string' && value.trim() ? value.toWellFormed() : asText(value)

export const fieldText = (data: Loose, field: EntryField): string =>
  asProse(field === 'depth_prompt' ? asObject(asObject(data.extensions).depth_prompt).prompt : data[field])

/** Changes when another app edits the text that our entries and weights were folded into. */
export const foldedHash = (data: Loose): string =>
  derivedId(...ENTRY_FIELDS.map((field) => fieldText(data, field).trim()))

const DEEPEST = 100

/** Unknown fields are stored as they are, and whatever walks them later must not run out of stack. */
export function checkDepth(value: unknown, name: string, depth = 0): void {
  if (depth > DEEPEST) {
    throw new Refusal(
      'too-large',
      `${name} 的内容嵌套超过了 ${DEEPEST} 层`,
      `${name} is nested more than ${DEEPEST} levels deep`,
    )
  }
  if (typeof value === 'object' && value) for (const child of Object.values(value)) checkDepth(child, name, depth + 1)
}
