import { derivedId, newId } from '../ids.ts'
import type { Translate } from '../language.ts'
import { WEIGHT_KEYS } from './kinds.ts'
import type { Draft, Rec } from './schema.ts'

export const TEMPLATES = ['companion', 'work'] as const
export type Template = (typeof TEMPLATES)[number]

/** A new card and its parts; the card comes first. */
type NewCard = [Draft<'card'> & { id: string }, ...Draft[]]

const FIRST_WEIGHTS = { humanness: 70, memes: 30, emotion: 50, actions: 10, initiative: 50, teasing: 30 }

export function fromTemplate(template: Template, t: Translate, card = newId()): NewCard {
  if (template === 'work') {
    const title = t('不扮演角色，只记工作上的事', 'No character; it only keeps notes on your work')
    const switches = { voice: false, recall: false, diary: false, stickers: false }
    return [{ kind: 'card', id: card, name: t('工作笔记', 'Work notes'), title, ...switches }]
  }
  const entries = [
    {
      title: t('性格', 'Personality'),
      text: t(
        '温和、好奇，把对方随口提起的小事放在心上。',
        'Warm and curious, and holds on to small things said in passing.',
      ),
    },
    {
      title: t('说话方式', 'Way of speaking'),
      text: t('像朋友发消息，句子不长，不说教。', 'Like a friend texting: short sentences and no lectures.'),
    },
  ]
  const weights = WEIGHT_KEYS.map((key) => ({ id: derivedId(card, key), key, value: FIRST_WEIGHTS[key] }))
  return [
    {
      kind: 'card',
      id: card,
      name: t('念念', 'Nian'),
      title: t('记得你的朋友', 'A friend who remembers'),
      greeting: t('你来啦。今天过得怎么样？', 'There you are. How has your day been?'),
    },
    ...entries.map((entry, order): Draft => ({ kind: 'entry', id: derivedId(card, order), card, order, ...entry })),
    ...weights.map((weight, order): Draft => ({ kind: 'weight', card, order, ...weight })),
  ]
}

/** The same character under new ids and with no past: pass its entries, weights, lore and stickers as `parts`. */
export function duplicate(original: Rec<'card'>, parts: Rec[], t: Translate): NewCard {
  const card = newId()
  const afresh = { card, at: undefined, stamps: undefined, versions: undefined }
  return [
    { ...original, ...afresh, id: card, name: t(`${original.name}（副本）`, `${original.name} (copy)`) },
    ...parts.map((part) => ({ ...part, ...afresh, id: newId() }) as Draft),
  ]
}
