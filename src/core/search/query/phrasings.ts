// How people put the kinds of question that the ranking treats apart. They are tested on folded text.

export const ASKS_WHEN =
  /\bwhen\b|how long|(?:what|which) (?:year|month|day|date|time)|什么时候|啥时候|哪天|哪一?年|几月|几号|多久/
export const ASKS_ABOUT_DAY =
  /(?:聊|说|讲|谈|做|干|发生|忙)[^，。,.]{0,4}(?:什么|啥|哪些)|(?:什么|啥)(?:事|安排|计划|日子)|记得|\bwhat\b.{0,40}\b(?:talk|say|said|tell|told|discuss|chat|did|happen|plan|due)|\bwhat did|\bremember\b/
export const ABOUT_PAST =
  /\b(?:used? to|before|previous(?:ly)?|former(?:ly)?|originally|earlier|back then|at first|in the past|ago|(?:my|his|her|our|the) old)\b|以前|之前|从前|原来|原先|原本|曾经|过去|当初|当时|那时|最初|最早|早先|小时候|上一[个份任家]/
/** Any of these makes a message a direct question about the user or about what is remembered. */
export const ASKS_TO_RECALL = [
  /[还你]记得|记不记|记得[^，。,.]{0,20}(?:[吗么没不?]|什么|啥|哪|谁|咋)|[有没]印象|考考你|考你|来着|[没会是]忘了?[吧吗]|你.{0,3}忘了/,
  /(?:[跟和给对]你|我|你)[^，。,.]{0,4}(?:说|聊|提|讲)(?:过|起)|告诉过/,
  /[我你咱].{0,40}(?:(?<![不难超经通路])过(?![来去年])|曾经|以前|之前|当[时初]|上[次回]).{0,40}(?:(?<!没)(?:什么|啥)|哪|谁|\?)/,
  /(?<![帮给替教诉问])[我咱](?![该要能应可]|们[该要能应可])[^你，。,. ]{0,16}(?:(?<![为没])(?:什么|啥)|哪|谁|[是有了]几|几[岁号点月]|多[少大高久])/,
  /(?:^|[,.?!] |\b(?:and|so|but|hey|ok|wait|know|me) )(?:what|where|who|when|which|why|how)(?:'?s)?\b(?! (?:(?:do|can|should|would|could|will) (?:i|we)\b(?! (?:like|take|work|live|usually|always|call|know))|to\b|about\b|a\b))[^.?]{0,80}\b(?:i|me|my|we|our)\b/,
  /\b(?:you (?:\w+ )?(?:remember|recall|forg[eo]t)|remind me (?:wh|how|of)|quiz|(?:did|have) i (?:ever )?(?:tell|told|mention|mentioned|say)|did you (?:say|tell|suggest|recommend)|(?:what|who)(?:'?s| was| is) (?:that|the name))|^(?:\w+,? )?remember\b|\bremember (?:wh|how|th|my|our)|\b(?:what|who|where|which|how)\b.{0,40}\bagain\b/,
]
/** So does this, in a message that names a day. */
export const ASKS_OF_US = /(?:[我你咱]|\b(?:i|my|you|we)\b).{0,40}(?:什么|啥|哪|谁|\?)/
export const POINTS_BACK =
  /(?<!其)[她他它]|那[个些件台次回家位只本条部首天晚边里儿时会种项阵]|上[回次]|那.{0,12}呢|\b(?:she|he|her|him|his|they|them|their|(?:that|the other|the same) (?:one|time|thing|place)|last time|(?:what|how) about)\b|\b(?:it|that|there)\b.{0,40}\?/
export const I_SAID =
  /\bi (?:\w+ )?(?:said|say|told|tell|mention)|我[^你，。？,.?]{0,10}?(?:[和跟给对向]你|说过|提到|提过|告诉)/
export const YOU_SAID =
  /\byou (?:\w+ )?(?:said|say|told|tell|mention|recommend|suggest)|你[^我，。？,.?]{0,10}?(?:[和跟给对向]我|说过|推荐|建议|告诉)/
