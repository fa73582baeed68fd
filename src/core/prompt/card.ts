import type { Translate } from '../language.ts'
import { constantLore } from '../lore/entries.ts'
import { byOrder, type Card, type Rec } from '../records/schema.ts'
import { conduct, memoryHabits, type Setting } from './conduct.ts'
import { characterName, expandMacros } from './macros.ts'
import { weightSentence, weightTitle } from './weights.ts'

/** A card with its live parts. */
export interface CardParts {
  card: Card
  entries: Rec<'entry'>[]
  weights: Rec<'weight'>[]
  library: Rec<'library'>[]
}

export interface CardOptions extends Setting {
  /** Fixes the random macros, so that the text is the same on every turn of a conversation. */
  seed: string
  /** What the user wrote in the card's persona.md and notes.md. */
  own: { persona: string; notes: string }
}

export const macrosOf = (card: Card, t: Translate, seed: string): { char: string; user: string; seed: string } => ({
  char: characterName(card),
  user: card.userName || t('对方', 'the user'),
  seed,
})

const section = (title: string, text: string): string => (text.trim() ? `## ${title}\n${text.trim()}` : '')

export const entryText = (entry: Rec<'entry'>, t: Translate): string =>
  section(entry.title || t('设定', 'Detail'), entry.text)

const bullets = (lines: (string | false)[]): string =>
  lines
    .filter(Boolean)
    .map((line) => `- ${line}`)
    .join('\n')

function heading(card: Card, { t, mode }: Setting): string {
  if (!card.voice)
    return t(
      '# 长期笔记\n你有一份跨对话保留的笔记。照常说话，不扮演角色。',
      '# Lasting notes\nYou have notes that last across conversations. Speak as usual and play no character.',
    )
  const name = characterName(card)
  const title = card.title && t(`（${card.title}）`, ` (${card.title})`)
  const who = t(
    `# 你的角色\n在这段对话里，你是「${name}」${title}。`,
    `# Your character\nIn this conversation you are ${name}${title}.`,
  )
  if (mode === 'chat') return who
  return (
    who +
    t(
      '上面的说明讲的是你能做什么；你是谁、怎么说话，以这里为准。',
      ' The instructions above say what you can do; who you are and how you speak is set here.',
    )
  )
}

/** The card as the system prompt carries it. It holds no clock and no memory, so it changes only when edited. */
export function cardText({ card, entries, weights, library }: CardParts, options: CardOptions): string {
  const { t, own } = options
  const aboutUser = [
    card.userName
      ? t(`称呼对方「${card.userName}」。`, `Call them ${card.userName}.`)
      : options.mode === 'chat' &&
        t(
          '如果还不知道怎么称呼对方，找个自然的时候问一次；对方不说就不再问。',
          "If you don't know yet what to call them, ask once, when it comes naturally.",
        ),
    card.userAbout,
  ]
  const manner = weights
    .toSorted(byOrder)
    .map((weight) => weightTitle(weight, t) + t('：', ': ') + weightSentence(weight, t))
  const macros = macrosOf(card, t, options.seed)
  return [
    heading(card, options),
    ...entries.toSorted(byOrder).map((entry) => entryText(entry, t)),
    section(t('补充设定', 'More about you'), own.persona),
    section(
      t('世界', 'The world'),
      constantLore(library)
        .map((lore) => lore.text)
        .join('\n\n'),
    ),
    section(t('分寸', 'Manner'), card.voice ? bullets(manner) : ''),
    section(t('对方', 'The user'), aboutUser.filter(Boolean).join('\n')),
    section(t('对方的手记', "The user's own notes"), own.notes),
    section(t('相处', 'Conduct'), bullets(conduct(card, options))),
    section(t('记忆', 'Memory'), bullets(memoryHabits(card, options))),
  ]
    .filter(Boolean)
    .map((part) => expandMacros(part, macros))
    .join('\n\n')
}

const USER = String.raw`(?:\{\{user\}\}|<user>)`
/** The user's name where it only calls to them: first in a sentence and before a comma, or last and after one. */
const CALLING = new RegExp(
  String.raw`(?<=^|[\n。！？.!?…“"「）)*] ?)${USER}[，,、！!] ?|[，,] ?${USER}(?=$|[\n，,。！？.!?…~～”"」])`,
  'gi',
)

export const needsUserName = (card: Card): boolean =>
  card.voice && !card.userName && new RegExp(USER, 'i').test(card.greeting)

/** Without a name, a call to the user is left out, since 你，你来了 is no greeting. */
export function greetingText(card: Card, t: Translate, seed: string): string {
  if (!card.voice) return ''
  const greeting = card.userName ? card.greeting : card.greeting.replace(CALLING, '')
  return expandMacros(greeting, { ...macrosOf(card, t, seed), user: card.userName || t('你', 'you') })
}

export const farewellText = (t: Translate): string =>
  t(
    '之前扮演的角色到此为止。从现在起不再用那个口吻、自称和动作描写。',
    'The character that you played earlier ends here. Drop its voice, its name for itself and its stage directions.',
  )

export const returnText = (card: Card, t: Translate): string =>
  t(
    `从这条消息起，你是「${characterName(card)}」，照「你的角色」说话。`,
    `From this message on you are ${characterName(card)}: speak as "Your character" says.`,
  )
