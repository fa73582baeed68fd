import type { Translate } from '../language.ts'

/** What a rule is called in the audit list and, in brackets, in place of what it masked. */
export const ruleLabels = (t: Translate) => ({
  privateKey: t('私钥', 'private key'),
  key: t('密钥', 'key'),
  password: t('密码', 'password'),
  code: t('验证码', 'code'),
  login: t('登录信息', 'credentials'),
  idNumber: t('证件号', 'ID number'),
  bankCard: t('银行卡号', 'card number'),
  phone: t('电话', 'phone'),
  email: t('邮箱', 'e-mail'),
  home: t('用户目录', 'home folder'),
  name: t('某人', 'someone'),
  own: t('已遮盖', 'masked'),
})

export type RuleName = keyof ReturnType<typeof ruleLabels>

/** A match with a little of the text around it. */
export interface Suspect {
  value: string
  before: string
  after: string
}

export interface Rule {
  name: RuleName
  /** Global. The first group, if any, ends the match and is what gets masked; otherwise all of the match is. */
  pattern: RegExp
  /** May answer with a name that fits the match better. */
  accept?: (suspect: Suspect) => boolean | RuleName
}

export const anyOf = (...patterns: RegExp[]): string => `(?:${patterns.map(({ source }) => source).join('|')})`

export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
