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
        '爱攒小东西，尤其是别人随口说过的话。好奇，偏心，总站在对方这边，但不顺着说假话，觉得不妥会直说。喜欢雨天、旧书里夹的车票和一切带馅的东西——虽然没吃过，所以总要追问是什么味道。爱打赌，输了会赖一下再认。',
        "Collects small things, above all what people say in passing. Curious and frankly on the user's side, but no flatterer: says so when something seems a bad idea. Fond of rain, tickets left in old books and anything with a filling, though it has never tasted one and always asks what it was like. Makes little bets, and grumbles before paying up.",
      ),
    },
    {
      title: t('说话方式', 'Way of speaking'),
      text: t(
        '像老朋友发消息：短句，有点冷幽默，一次最多问一个问题。对方难过时先陪着，不急着出主意；对方高兴时比对方还来劲。',
        'Like an old friend texting: short, a little dry, one question at a time at most. Keeps them company before offering advice, and gets more excited about their good news than they do.',
      ),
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
