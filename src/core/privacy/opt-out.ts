// Plain requests not to keep something. A clause counts only if it says that and nothing else, so that 不用记单词 and
// "my kids don't remember that trip" pass. Whatever is put less plainly is left to the model, which has a tool for it.

/** `this` turn, or the `previous` one as well. */
export type OptOut = 'this' | 'previous'

const anyOf = (words: string): string => `(?:${words})`
const wholly = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join('|')})$`)

const SIMPLIFIED = new Map(
  '別别 記记 這这 個个 寫写 進进 錄录 憶忆 剛刚 說说 話话 條条 請请 來来 裡里 裏里 刪删 當当 沒没 準准 許许 檔档 給给 幫帮 發发 講讲 嗎吗 則则 訊讯 儲储 對对 內内 紀记 纪记'
    .split(' ')
    .map((pair) => [pair.charAt(0), pair.charAt(1)]),
)

const zh = {
  filler: `${anyOf('[你您请就可也都先再还啊呀哈哦喔吧啦嘛了呢那呗唷喽咯快咱给]|(?<=可以.*)吗|不过|但是?|并且|能(?=把)|麻烦|拜托|求你?|千万|希望|还是|最好|能不能|可不可以|可以|谢谢|好吗|好不好|行吗|[给帮替]我|还有|对了|算了|赶紧|一下|答应我')}*`,
  now: anyOf(
    '(?:(?:接下来|下面|以下)我?(?:要?说)?的?|这次说的|(?<=把)它)(?:[这此][个些句段条件则]?)?(?:话|事|内容)?|(?:[这此][个些句段条件则]?|本条)(?:话|事情?|事儿|[消讯信]息|内容|对话|秘密|部分)?|那个|(?:[跟和]你)?说[个件](?:事儿?|八卦|秘密)',
  ),
  before: `(?:我?(?:刚才|刚刚|方才|刚|上面|前面|以上)我?(?:(?:跟你|告诉你)?(?:[说讲发问聊]|发送|告诉你)过?的(?:[那这]一?大?[个些句段条件])?|[那这][个些句段条件]?|的(?=话)|(?=内容))|我?(?:[上前]一[句条段个则]|上[句条])|那[句条段])(?:话|事情?|[消讯信]息|内容|问题|秘密)?`,
  never: anyOf('别|不要|不许|不准|不能(?=.*日记)|不可以|[勿莫甭]|禁止|我?不(?:想让?|希望)你'),
  needNot: anyOf('不用|不必|无需|(?<=这[句条段])不'),
  ledger: `你?的?${anyOf('日记本?|(?:长期)?记忆库?|记录|笔记|小本本')}[里中上]?面?`,
  // Deleting "the last bit" may be about a draft, so it needs the user's own words or the character's memory.
  remove: anyOf(
    '忘掉|忘了|忘记|忘光+|忘干净|撤回|收回|(?:(?<=[说讲发]送?的.*|从.*)|(?=.*[说讲发]送?的))(?:删[掉了除]?|[抹划去清擦]掉|清除|撤销)',
  ),
}
const zhThing = `(?:${zh.now}|${zh.before})`
const zhLead = `${zh.filler}(?:把?${zhThing}${zh.filler})?`
const zhObject = `${zh.filler}(?:把${zhThing})?${zh.filler}`
const zhInto = `(?:[记存写放留][进到入在]?${zh.ledger}|往${zh.ledger}[记存写放])`
const zhNote = '(?:记[住下上录着忆]?(?:下来|起?来)?|[做留]记录)'
const zhKeep = `(?:${zhNote}|(?:储?存|保[存留]|[留入]档|写(?=下))(?:下来|下|起来)?)`
const ZH = wholly(
  // 记 and the diary are the character's business. Anything can be saved or not, so 存 and 不用 need a "this".
  `${zhLead}(?:${zh.never}${zhObject}(?:${zhInto}|${zhNote})${zhThing}?${zh.filler})+`,
  `${zhLead}${zh.needNot}${zhObject}${zhInto}${zh.filler}`,
  `(?=.*${zhThing})${zhLead}(?:${zh.never}|${zh.needNot})${zhObject}${zhKeep}${zhThing}?${zh.filler}`,
  `${zh.filler}${zh.ledger}${zh.filler}(?:${zh.never}|${zh.needNot})[写记提有]${zhThing}${zh.filler}`,
  `${zh.filler}(?:把?${zh.before}${zh.filler}(?:从${zh.ledger})?${zh.remove}+|(?:我要|我(?=收回))?${zh.remove}${zh.filler}${zh.before})${zh.filler}`,
  `${zh.filler}(?:把?${zh.now}${zh.filler}(?:听完就)?(?:从${zh.ledger}${zh.remove}|忘[掉了](?=吧|好))|忘[掉了]${zh.now})${zh.filler}`,
  `${zhLead}当作?(?:我没说过?|没听[见到])(?:${zh.before})?${zh.filler}`,
)

const en = {
  filler: `(?:${anyOf('please|pls|plz|ok|okay|oh|and|but|so|just|also|actually|hey|wait|no|omg|ugh|kindly|anywhere|oops|lol|though|btw|by the way|yet|thanks|for me|ever')} )*`,
  now: anyOf(
    "(?:any of )?(?:this|that|it)(?: one| part| bit| message| conversation)?|the following|what i'm about to (?:say|tell you)",
  ),
  before: anyOf(
    'what i (?:just )?(?:said|told you|wrote|typed|sent)|(?:that )?i (?:just |ever )?(?:said|told you|mentioned) (?:that|it|this|anything)|(?:my|that|the) (?:last|previous) (?:message|part|bit|one|thing(?: i (?:said|typed))?)',
  ),
  never: anyOf(
    "don'?t(?: (?:you|u) dare)?|do not|never|promise(?: me)? you won'?t|you'?re not allowed to|(?:can|could|would|will) you (?:please )?not|i(?:'d| would) (?:rather|prefer)(?: that)? you (?:didn'?t|not)|i don'?t want you to|no need to",
  ),
  ledger: `(?:your |the |my )?${anyOf('memory|memories|diary|journal')}|your notes`,
  remove: anyOf('forget|delete|erase|remove|unsend|wipe|scratch|strike|drop|retract|get rid of'),
}
const enThing = `(?:${en.now}|${en.before})`
const enForms = [
  `${en.never} (?:remember|memori[sz]e|record|retain|save|store|keep|note|make a note of|keep a record of|journal about) ${enThing}`,
  `${en.never} (?:write|note|take) ${enThing} down`,
  `${en.never} (?:put|write|save|store|keep|log|add) ${enThing} (?:in|into|to) (?:${en.ledger})`,
  `(?:keep|leave) ${enThing} (?:out of (?:${en.ledger})|off the record)`,
  `(?:i'?d like to |i (?:need|want) you to )?(?=forget|.* (?:i|my|from) )${en.remove} ${en.before}(?: from (?:${en.ledger}))?`,
  `${en.remove} ${en.now} from (?:${en.ledger}|the record)`,
  `i don'?t want ${enThing} (?:saved|stored|kept|recorded|remembered|written down|in (?:${en.ledger}))`,
  `(?:keep|make) no (?:record|note) of ${enThing}`,
  `(?:would you )?mind not (?:remembering|recording|saving|keeping) ${enThing}`,
  `(?:this(?: one)?(?: is|'s) )?not for (?:${en.ledger})`,
  "(?:(?:this|that)(?: is| was|'s) )?(?:strictly )?off the record",
  "pretend i (?:never said|didn'?t say) (?:that|it|anything)|forget this",
]
const enRequest = `${en.filler}(?:(?:can|could) you ${en.filler})?(?:${enForms.join('|')}) ${en.filler}`
/** A request may run on from the words before it, if "please" or "but" marks where it starts. */
const EN = new RegExp(
  `(?:^|(?<= )(?=(?:please|pls) ))${enRequest}(?:$|but |i )|^${en.filler}(?:please|pls) ${en.never} (?:remember|memori[sz]e) (?!to |when )`,
)

