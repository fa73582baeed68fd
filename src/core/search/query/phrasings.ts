// How people put the kinds of question that the ranking treats apart. They are tested on folded text.

export const ASKS_WHEN =
  /\bwhen\b|how long|(?:what|which) (?:year|month|day|date|time)|什么时候|啥时候|哪天|哪一?年|几月|几号|多久/
export const ASKS_ABOUT_DAY =
  /(?:聊|说|讲|谈|做|干|发生|忙)[^，。,.]{0,4}(?:什么|啥|哪些)|(?:什么|啥)(?:事|安排|计划|日子)|记得|\bwhat\b.{0,40}\b(?:talk|say|said|tell|told|discuss|chat|did|happen|plan|due)|\bwhat did|\bremember\b/
export const ABOUT_PAST =
  /\b(?:used? to|before|previous(?:ly)?|former(?:ly)?|originally|earlier|back then|at first|in the past|ago|(?:my|his|her|our|the) old)\b|以前|之前|从前|原来|原先|原本|曾经|过去|当初|当时|那时|最初|最早|早先|小时候|上一[个份任家]/
export const POINTS_BACK =
  /(?<!其)[她他它]|那[个些件台次回家位只本条部首天晚边里儿时会种项阵]|上[回次]|那.{0,12}呢|\b(?:she|he|her|him|his|they|them|their|(?:that|the other|the same) (?:one|time|thing|place)|last time|(?:what|how) about)\b|\b(?:it|that|there)\b.{0,40}\?/
export const I_SAID =
  /\bi (?:\w+ )?(?:said|say|told|tell|mention)|我[^你，。？,.?]{0,10}?(?:[和跟给对向]你|说过|提到|提过|告诉)/
export const YOU_SAID =
  /\byou (?:\w+ )?(?:said|say|told|tell|mention|recommend|suggest)|你[^我，。？,.?]{0,10}?(?:[和跟给对向]我|说过|推荐|建议|告诉)/

/** These only announce a question: 考考你 is not about exams. */
export const PREAMBLE = /考考?你|[有没]印象|\b(?:pop quiz|quiz (?:for you|time))\b/g

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'))

const SPEAKS_OF_MEMORY = anyOf(
  /[还你]记得|记不记|记得[^，。,.]{0,20}[吗么没不?]|[有没]印象|考你|来着|[没会是]忘了?[吧吗]|你.{0,3}忘了/,
  /[我你][^，。,.]{0,4}(?:说|聊|提|讲|告诉)[过起]/,
  /\b(?:you (?:\w+ ){0,2}(?:remember|recall|forg[eo]t)|remind me(?! to\b)|quiz|tell me again|i (?:\w+ )?told you)\b/,
  /^(?:\w+,? )?remember\b(?! to\b)|\bremember (?:wh|how|th|my|our)|\byou (?:\w+ ){0,2}(?:know|name|guess) (?:my|our)\b/,
)
const IS_QUESTION = anyOf(
  /(?<![没为]|不知道.{0,4})(?:什么|啥|哪|谁)(?![儿里]?[都也])|[是有了]几|几[岁号点月]|多[少大高久]|是怎么|咋.{1,4}的|是.{1,8}还是|你知道/,
  /(?:^|[,.?!:] |\b(?:and|so|but|hey|ok|wait|know|idea|me) )(?:what|where|who|when|which|how)(?:'?s)?\b(?! (?:about|a)\b)/,
  /\b(?:what|where|who|when|which|why) (?:was|were|did)\b|^(?:did|was|were|have) (?:i|we|it|my)\b|(?:曾经|当[时初]|以前|之前).{0,40}(?:为什么|为啥|\?)/,
)
const IS_PERSONAL = anyOf(
  /(?<![帮替教诉问])[我咱]|上[次回]|那[次回天年家]|当[时初]/,
  /\b(?:i|my|we|our|(?<!tell |give |show )me|did you|mom|mum|dad|(?:his|her|the) name|again)\b|\b(?:was|were|did|turned)\b.{0,40}\bthat\b/,
)
const WANTS_HELP = anyOf(
  /[我咱]们?(?:应?该|要|能|可以|想)|[帮替]我|给我(?![^，。,. ]{0,3}[的过了])|怎么办|咋[办整]/,
  /\b(?:how (?:do|would)|should|shall|can|could) (?:i|we)\b(?! (?:like|take|usually|know)\b)|\bhow to\b/,
)

/** A direct question about what is remembered, or about the user's life: 我住哪儿, but not 我该去哪儿. */
export const asksToRecall = (line: string): boolean =>
  SPEAKS_OF_MEMORY.test(line) || (IS_QUESTION.test(line) && IS_PERSONAL.test(line) && !WANTS_HELP.test(line))
