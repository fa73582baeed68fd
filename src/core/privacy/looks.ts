// How much a value looks like a credential, by itself and by the words that touch it.
import { anyOf, type Suspect } from './rules.ts'

/** `random` is nothing but a credential (Kd93jf02x). A `name` may be one (hunter2); a `product` (Pixel8) seldom is. */
export type Look = 'random' | 'name' | 'product' | 'number' | 'word'

const SOURCE_CODE = /^(?:[$%]\{|\$[A-Z_]+$|[*x.]+$|[[<]|[A-Za-z_.]+[([]|0x[\da-f]{1,8}$)/
const PROPERTY = /^(?:process|os|self|this|req|config|settings|env)\.|^[a-z_.]+\.\w*(?:pass|pwd|key|token|secret)/i
const ADDRESS =
  /^(?:https?:|~?\/|[\w.-]+\/[\w.-]+[/-]|[\d.]+\.\d+$|[^A-Z].*\.(?:com|cn|net|org|io|txt|zip|pdf|[jt]s|py)\b)/
const TECHNICAL =
  /^(?:b?s?crypt|argon2\w*|pbkdf2|(?:sha|aes|rsa|base|md|utf|wpa|oauth|[hr]s|ed|covid|v)-?[\d.]+|1password)$/i
const PRODUCT =
  /^(?:i(?:phone|pad|os)|mate|pixel|galaxy|redmi|win(?:dows)?|office|excel|outlook|macos|android|ubuntu|centos|python|java|mysql|[rg]tx|ps|gpt|wifi)-?[\d.]{1,5}[a-z]{0,6}$/i
const MEASURE =
  /^\d{1,4}(?:\.\d+)?(?:[kmgt]b?|[hsdwp+]|x\d*|[ap]m|[cmk][mgl]|ms|mins?|[gm]?hz|st|nd|rd|th|fa|ish|-[a-z-]+)$|^\d\d?[-/]\d\d?$|^\$\d+(?:\.\d\d)?$/i
/** Years and round sums. */
export const ROUND = /^(?:19|20)\d\d$|^\d*[1-9]00+$/
export const DATE = /^(?:19|20)\d\d[-/.]\d\d?(?:[-/.]\d\d?)?$/

const SYLLABLE = /(?:[zcs]h|[b-df-hj-np-tw-z])(?:[iu]?(?:a(?:ng|[ion])?|e(?:ng|[in])?|o(?:ng|u)?)|[iu](?:ng|[ni])?)/
const PINYIN = new RegExp(`^(?=.{8})(?:${SYLLABLE.source}){2,12}$`)

export function lookOf(value: string): Look | undefined {
  if ([SOURCE_CODE, PROPERTY, ADDRESS, TECHNICAL, MEASURE].some((shape) => shape.test(value))) return undefined
  if (/^[#*]?\d[\d -]*[#*]?$/.test(value)) return 'number'
  if (PRODUCT.test(value)) return 'product'
  if (!/[A-Za-z\d]/.test(value)) return undefined
  if (!/\d|[@#$%^&*!].*\w/.test(value)) return /[A-Za-z]{20}/.test(value) ? 'name' : 'word'
  return value.length < 6 || /^(?:i?[A-Z][A-Za-z]*-?\d{1,3}(?:[A-Z][a-z]*)?|[a-z_]+\d\d?)$/.test(value)
    ? 'name'
    : 'random'
}

const UNIT = new RegExp(
  `^ ?${anyOf(
    /[位元块个次天秒年月日号条件步字页人岁万米克斤期届级楼度张遍兆%]|分钟|小时|毫秒|公里|左右|多(?!少)|[行台种点家本名](?![吗不的])/,
    /(?!(?:is|was|as|has|its|this|thanks|pls|plus|yes|works|opens|unlocks|expires|does|always)\b)[a-z]{2,12}s\b/,
    /(?:char|digit|bit|byte|people|bucks|a (?:day|week|month|year)|per|[kmg]b|ms)\b/,
  )}`,
  'i',
)
const PRICE =
  /(?:[$¥￥€£]|花了|[收要卖付赔亏赚值第打拨问少扣剩走]了?|\b(?:costs?|paid|since|at|in|about|around|over)) ?$/i

/** A number that counts or dates something: 2000 lines, 要2980, since 2019. */
export const isAmount = ({ value, before, after }: Suspect): boolean =>
  /^\d+$/.test(value) && (value.length < 6 || value.endsWith('000')) && (UNIT.test(after) || PRICE.test(before))

const DESCRIBES = `[a-z]{1,20}(?:[^e]ed|[^jq]ing|[ai]bl[ey]|less|ful|ous|[st]ive|(?:al|nt|ous|te|st|ct)ly)|silly|(?:in)?(?:correct|valid|secure)|wrong|right|weak|strong|long|short|safe|fine|good|bad|okay|empty|blank|simple|easy|hard|complex|random|unique|different|same|secret|private|public|hidden|lost|gone|stolen|forgotten|unknown|optional|mandatory|important|stupid|dumb|garbage|trash|awful|great|better|ready|due|done|reset|sent|set|new|old|off|low|case-\\w+|(?:lower|upper)case`
const POINTS =
  'not|too|one|yet|the|for|now|again|here|there|this|that|what|which|why|mine|yours|hers|his|still|just|also|never|always|very|your|their|\\w+where|today|yesterday|below|above'
const ANSWERS = 'yes|yeah|yep|nope|nah|sure|sorry|thanks|maybe|wait|forgot|guess|dunno|idk|lol|(?:ha)+h?|hm+|em+'
const IN_CODE = 'string|str|number|text|true|false|null|none|nil|undefined|password|key|token'

/** Words that follow "the password is" in ordinary talk and in code. */
const ORDINARY = new RegExp(`^(?:${DESCRIBES}|${POINTS}|${ANSWERS}|${IN_CODE})$`, 'i')
const ORDINARY_CHINESE =
  /[什啥哪几多谁的了不没错对吗呢吧啊呀嘛哈我你他她它很太个用在要空这那有就还都忘位]|生日|默认|初始|密|必|随机|明文|数字|字母|拼音|名字|一样|自己|[号日写]$|手机|身份证|隐私|指纹|样/

export const isOrdinary = (word: string): boolean =>
  /\p{sc=Han}/u.test(word) ? ORDINARY_CHINESE.test(word) && !/\d{3}$/.test(word) : ORDINARY.test(word)

/** A lower-case word among Chinese characters. */
export const standsOut = ({ value, before, after }: Suspect): boolean =>
  /^[a-z]{6,}$/.test(value) && /\p{sc=Han}/u.test(before.slice(-4) + after.slice(0, 2))

export const isPinyin = (suspect: Suspect): boolean => standsOut(suspect) && PINYIN.test(suspect.value)
