import type { Uses } from '../base.ts'
import type { ConversationFacts } from '../dsh-port.ts'
import type { Conversations } from './conversations.ts'
import type { Turns } from './turns.ts'

interface Needs extends Uses<'preferences' | 'cards'> {
  conversations: Conversations
  turns: Turns
}

/** `/persona`: what the toggle does, by text. Returns the answer to show. */
export async function runCommand(needs: Needs, facts: ConversationFacts, input: string): Promise<string> {
  const { preferences, cards, conversations, turns } = needs
  const { t } = preferences
  const state = conversations.resolve(facts)
  const current = conversations.cardOf(state)
  const word = input.trim()

  switch (word.toLowerCase()) {
    case 'list':
    case '列表':
      return cards
        .live()
        .map((card) => `${card.id === current?.id ? '●' : '○'} ${card.name}  (${card.id})`)
        .join('\n')
    case 'reread':
    case '重读':
      if (!current) return t('这段对话没有开启人物卡。', 'No card is on in this conversation.')
      turns.reread(facts.id)
      return t('下一条消息会重新带上开场回忆。', 'The portrait will be sent again with your next message.')
    case 'status':
    case '状态':
      break
    case 'incognito':
    case '无痕':
      await conversations.choose(facts.id, {
        card: (state.incognito ? current : conversations.lastUsed(state))?.id ?? null,
        incognito: !state.incognito,
      })
      break
    case 'off':
    case '关':
    case '关闭':
      await conversations.choose(facts.id, { card: null })
      break
    case '':
      await conversations.choose(facts.id, { card: current ? null : (conversations.lastUsed(state)?.id ?? null) })
      break
    case 'on':
    case '开':
    case '开启':
      await conversations.choose(facts.id, { card: conversations.lastUsed(state)?.id ?? null })
      break
    default:
      await conversations.choose(facts.id, { card: cards.named(word).id })
  }

  if (!preferences.settings.enabled)
    return t('念念的总开关关着，可以在设置里打开。', "Keepsake's master switch is off; turn it on in the settings.")
  const after = conversations.resolve(facts)
  const card = conversations.cardOf(after)
  if (!card) return t('人物卡：关', 'Persona: off')
  return t(`${card.name}：开`, `${card.name}: on`) + (after.incognito ? t('（无痕）', ' (incognito)') : '')
}
