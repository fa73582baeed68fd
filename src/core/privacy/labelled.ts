// Credentials that only a label gives away. The more a value looks like one, the further off its label may be.
import { type Label, labelsIn, PASSWORD } from './labels.ts'
import { DATE, isAmount, isOrdinary, isPinyin, lookOf, ROUND, standsOut } from './looks.ts'
import { anyOf, type Rule, type RuleName, type Suspect } from './rules.ts'

const TOKEN = /(?:\d ){3,7}\d\b|(?:\d{3,4} ){1,3}\d{3,4}(?![!-~]*\w)|[\w@#$%&*!][\w@#$%^&*!?+./~-]{1,500}[\w@#$%^&*!+]/
/** Digits as people read them out. */
const SPOKEN = anyOf(
  /[零〇幺一二三四五六七八九]{4,8}|(?:\d[、,，-] ?){3,7}\d\b|\b(?:\d\d[ -]){2,3}\d\d\b/,
  /\b(?:(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b[ -]?){4,8}\b/,
)
const QUOTED = /"[^"\n]{3,200}"|'[^'\n]{3,200}'|`[^`\n]{3,200}`|[“「【][^“「【”」】\n]{2,200}[”」】]/
const BARE = /[!#-&)-+\--Z^_a-z~][!#-&(-_a-~]{1,500}[!#-&*+\--\-/-9=@-Z^_a-z~]/
const PHRASE = /[a-z]{2,12}(?: [a-z]{2,12}){1,7}(?=$|[\n.,，。]|\p{sc=Han})/u
const CHINESE = /\p{sc=Han}[\p{sc=Han}A-Za-z\d]{1,15}(?=$|[\s，。！；,.!;])/u

/** Ends a stretch of text that points at what comes next. */
const POINTER =
  /(?:[:=>是為成]了?|(?<![华因以认])为|如下|['’]s|\b(?:is|was|be|to|now|still|just|literally))[^\p{L}\p{N}]{0,6}$/iu
const ENDS_CLAUSE =
  /^(?:$|[\n,.;!，。；！、)）]| ?\p{sc=Han}| (?:and|but|so|by|if|because|which|I|don['’]?t|please|btw|lol|haha|all|with|now|today|yesterday|last)\b| [(-])/u
/** What was masked before stands between a value and a label, so that masking twice changes nothing. */
const PLACEHOLDER = /\[[\p{L} -]{2,12}\]/u

/** In letters, of which a Chinese character is worth three. */
const REACH = { far: 130, near: 45 }
const lengthOf = (gap: string): number => gap.length + 2 * (gap.match(/\p{sc=Han}/gu)?.length ?? 0)

/** Whether the value is a credential, given a label of this kind and the text between the two. */
function fits(suspect: Suspect, kind: Label['kind'], gap: string, follows: boolean): boolean {
  const { value, after } = suspect
  const isNear = lengthOf(gap) <= REACH.near
  const touches = !/[\p{L}\p{N}]/u.test(gap)
  const isPointedAt = follows ? touches || POINTER.test(gap) : /^ ?(?:[就才这]?是|(?:is|was|has been|as)\b)/i.test(gap)
  // Tied: the label is near and points at the value, within one sentence.
  const isTied = isPointedAt && isNear && !(follows ? /\. [A-Z]/ : /[,，.。]/).test(gap)
  const digits = value.replace(/\D/g, '').length
  if (kind === 'other' || lengthOf(gap) > REACH.far) return false
  switch (lookOf(value)) {
    case 'random':
      if (kind === 'key') return (isTied && value.length >= 8) || value.length >= 16
      return kind !== 'hint' || isTied || (isNear && /[@#$%&*!]/.test(value)) || gap.endsWith(' / ')
    case 'name':
      if (kind === 'key') return value.length >= 10 && isTied && !value.includes('_')
      if (kind === 'hint') return follows && isNear && digits > 3
      return value.length > 5 ? isTied || (follows && isNear && !/\b(?:my|the|[io]n|a) $/.test(gap)) : isTied && follows
    case 'number':
      if (kind === 'key' || (digits > 10 && !isTied)) return false
      // A birthday makes a common password, but only where nothing more is said of it.
      if (DATE.test(value)) return isTied && /^(?:$|[\n,.，。])/.test(after)
      if (isAmount(suspect)) return isTied && kind !== 'hint' && digits > 3 && !ROUND.test(value)
      // Three digits, a year or a round sum need a tie; other short numbers, a label just before them.
      if (digits < 4) return isTied && follows && (kind !== 'hint' || !/^[1-5]0\d$/.test(value))
      if (ROUND.test(value)) return isTied && follows
      if (digits < 6 && value[0] !== '0')
        return isTied || (touches && kind === 'code') || (isNear && follows && (kind !== 'hint' || !/ed $/.test(gap)))
      return isNear || kind !== 'hint'
    case 'word':
      if (kind === 'key') return touches && /[:=]/.test(gap) && /^[a-z]{16,}$/.test(value)
      if (kind !== 'password') return false
      if (isPinyin(suspect)) return isTied || (follows && (isPointedAt || isNear))
      if (isOrdinary(value)) return false
      // A foreign word stands out in Chinese, unless it is part of a phrase: 密码存在chrome里.
      return follows && isNear && standsOut(suspect) && (touches || /^(?:$|[\n，。！]| \p{sc=Han})/u.test(after))
    default:
      return false
  }
}

/** In 账号lin123 the value is spoken for, though not in "the password for my account is". */
function isClaimed(before: string): boolean {
  const last = labelsIn(before).at(-1)
  if (last?.kind !== 'other' || /\b(?:for|to|of|on) (?:\w+ ){0,3}$/.test(before.slice(0, last.from))) return false
  return /^ ?(?:[是为]|is|number|no\.)?[ :=#"']{0,3}$/i.test(before.slice(last.to))
}

/** The kind of the nearest label that makes the value a credential. `question` stands before the text. */
function judge(suspect: Suspect, question = ''): RuleName | false {
  // Most tokens are plain words, which are not worth a search for labels.
  if (/^[A-Za-z_-]{1,15}$/.test(suspect.value) && !standsOut(suspect)) return false
  // An answer may open with 嗯 or "yep".
  const before =
    (question + (question && suspect.before.length < 5 ? '' : suspect.before)).split(PLACEHOLDER).at(-1) ?? ''
  const [after = ''] = suspect.after.split(PLACEHOLDER)
  const behind = labelsIn(before).map(({ kind, to }) => ({ kind, gap: before.slice(to), follows: true }))
  const ahead = labelsIn(after).map(({ kind, from }) => ({ kind, gap: after.slice(0, from), follows: false }))
  if (isClaimed(before)) return false
  const kind = [...behind.reverse(), ...ahead].find((label) =>
    fits(suspect, label.kind, label.gap, label.follows),
  )?.kind
  if (kind === 'hint') return lookOf(suspect.value) === 'number' ? 'code' : 'password'
  return kind !== undefined && kind !== 'other' && kind
}

/** What must stand between "password" and a value that doesn't look like one: "for the wifi is", "改成了", "=". */
const LINK = anyOf(
  /(?: is| was| has been)? (?:changed|set|reset) to |(?<=(?:chang|set|updat)\w{0,4}(?: \w{1,12}){0,3} \w{2,10}) to /,
  /(?:['’]s|(?: (?:for|to|of|on|at|I|you|we|they)(?: [\w.@'-]{1,30}){1,4})? (?:is|was|used to be))(?: now| still| just| literally)?[ :]{1,3}/,
  /(?: for [\w .]{1,30})?["'*`]{0,2} {0,3}(?:=>|:=|[:=])\*{0,2}\s{0,3}/,
  /(?![箱锁本]) ?[\p{sc=Han}，]{0,8}?(?:[是为為]|[改换设置]成了?|如下|:)[\s:(（]{0,3}/u,
  /(?<=\p{sc=Han})\s{0,2}(?=[!-~“「【])/u,
)

/** Things that have a password, which 婚姻的密码 does not. */
const OWNER =
  /(?:^|[^\p{sc=Han}]|[我你他她家门锁箱卡机脑号网器包柜信宝付屏录压户新旧原的]|[这那]个)(?<!(?![我你他她们家门锁箱卡机脑号网器包柜信宝])\p{sc=Han}的)(?:密[码碼]|口令)(?:就?[是为為]|[改换设]成了?)?[:\s]{0,2}$/u

function isPlainPassword(suspect: Suspect): boolean {
  const { value, before, after } = suspect
  const isLinked = POINTER.test(before)
  if (isClaimed(before)) return false
  if (/^["'`“「【]/.test(value)) return !/^.(?:[<$*[]|.*[错误，])/.test(value) && (isLinked || /^.[!-~]+.$/.test(value))
  if (/^\p{sc=Han}/u.test(value)) return OWNER.test(before) && !isOrdinary(value)
  if (value.includes(' '))
    return (
      isLinked &&
      !value.split(' ').some((word, i, all) => word.length < 4 || ((i > 0 || all.length < 4) && isOrdinary(word)))
    )
  const look = lookOf(value)
  if (look !== 'word') return look === 'random' || (isLinked && (look === 'name' || look === 'product'))
  if (isOrdinary(value) || /^[A-Z]{2,5}$/.test(value)) return false
  // 密码是Chrome生成的 names a product.
  if (/^ ?(?![吧啊啦呀哦了哈])\p{sc=Han}/u.test(after)) return isLinked && !/^i?[A-Z]/.test(value)
  return before.endsWith('=') || (ENDS_CLAUSE.test(after) && (isLinked || value.length > 3))
}

export const LABELLED: Rule[] = [
  { name: 'password', pattern: new RegExp(TOKEN, 'g'), accept: (suspect) => judge(suspect) },
  // Judged as the shortest of numbers, which a label must point at.
  { name: 'password', pattern: new RegExp(SPOKEN, 'gi'), accept: (suspect) => judge({ ...suspect, value: '2000' }) },
  {
    name: 'password',
    pattern:
      /(?<=^|[\n，。]|[.,] )[a-z]{6,30}(?= ?(?:(?:is|was) (?:my|the|our)(?: \w+)? password(?:$|[,.!\n])|就?是我.{0,4}密码))/gi,
    accept: ({ value }) => !isOrdinary(value),
  },
  ...[anyOf(QUOTED, BARE), PHRASE.source, CHINESE.source].map(
    (value): Rule => ({
      name: 'password',
      pattern: new RegExp(`${PASSWORD}${LINK}(${value})`, 'giu'),
      accept: isPlainPassword,
    }),
  ),
]

const HANDS_OVER = /(?<![别用要])告诉我|[发给]我|输入|是多少|\b(?:(?:tell|give) me|send|enter|type|paste|what is it)\b/i
const ASKS = new RegExp(`[?？吗呢啥]|多少|什么|${HANDS_OVER.source}`, 'i')
const ASKS_WHAT = new RegExp(
  `[码碼令].{0,4}(?:多少(?!位)|什么|啥)|what(?:['’]s| is| was| did you)|${HANDS_OVER.source}`,
  'i',
)
const ASKS_ABOUT_IT = /哪[年天]|几[位次]|多[久长]|多少[位次]|\b(?:how (?:long|many)|when)\b/i

/** For the answer to a message that asks for a password or a code: its label is in the question. */
export function answerRules(message: string): Rule[] {
  const sentences = message.slice(-300).split(/(?<=[。！？!?\n]|\. )/)
  const last = sentences.findLastIndex((sentence) => ASKS.test(sentence))
  // "I'll need the code. Can you send it?"
  const question = sentences.slice(HANDS_OVER.test(sentences[last] ?? '') ? 0 : last, last + 1).join('')
  const label = labelsIn(question).findLast(
    ({ kind, to }) => kind !== 'other' && !/^(?:[箱锁本]| manager)/.test(question.slice(to)),
  )
  if (!label || /多少钱|how much/i.test(question)) return []
  const asked = question.slice(label.from, label.to) + (ASKS_ABOUT_IT.test(question) ? ' about ' : ': ')
  const isOpening = ({ before }: Suspect): boolean => lengthOf(before) <= REACH.near
  const isLaughter = ({ value }: Suspect): boolean => /^(?:233+|666|555)$/.test(value)
  const alone: Rule = {
    name: 'password',
    pattern: /^\s{0,3}(?:it['’]?s |it is |就?是)?([\p{L}_-]{4,40})(?=[\s.!。！]{0,3}$)/giu,
    accept: ({ value }) => !isOrdinary(value) && (/^\w/.test(value) || OWNER.test(question.slice(0, label.to))),
  }
  return [
    {
      name: 'password',
      pattern: new RegExp(TOKEN, 'g'),
      accept: (suspect) => isOpening(suspect) && !isLaughter(suspect) && judge(suspect, asked),
    },
    ...(label.kind === 'password' && ASKS_WHAT.test(question) ? [alone] : []),
  ]
}
