// What a person's own words signal, told without a model.

/** The user wants something back that was forgotten. */
export const asksToRestore = (text: string): boolean =>
  /恢[复復]|[找记記想拿]回|想起来吧|重新记|再记[住起上]|[还還]是记|别忘[掉了]?了|撤[销銷]|回收站|\b(?:restore|undo|unforget|recover|trash|(?:bring|get|put) (?:\w+ ){0,5}back|remember (?:\w+ ){0,6}(?:again|after all))\b/i.test(
    text,
  )

const CORRECTS =
  /不对|[记说搞弄]错|不是[^，。]{1,12}[，,]? ?而?是|其实|更正|纠正|我说过|\b(?:actually|that['’]s (?:not|wrong)|you['’]re wrong|i told you|i meant?|correction)\b|^no[,.]/i
const DISCLOSES =
  /我们?(?:现在|最近|已经|刚刚?|今天|明天|下周|一直|从小|也|还|很|最|特别|不|超){0,3}(?:叫|姓|是|住|搬|在.{1,12}(?:工作|上班|上学|读)|喜欢|爱|讨厌|怕|养|有个?[一两]|对.{1,8}过敏|决定|打算|要去|辞|换|结婚|分手|毕业|生病|今年)|我的?(?:名字|生日|工作|家|猫|狗|爸|妈|老[公婆]|[男女]朋友|儿子|女儿)|叫我|记住|提醒我|\b(?:i(?:['’]m| am) (?:an?|from|allergic|\d+|moving|getting)|i(?:['’]ve| have)? (?:just |really |also |don['’]t )?(?:live|moved|work|like|love|hate|prefer|have an?|got an?|decided|quit|started|adopted)|my (?:name|birthday|job|cat|dog|wife|husband|partner|mum|mom|dad|son|daughter|sister|brother|favou?rite)|call me|remind me|remember that)\b/i

/** The user corrects the character or says something about themselves, which is worth a prompt look. */
export const isUrgent = (text: string): boolean => CORRECTS.test(text) || DISCLOSES.test(text)

const STARTS_OVER =
  /^[\s（(【]*(?:我们|咱们|我想|我要)?(?:(?:新开|重开|另开|重新开)一?(?:局|个故事)|(?:开始?|来|讲)一?个?新的?(?:故事|剧情))(?:吧|了)?(?:$|[\s，,。.！!：:～~）)】])|^[\s(]*(?:let['’]?s )?(?:(?:start|begin) )?(?:a )?(?:new|fresh) (?:story|role-?play|rp)\s*(?:$|[,.!:;)—-])/i
const OF_FICTION = /故事|剧情|设定|扮演|(?<![a-z])(?:AU|story|role-?play|rp)(?![a-z])/i

const FOR_A_TALE = /[讲来]一?个?新的?故事/

/** A plain request for a new story. 新开一局 may mean any game and 讲个新故事 a bedtime tale, so they count only from someone who plays. */
export const asksForNewStory = (text: string, playsStories: () => boolean): boolean =>
  STARTS_OVER.test(text) && (OF_FICTION.test(text.replace(FOR_A_TALE, '')) || playsStories())
