// Every repeat here is bounded or can't be entered twice at one place, so time is linear in the text.
import type { Rule, RuleName, Suspect } from './rules.ts'

const KEY_SHAPES = [
  /[spr]k[-_][\w-]{16,}/,
  /(?:gh[pousr]|github_pat|hf|npm|gsk|whsec|dop_v1|shpat)_\w{20,}/,
  /(?:glpat|xox[a-z]|xapp|xai|pypi|tvly|GOCSPX)-[\w-]{16,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}|(?:LTAI|AKID)[A-Za-z\d]{12,}/,
  /(?:AIza|ya29\.|SG\.)[\w.-]{30,}/,
  /(?<![_-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/,
  /\d{8,10}:AA[\w-]{30,}/,
]

const LABELS = {
  password: [/pass(?:word|wd|phrase|code)|pwd|\bpw|_pass/, /密[码碼]|口令/],
  code: [
    /(?:verification|security|login|access|auth|sms|2fa|door|gate|one-time|recovery|pin|the|my|your) code|\b(?:pin|otp|cvv|cvc)/,
    /[验驗][证證][码碼]|校验码|动态码|安全码|授权码|提取码|(?:pin|PIN) ?码/,
  ],
  key: [/(?:api|access|secret|private|app|license)[ _-]?key|_key|\bkey|secret|token|cookie/, /[密秘]钥|令牌|私钥/],
} satisfies Partial<Record<RuleName, [english: RegExp, chinese: RegExp]>>

/** What may stand between a label and its value: "for the wifi is", "我改成了", "=" or nothing. */
const LINK = [
  /['’]s | (?:(?:for|to|of|on|at|I|you|we|they) (?:[\w.@'-]{1,30} ){1,4})?(?:is(?: now| still)?|was|(?:(?:is|was|has been) )?(?:changed |set |reset )?to)\b[ :]{1,3}/,
  /["'*`]{0,2} {0,3}(?:=>|:=|[:=])\*{0,2}\s{0,3}/,
  / ?[\p{sc=Han}，]{0,10}?(?:[是为為]|[改换设]成了?|:)[\s:]{0,3}/u,
  / {0,2}/,
]
  .map((link) => link.source)
  .join('|')

const QUOTED = /"[^"\n]{3,200}"|'[^'\n]{3,200}'|`[^`\n]{3,200}`|[“「【][^“「【”」】\n]{2,200}[”」】]/
const BARE = /[!#-&(-+\--Z^_a-z~][!#-&(-_a-~]{1,500}[!#-&*+\--\-/-9=@-Z^_a-z~]/

/** Words that follow "the password is" in ordinary talk and in code. */
const ORDINARY =
  /^(?:[a-z]{1,20}(?:ed|ing|ly|ble|less|ful)|set|new|old|off|not|too|low|one|key|yet|the|for|(?:in)?(?:correct|valid|secure)|wrong|right|weak|strong|long|short|safe|fine|good|bad|okay|empty|blank|simple|easy|hard|complex|random|unique|different|same|secret|private|public|hidden|lost|gone|stolen|forgotten|unknown|optional|mandatory|important|here|there|this|that|what|which|mine|yours|still|just|also|never|always|very|your|their|something|reset|sent|string|number|text|true|false|null|none|undefined|password|b?s?crypt|argon2\w*|pbkdf2|(?:sha|aes|rsa|base|md|utf)-?\d+|1password)$/i
const CODE =
  /^(?:[$%]\{|\$[A-Z_]+$|\*+$|(?:process\.env|os\.environ|self|this|req|config)\.|[A-Za-z_.]+\(|https?:|~?\/\w+\/)/
const DATE_OR_VERSION = /^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|v?\d\d?(?:\.\d\d?){2}|\d\d?[-:]\d\d?)$/
const AMOUNT =
  /^(?:\d{3} ?(?:[位元块个次天秒行]|char|digit|bit|byte|day|time|line)|(?:19|20)\d\d ?年|\d{4} ?(?:位|bit))/
const ENDS_CLAUSE = /^(?:$|[\n,.;!，。；！、)）]| ?\p{sc=Han}| (?:and|but|so|by|if)\b)/u

const isQuoted = (value: string): boolean => /^["'`“「【]/.test(value)
const isLinked = (before: string): boolean => /(?:[:=>是为為成了]|['’]s|\b(?:is|was|to|now|still))[\s*]*$/i.test(before)

function isValue({ value, before, after }: Suspect): boolean {
  const inner = isQuoted(value) ? value.slice(1, -1) : value
  // A birthday makes a common password, but only where nothing more is said of it.
  if (DATE_OR_VERSION.test(inner)) return isLinked(before) && /^(?:$|[\n,.，。])/.test(after)
  return !(/^\[.*\]$|^<.*>$/.test(inner) || CODE.test(inner) || AMOUNT.test(value + after))
}

const ACCEPT: Record<keyof typeof LABELS, (suspect: Suspect) => boolean> = {
  password({ value, before, after }) {
    if (isQuoted(value)) return isLinked(before) || /^.[!-~]*\d[!-~]*.$/.test(value)
    if (ORDINARY.test(value)) return false
    // In Chinese talk, a foreign word straight after 密码 is the password itself.
    if (/密[码碼] *$/.test(before) && /^[A-Za-z]{6,}$/.test(value)) return /^(?:$|[\n,.，。])/.test(after)
    if (!isLinked(before)) return value.length > 3 && /\d/.test(value) && !/^[-_.]/.test(value)
    return /[\d!@#$%^&*_]|[a-z][A-Z]/.test(value) || before.endsWith('=') || ENDS_CLAUSE.test(after)
  },
  code: ({ value }) => /^\W?(?=.*\d)[A-Za-z\d-]{3,20}\W?$/.test(value) && !/^\D{0,2}\d\d?$|^[1-5]0\d$/.test(value),
  key: ({ value, before }) =>
    !/\s|^[-_.]/.test(value) &&
    ((value.length >= (isLinked(before) && !/(?<!api |access |secret )\bkey\W+(?:is )?$/i.test(before) ? 6 : 16) &&
      /\d/.test(value) &&
      /[a-z]/i.test(value) &&
      !ORDINARY.test(value)) ||
      (value.length >= 6 && /(?:KEY|SECRET|TOKEN)=$/.test(before)) ||
      (isLinked(before) && /[A-Za-z\d]{20}|^[a-z]{16,}$/.test(value))),
}

const labelled = (Object.keys(LABELS) as (keyof typeof LABELS)[]).map((name): Rule => {
  const [english, chinese] = LABELS[name]
  const label = `(?:(?:${english.source})(?![a-z\\d])|${chinese.source})`
  return {
    name,
    pattern: new RegExp(`${label}(?:${LINK})(${QUOTED.source}|${BARE.source})`, 'giu'),
    accept: (suspect) => isValue(suspect) && ACCEPT[name](suspect),
  }
})

/** These apply to everything that is stored or sent, whatever the settings. */
export const SECRETS: Rule[] = [
  {
    name: 'privateKey',
    pattern:
      /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----)){0,20000}-----END [A-Z\d ]{0,50}-----|(?:(?:\s|\\n){0,9}[A-Za-z\d+/=]{16,})+)/g,
  },
  {
    name: 'privateKey',
    pattern: /(?:(?:seed|recovery|mnemonic) phrase|助记词)(?: is|是)?[\s:]{0,3}((?:[a-z]{3,8} ){11,23}[a-z]{3,8})/gi,
  },
  {
    name: 'key',
    pattern: new RegExp(`(?<![A-Za-z\\d])(?:${KEY_SHAPES.map((shape) => shape.source).join('|')})`, 'g'),
    accept: ({ value }) => /\d|[A-Za-z]{14}/.test(value),
  },
  {
    name: 'key',
    pattern: /(?:\bBearer|Authorization:? {0,2}(?:Basic|Token)) {1,3}([\w.~+/-]{7,}[\w=]=?)/gi,
    accept: ({ value }) => /[\d=_]|[a-z][A-Z]|\w{20}/.test(value),
  },
  { name: 'login', pattern: /(?<=:\/\/)(?:[^\s/:@[]{0,200}:[^\s/]{1,200}|[\w-]{20,200})(?=@[\w[])/g },
  {
    name: 'login',
    pattern:
      /[?&](?:[\w-]{0,30}(?:token|secret|signature|api_?key)|key|sig|auth|pwd|passw(?:or)?d)=([\w.~%+/=-]{4,})/gi,
  },
  { name: 'login', pattern: /(?:hooks\.slack\.com\/services|\/api\/webhooks|\/bot\/v2\/hook)\/([\w/-]{20,})/g },
  {
    name: 'login',
    pattern: /\b(?:curl [^\n]{0,80}?(?:-u|--user) ?[^\s:]{1,64}:|mysql(?:dump)? [^\n]{0,80}?(?<= )-p)([^\s[]{3,200})/g,
  },
  { name: 'password', pattern: /[号名户]和?密[码碼](?:分别)?[是为為:] ?[\w.@-]{1,64} ?[/和，,] ?([!-Z_-~]{4,64})/g },
  ...labelled,
  {
    name: 'password',
    pattern: /(?:密[码碼]|口令)(?:[是为為]:?|:) ?((?=\p{sc=Han})[\p{sc=Han}A-Za-z\d]{2,16})(?=$|[\s，。！；,.!;])/gu,
    accept: ({ value }) =>
      /\d{3}$/.test(value) ||
      !/[什啥哪几多谁的了不没错对吗呢吧啊我你他她很太个用在要空]|生日|默认|密|必|随机|明文/.test(value),
  },
  {
    name: 'password',
    pattern: /pass(?:word|phrase)(?: is|:) ((?:[a-z]{3,12} ){3,7}[a-z]{3,12})(?=$|[\n.,])/gi,
    accept: ({ value }) =>
      !/\b(?:the|not|too|for|and|that|you|was|has|than|with|from)\b/i.test(value) &&
      !value
        .split(' ')
        .slice(1)
        .some((word) => ORDINARY.test(word)),
  },
  { name: 'code', pattern: /(?:[验驗][证證][码碼]|verification code)(?: is|[是为為])?[ :]{0,3}(\d{3} \d{3})(?!\d)/gi },
  {
    name: 'code',
    pattern: /(?<![\w.-])\d{4,8}(?= ?(?:[是为][\p{sc=Han}]{0,8}验证码|is (?:your|my|the) (?:\w{1,20} ){0,2}code\b))/giu,
  },
  {
    name: 'password',
    pattern: /(?<![!-~])[!-~]{4,64}(?= ?(?:就?是我[\p{sc=Han}]{0,6}密码|is my (?:\w{1,20} )?password\b))/giu,
    accept: ({ value }) => /\d/.test(value) && !ORDINARY.test(value),
  },
]
