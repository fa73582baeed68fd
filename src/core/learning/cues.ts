// What a person's own words signal, told without a model.

const OFF_THE_RECORD = [
  // 特别记得 and 分别记下 only contain 别记; 别记错 and 别记仇 ask for something else.
  /(?:(?<![特分区性类级识辨差告离派鉴甄]|(?<![这那])个)[别別]|不要|不用|不必|不许|不准|[请請]勿|无需)(?:再|去|[帮给替]我|把[^\s，。,.]{1,12}?)?(?:[记記](?![错錯混反岔串漏仇恨挂着得不成性账者忆])|存(?=$|[\s，。！,.!了下这那吧啊哦]|档|起来)|保存(?=$|[\s，。！,.!]|[这那][句段件条些个]|对话|聊天)|写[进到入]日记)/,
  /忘[掉了](?:这个|这句|这段|这件事|刚才)(?:话|说?的话?)?(?:吧|$|[\s，。！,.!])(?<!我忘[掉了].{2,7})|当我没说|删除记忆/,
  /(?<!\b(?:i|we|you|they|why|who)(?: \w{1,12}ly| just| still| even| also)? )\b(?:don['’]?t|do not|never|no need to) (?:remember|memori[sz]e|record|save|store|log|keep|note) (?:any of )?(?:this|that|it|what i)\b(?! (?:file|in|to|as|under|variable|value|function|line)\b(?! (?:your )?(?:memory|diary)))/i,
  /\boff[ -]the[ -]record\b|(?<!n['’]?t |never |not )\bforget (?:(?:that )?i (?:just )?said|what i (?:just )?(?:said|told))|(?:^|[.!,] |please )forget (?:this|that)(?:$|[.!,:])/i,
]

/** The user asks that this turn not be kept. */
export const isOffTheRecord = (text: string): boolean => OFF_THE_RECORD.some((pattern) => pattern.test(text))

const JUST_SAID =
  /刚[才刚]我?(?:说的|的话|那[句段])|上一句|忘[掉了]刚才|\bwhat i just (?:said|told)\b|\bmy last message\b/i

/** The user asks that what they said in the turn before not be kept either. */
export const takesBack = (text: string): boolean => JUST_SAID.test(text) && isOffTheRecord(text)

const CORRECTS =
  /不对|[记说搞弄]错|不是[^，。]{1,12}[，,]? ?而?是|其实|更正|纠正|我说过|\b(?:actually|that['’]s (?:not|wrong)|you['’]re wrong|i told you|i meant?|correction)\b|^no[,.]/i
const DISCLOSES =
  /我们?(?:现在|最近|已经|刚刚?|今天|明天|下周|一直|从小|也|还|很|最|特别|不|超){0,3}(?:叫|姓|是|住|搬|在.{1,12}(?:工作|上班|上学|读)|喜欢|爱|讨厌|怕|养|有个?[一两]|对.{1,8}过敏|决定|打算|要去|辞|换|结婚|分手|毕业|生病|今年)|我的?(?:名字|生日|工作|家|猫|狗|爸|妈|老[公婆]|[男女]朋友|儿子|女儿)|叫我|记住|提醒我|\b(?:i(?:['’]m| am) (?:an?|from|allergic|\d+|moving|getting)|i(?:['’]ve| have)? (?:just |really |also |don['’]t )?(?:live|moved|work|like|love|hate|prefer|have an?|got an?|decided|quit|started|adopted)|my (?:name|birthday|job|cat|dog|wife|husband|partner|mum|mom|dad|son|daughter|sister|brother|favou?rite)|call me|remind me|remember that)\b/i

/** The user corrects the character or says something about themselves, which is worth a prompt look. */
export const isUrgent = (text: string): boolean => CORRECTS.test(text) || DISCLOSES.test(text)

/** The words give something up, rather than adding to it. */
export const tellsOfChange = (text: string): boolean =>
  /不|没|戒|[改换变腻]|现在|如今|其实|错|讨厌|更|最|\b(?:not|no|never|now|nowadays|instead|any ?more|actually|quit|stopped|switched|changed|gave up|given up|used to|prefer|rather|hate|dislike|favou?rite)\b|n['’]t\b/i.test(
    text,
  ) && !/(?<!再)[也还](?:很|挺)?(?:喜欢|爱)|\balso (?:like|love|enjoy)|\b(?:too|as well)(?:$|[.!,])/i.test(text)

export const saysYes = (text: string): boolean =>
  /^\s*(?:是的?|对的?|没错|yes|yeah|yep|right|correct|exactly)[啊呀]?(?:$|[\s，。！,.!])/i.test(text)
