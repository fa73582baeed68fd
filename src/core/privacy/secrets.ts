// Every repeat here is bounded or can't be entered twice at one place, so time is linear in the text.
import { LABELLED } from './labelled.ts'
import { anyOf, type Rule } from './rules.ts'

const KEY_SHAPES = [
  /[spr]k[-_][\w-]{16,}/,
  /(?:gh[pousr]|github_pat|hf|npm|gsk|whsec|dop_v1|shpat)_\w{20,}/,
  /(?:glpat|xox[a-z]|xapp|xai|pypi|tvly|GOCSPX)-[\w-]{16,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}|(?:LTAI|AKID)[A-Za-z\d]{12,}/,
  /(?:AIza|ya29\.|SG\.)[\w.-]{30,}/,
  /(?<![_-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w-]*/,
  /\d{8,10}:AA[\w-]{30,}/,
]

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
    pattern: new RegExp(`(?<![A-Za-z\\d])${anyOf(...KEY_SHAPES)}`, 'g'),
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
  { name: 'key', pattern: /(?:KEY|SECRET|TOKEN)=([\w+/-]{6,})(?![\w.(])/g },
  ...LABELLED,
]
