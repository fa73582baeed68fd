import { derivedId } from '../../core/ids.ts'
import { deepestScan } from '../../core/lore/entries.ts'
import type { Uses } from '../base.ts'
import type { ConversationFacts, PromptParts } from '../dsh-port.ts'
import { toolSchemas } from '../tools/index.ts'
import type { Conversations } from './conversations.ts'

interface Needs extends Uses<'preferences' | 'cards' | 'shelves'> {
  conversations: Conversations
}

/** Undefined when they are still those of the `known` version, so that nothing crosses threads only to be compared. */
export function promptParts(
  needs: Needs,
  facts: ConversationFacts,
  known: string | undefined,
): PromptParts | undefined {
  const { preferences, cards, shelves, conversations } = needs
  const { settings, language } = preferences
  const state = conversations.resolve(facts)
  const card = conversations.cardOf(state)
  // Filling a large shelf takes longer than a turn will wait, so it starts as soon as the card is known.
  if (card) shelves.of(card.id).catch(() => {})
  const mode = card ? conversations.modeOf(state, card) : 'work'
  const text = card ? cards.text(card, facts.id, mode) : ''
  const tools = card && settings.tools ? toolSchemas(cards.parts(card), language) : []
  const toolsVersion = derivedId(...tools.map((tool) => tool.description))
  const owesFarewell = !card && state.spoke !== null
  const scanDepth = card ? deepestScan(cards.parts(card).library) : 0
  const isPrivate = card !== undefined || state.own !== null
  const version = derivedId(text, mode, toolsVersion, +owesFarewell, +isPrivate, settings.promptOrder, scanDepth)
  return version === known
    ? undefined
    : {
        version,
        toolsVersion,
        card: text,
        isChat: mode === 'chat',
        tools,
        owesFarewell,
        scanDepth,
        isPrivate,
        order: settings.promptOrder,
      }
}