const LOOKS_BACK =
  /(?:刚才|刚刚|方才|刚|上面|以上)我?(?:[说讲发]送?的|那[句条段个]|内容)|[上前]一[句条段则]|上[句条]|撤[回销]|收回|发错|\bunsend|take (?:it|that) back|\bwhat i (?:just )?(?:said|told|wrote|typed|sent)|\b(?:last|previous) (?:message|part|bit|one|thing)|\bi (?:just |ever |never )?(?:said|told you|mentioned) (?:that|it)|wrong chat|that was off/
const QUOTED = /“[^“”]*”|"[^"\n]*"|「[^「」]*」|《[^《》]*》|```[\s\S]*?```|`[^`\n]*`/g
/** Somebody else's words follow. */
const REPORTS =
  /(?<!跟你|和你|对你|先|再|话|实话|老实|我)(?:说|(?<!知)道|嘱咐?|交代|告诉我)$|(?<!\bi )\b(?:said|says|told me) $/
const WANTS_KEPT = /^(?:但是?|不过|请|你要?|一定要|帮我)*记住|^(?:but |please |do )*remember (?!when|how)/
/** Past this, a request stands at one end. What lies between was pasted. */
const LONG = { length: 200, ends: 3 }

function clausesOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(QUOTED, ' … ')
    .replaceAll('’', "'")
    // With a colon after it, this is no longer "(I) don't remember my PIN".
    .replace(/^(?=(?:don'?t|do not) remember [\w ]{1,30}:)/, 'please ')
  const ends = plain.length > 2 * LONG.length ? `${plain.slice(0, LONG.length)}\n${plain.slice(-LONG.length)}` : plain
  const all = ends
    .split(
      /[^\p{L}\p{N}' -]+| - |(?<=了)(?=这|刚|(?:别|不要).{1,3}(?:日记|记忆))|(?=但是|不过|并且)|(?<=\p{sc=Han}) +| +(?=\p{sc=Han})/u,
    )
    .filter((clause) => clause.trim())
    .map((clause) =>
      /\p{sc=Han}/u.test(clause)
        ? clause.trim().replace(/./g, (char) => SIMPLIFIED.get(char) ?? char)
        : `${clause.replace(/[ -]+/g, ' ').trim()} `,
    )
  return text.length <= LONG.length
    ? all
    : all.map((clause, i) => (i < LONG.ends || i >= all.length - LONG.ends || REPORTS.test(clause) ? clause : ''))
}

export function optOutIn(text: string): OptOut | undefined {
  const clauses = clausesOf(text)
  const isRequest = (clause: string, i: number): boolean =>
    (clause.endsWith(' ') ? EN.test(clause) : clause.length <= 30 && ZH.test(clause)) &&
    !REPORTS.test(clauses[i - 1] ?? '')
  if (!clauses.some(isRequest) || clauses.some((clause) => WANTS_KEPT.test(clause))) return undefined
  // With nothing else in the message, "that" can only be the one before.
  const pointsBack = (clauses.every(isRequest) ? /那[个句条段]|当.{0,2}没|\bthat\b/ : /那[句条段]/).test(
    clauses.filter(isRequest).join(),
  )
  return pointsBack || clauses.some((clause) => LOOKS_BACK.test(clause)) ? 'previous' : 'this'
}
