import { derivedId } from '../../core/ids.ts'
import { Refusal } from '../../core/refusal.ts'
import { asObject, asText, type Loose } from '../loose.ts'

/** The fields of a character card that become entries, in the order of the prompt. An entry's `cardField` names one. */
export const FIELD_TITLES = {
  system_prompt: ['扮演要求', 'Instructions'],
  description: ['角色描述', 'Description'],
  personality: ['性格', 'Personality'],
  scenario: ['场景', 'Scenario'],
  mes_example: ['对话示例', 'Example dialogue'],
  post_history_instructions: ['补充要求', 'Further instructions'],
  depth_prompt: ['角色备注', "Character's note"],
} satisfies Record<string, [zh: string, en: string]>
export type EntryField = keyof typeof FIELD_TITLES
export const ENTRY_FIELDS = Object.keys(FIELD_TITLES) as EntryField[]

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
