// The words that announce a credential, and those that announce some other number or name.
import { anyOf } from './rules.ts'

export const PASSWORD = anyOf(
  /(?<!\b1)pass?w(?:or|ro)?d|pass(?:phrase|code)|(?<![a-z])(?:p\/?wd?|psw|mima)|_pass|security (?:question )?answer|密保答案/,
  /(?<![a-z])pass(?= ?[:=])|(?<=(?:wifi|my|and|,) )pass(?= is| $)/,
  // As it is mistyped or shortened.
  /(?<!闺)蜜码|(?<![亲秘严保])密[马妈]|(?<=支付|登[录陆]|开机)mm/u,
  // 流量密码 and 幸福的密码 are figures of speech.
  /(?<!(?:流量|财富|幸福|成功|青春|长寿|快乐|爆款|情绪|基因|遗传|摩斯|芬奇)的?)(?:密 ?[码碼]|口令)(?![学學法]|管理)/,
)

const CODE = anyOf(
  /(?:verif\w{1,7}|security|log-?in|access|auth\w{0,10}|sms|2fa|one-time|recovery|backup|confirmation|digit) codes?/,
  /(?:door|gate|garage|alarm|lock|box|safe|entry|building|keypad|pin)[ -]?code|(?<![a-z]|drop a )(?:pin|otp|yzm|2fa|cv[vc]2?)/,
  /(?:[验驗认認][证證]|开[门锁]|校验|动态|安全|授权|提取|解压|备用|恢复|解锁|访问|激活|配对|短信|pin ?|puk ?)[码碼]|验证器|验证吗(?=是)/,
)

const KEY = anyOf(
  /(?:api|access|secret|private|app|license)[ _-]?key|(?<![a-z-])key|secret|token|cookie|[密秘]钥|令牌|私钥/,
)

/** These hint at a credential, but mostly mean something else. */
const HINT = anyOf(
  /(?<![a-z])(?:code|combo|combination|keypad|lockbox|wi-?fi|unlocks?|opens with|punch in|sign in with|log(?:s|ged)? ?in(?: with)?|credentials|creds)/,
  /[门解车]锁|锁屏|门禁|保险[柜箱]|锁(?=[是的])|[四六46]位数|暗号|账密|重置|上了?锁|(?<=\s)码(?=是)|🔑/u,
)

const OTHER_NUMBER = anyOf(
  /(?:[账帐工学单编型卡尾区牌证机间QqＱ]|会议|微信)号|用户名|名字|名称|登录名|[账帐]户|号码|航班|车次|电话|热线|客服|端口|版本|型号|代码|邮编|房间|余额|报错|错误码|提示|显示/,
  /(?:zip|post|postal|area|error|status|exit|tax|dress|promo|discount|coupon|country|source|vs|qr|colou?r|engine|course|sort) code/,
  /(?<![a-z])(?:user(?:name)?|account|ssid|id|port|error|version|model|room|order|ticket|flight|phone|call(?:ed)?|line|commit)/,
)

export const LABELS = { other: OTHER_NUMBER, password: PASSWORD, code: CODE, key: KEY, hint: HINT }

export interface Label {
  kind: keyof typeof LABELS
  from: number
  to: number
}

const ANY_LABEL = new RegExp(
  Object.entries(LABELS)
    // An English label ends its word, and is not the start of a name such as password_hash.
    .map(([kind, label]) => `(?<${kind}>${label})(?!(?<=[a-z])(?:[a-z\\d]|[_.-][a-z]))`)
    .join('|'),
  'giu',
)

export const labelsIn = (text: string): Label[] =>
  [...text.matchAll(ANY_LABEL)].map(({ groups = {}, index, 0: word }) => ({
    kind: Object.keys(groups).find((kind) => groups[kind]) as Label['kind'],
    from: index,
    to: index + word.length,
  }))
