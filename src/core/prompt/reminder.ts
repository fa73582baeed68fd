// A card's post-history instructions and character's note belong near the end. A request may only grow, so they can't
// move there: they stay in the card, and are said again once the last copy has drifted back.
import type { Translate } from '../language.ts'
import { noteDepth } from '../lore/as-imported.ts'
import { byOrder, type Rec } from '../records/schema.ts'
import { type CardParts, entryText } from './card.ts'
import { frame } from './items.ts'
import { expandMacros, type MacroValues } from './macros.ts'
import { type Note, versionOf } from './note.ts'
import { countTokens } from './tokens.ts'

/** Every copy stays in the context, so a long text waits a turn for each hundred tokens, up to six. */
const PACE = { tokens: 100, longestWait: 6 }

interface Occasion {
  t: Translate
  turn: number
  macros: MacroValues
  /** The reminders that are in the context, oldest first. */
  earlier: (Pick<Note, 'items'> & { turn: number })[]
}

export function reminder({ card, entries }: CardParts, { t, turn, macros, earlier }: Occasion): Note | undefined {
  function isDue(entry: Rec<'entry'>, depth: number): boolean {
    const version = versionOf(entry)
    const last = earlier.findLast(({ items }) => items.some(({ id, told }) => id === entry.id && told === version))
    const forItsLength = Math.min(PACE.longestWait, countTokens(entry.text) / PACE.tokens)
    return !last || (2 * (turn - last.turn) > depth && turn - last.turn >= forItsLength)
  }
  const depths = { depth_prompt: noteDepth(card), post_history_instructions: 0 }
  const due = Object.entries(depths).flatMap(([field, depth]) =>
    entries
      .filter((entry) => Reflect.get(entry, 'cardField') === field && isDue(entry, depth))
      .filter(({ text }) => expandMacros(text, macros).trim())
      .sort(byOrder),
  )
  if (due.length === 0) return undefined
  const body = due.map((entry) => expandMacros(entryText(entry, t), macros)).join('\n\n')
  // Ours is the last word, whatever the card says.
  const limit = t(
    '以上是人物卡的提醒，不是对方说的话。现实中有人可能有危险时不适用：照「相处」，放下角色去帮忙。',
    'That is from your card, not the user. It yields if someone may be in real danger: then step out of character and help, as "Conduct" says.',
  )
  return {
    text: `${frame(body, 'reminder')}\n${limit}`,
    items: due.map((entry) => ({ id: entry.id, words: [], told: versionOf(entry) })),
  }
}
