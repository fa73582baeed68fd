import { segmenter } from '../search/text.ts'
import { anyOf, literally, type Rule, type Suspect } from './rules.ts'

/** Neither part of a longer word or number, nor the decimals of one. */
const alone = (pattern: RegExp): RegExp =>
  new RegExp(`(?<![A-Za-z\\d+]|\\d[.-])(?:${pattern.source})(?!\\w|[.-]\\d)`, 'g')

const digitsOf = (text: string): string => text.replace(/\D/g, '')

const isNoOrderOrPrice = ({ before, after }: Suspect): boolean =>
  !/(?:订单|单号|编号|流水号?|快递|时间戳|\b(?:order|tracking|invoice|isbn|commit|timestamp)\b[a-z .]{0,11}|[¥￥$€£])[号是为\s:#]{0,4}$/i.test(
    before,
  ) && !/^ ?[元块]/.test(after)

function passesLuhn(digits: string): boolean {
  const doubled = [...digits].reverse().map((digit, i) => Number(digit) * (i % 2 ? 2 : 1))
  return doubled.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0
}

/** On by default. `home` is this computer's home folder, which may be anywhere. */
export const personalRules = (home: string): Rule[] => [
  {
    name: 'idNumber',
    pattern: alone(/[1-8]\d{5} ?(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d ?\d{3}[\dXx]|\d{3}-\d\d-\d{4}/),
    accept: isNoOrderOrPrice,
  },
  {
    name: 'idNumber',
    pattern:
      /(?:身份证|护照|证件|驾照|社保卡?|passport|\bssn)(?:号码?| number| no\.)?(?: is|[是为])?[ :]{0,3}([A-Z]{0,2}\d{7,18}X?)\b/gi,
  },
  {
    name: 'bankCard',
    pattern: alone(/[3-6]\d{14,18}|[3-6]\d{3}(?:[ -]\d{4}){3}(?:[ -]?\d{3})?|3\d{3}[ -]\d{6}[ -]\d{5}/),
    accept: (suspect) =>
      isNoOrderOrPrice(suspect) && (/^62/.test(suspect.value) || passesLuhn(digitsOf(suspect.value))),
  },
  {
    name: 'bankCard',
    pattern: /(?:卡号|银行卡|信用卡|\bcard(?: number)?)(?: is|[是为])?[ :]{0,3}(\d(?:[ -]?\d){12,18})(?!\d)/gi,
  },
  {
    name: 'phone',
    pattern: alone(
      /(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|0\d{2,3}-\d{7,8}|(?:\([2-9]\d\d\) ?|[2-9]\d\d[-.])\d{3}[-.]\d{4}|\+[1-9](?:[ ()-]{0,2}\d){9,13}/,
    ),
    accept: isNoOrderOrPrice,
  },
  {
    name: 'phone',
    pattern:
      /(?:电话|手机|座机|\b(?:phone|mobile|tel|call me at))(?:号码?| number)?(?: is|[是为])?[ :]{0,3}(\d(?:[ -]?\d){6,12})(?!\d)/gi,
    accept: ({ value }) => !/^\d{4}-\d\d-\d\d/.test(value),
  },
  {
    name: 'email',
    pattern: /(?<![\w.+-])[\w.+-]{1,64}@(?:[A-Za-z\d-]{1,63}\.){1,6}[A-Za-z]{2,24}/g,
    accept: ({ value }) => !/^git@|@\dx\.|@\d+\.\d+\./.test(value),
  },
  {
    name: 'home',
    pattern: new RegExp(
      [
        /(?<![\w.~-])(?:\/mnt\/[a-z])?\/(?:home|Users)\/(?:[\p{L}\p{N}_.-]{1,64}(?=\/)|[\w-]{1,64})/u.source,
        /\b[A-Za-z]:[\\/]{1,2}[Uu]sers[\\/]{1,2}(?:[\p{L}\p{N}_. -]{1,64}(?=[\\/])|[\w-]{1,64})/u.source,
        ...(home.length > 1 ? [`(?<![\\w.~-])${literally(home)}(?![\\w-])`] : []),
      ].join('|'),
      'gu',
    ),
  },
]

const ASKS_TO_KEEP = new RegExp(
  anyOf(
    /(?<![别不没]|不[要用必]|[我能]|没有)(?:记(?:住|[一好]?下|着|好|个|到)|存[一个下好起到]|保存|备注|更新)(?![了过]?[吗没])|[帮给替]我[记存]|别忘/,
    /(?<!(?:n['’]?t|not|never|\bI|\b(?:do|did) you|\bto) )\b(?:remember|save|keep|note|store|update|memori[sz]e|(?:write|jot)(?: \w+)? down)\b|don['’]?t forget/,
  ),
  'i',
)
const OF_A_DETAIL = /电话|手机|号|邮箱|身份证|联系|路径|\d{4}|@|number|phone|mail|contact|card|passport|path|\bID\b/i

/** Whether the message asks to have a personal detail kept: it names or holds one, or leaves open what is meant. */
export function asksToKeep(message: string): boolean {
  const request = ASKS_TO_KEEP.exec(message)
  if (!request) return false
  const rest = message.slice(request.index + request[0].length)
  return (
    OF_A_DETAIL.test(message) ||
    /^(?:[\s\p{P}一下来吧啊哦哈这个它东西]|it|this|that|something|please|for me)*$/iu.test(rest.slice(0, 50))
  )
}

const SURNAME =
  '[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛闫段雷侯陶贺顾郝龚邵]'
const RELATION = '同事|朋友|老板|领导|同学|室友|闺蜜|邻居|老公|老婆|男友|女友|儿子|女儿|客户|导师|哥哥|姐姐|弟弟|妹妹'
/** Ends a given name, since Chinese has no space to do it. */
const GIVEN = '(?:(?![的了是在和跟说今昨又也都就要把给让来去很不还请我你他她]|明[天年])\\p{sc=Han})'
const ORDINARY_WORD =
  /^(?:小程|[小老]马|小黄|小叶|周总|周工|马工|何先|曾经|周[末一二三四五六日]|马上|许多|许久|谢谢|小苏打|外卖|大家|程序|余额|[人车上来去])/
/** One-character words that follow a name. Any other is taken for the rest of a word, as in 老陈醋. */
const FOLLOWS_NAME =
  /[的了是在和跟与说问叫又也都就要把给让来去很不没还请他她我你家们吗呢吧啊呀对想会能有刚才真太总被帮找送带约用做买吃从到比那这人]/

/** Chinese has no spaces, so a dictionary tells whether the match begins and ends where words do. */
function standsAlone({ value, before, after }: Suspect): boolean {
  const lead = before.slice(-4)
  const words = segmenter.segment(lead + value + after.slice(0, 4))
  const [first, next] = [words.containing(lead.length), words.containing(lead.length + value.length)]
  if (first?.index !== lead.length || (next && next.index !== lead.length + value.length)) return false
  return value.length > 2 || !next || !/^\p{sc=Han}$/u.test(next.segment) || FOLLOWS_NAME.test(next.segment)
}

/** Optional. Names are known by what surrounds them, so a bare name passes. `kept` are the user's and the character's. */
export const nameRules = (kept: string[]): Rule[] =>
  [
    `(?<![一这那每几两三上下本主紧感多任如也过流课工])${SURNAME}(?:先生|女士|小姐|老师|医生|经理|教授|律师|主任|师傅|阿姨|叔叔|同学|总(?![是结共算会]))`,
    `[小老]${SURNAME}`,
    ...[1, 2].map((length) => `(?:${RELATION})(?:名?叫做?)?(${SURNAME}${GIVEN}{${length}})`),
    `(?:${RELATION})名?叫做?(${GIVEN}{2})`,
    '\\b(?:Mr|Mrs|Ms|Miss|Dr|Prof)\\.? [A-Z][a-z]{1,20}',
    "\\b(?:friend|colleague|coworker|boss|manager|wife|husband|partner|[a-z]{3,4}friend|sister|brother|son|daughter|neighbou?r|roommate)(?:,| is called| named|'s name is)? ([A-Z][a-z]{1,20}(?: [A-Z][a-z]{1,20})?)",
  ].map((source) => ({
    name: 'name',
    pattern: new RegExp(source, 'gu'),
    accept: (suspect) =>
      !ORDINARY_WORD.test(suspect.value + suspect.after) && !kept.includes(suspect.value) && standsAlone(suspect),
  }))
