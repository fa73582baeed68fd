import type { Language } from './language.ts'

export type RefusalCode =
  'invalid' | 'forbidden' | 'not-found' | 'conflict' | 'foreign-store' | 'too-large' | 'unavailable' | 'offline'

/** A failure whose message is written for the user or the model. Whatever throws one has changed nothing. */
export class Refusal extends Error {
  readonly code: RefusalCode
  readonly wording: Record<Language, string>

  constructor(code: RefusalCode, zh: string, en: string) {
    super(en)
    this.code = code
    this.wording = { zh, en }
  }
}

export function explain(error: unknown, language: Language): string {
  if (error instanceof Refusal) return error.wording[language]
  return error instanceof Error ? error.message : String(error)
}

/** A refusal that gives another error as its cause, in brackets. */
export const causedBy = (error: unknown, code: RefusalCode, zh: string, en: string): Refusal =>
  new Refusal(code, `${zh}（${explain(error, 'zh')}）`, `${en} (${explain(error, 'en')})`)

/** Without a name, it is about a request's body. */
export const tooLarge = (limit: number, name?: string): Refusal =>
  new Refusal(
    'too-large',
    `${name ? `${name} ` : '内容'}超过了 ${limit / 2 ** 20} MB 的上限`,
    `${name ?? 'The body'} is over the limit of ${limit / 2 ** 20} MB`,
  )

/** What is wrong in the background, by the name of the part that found it. The panel shows these until they are deleted. */
export type Problems = Map<string, Refusal>

/** How a route answers with a refusal. */
export interface ErrorReply {
  error: { code: RefusalCode; message: string }
}
