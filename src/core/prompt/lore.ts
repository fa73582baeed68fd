import type { Translate } from '../language.ts'
import { type FiredLore, type LoreTurn, triggeredLore } from '../lore/activate.ts'
import { chainsLore } from '../lore/as-imported.ts'
import { loreBudgetOf } from '../lore/budget.ts'
import type { CardParts } from './card.ts'
import { frame } from './items.ts'
import type { Note, NoteItem } from './note.ts'

export interface Said {
  by: 'user' | 'char'
  text: string
}

/** One without text is only for the Memory tab: it lists what the model did not get. */
export interface LoreNote extends Note {
  kind: 'lore' | 'lore-over-budget' | 'lore-too-slow'
  summary: string
}

interface Occasion extends Omit<LoreTurn, 'messages' | 'budget' | 'chains'> {
  t: Translate
  /** Oldest first, and the user's new message last. */
  said: Said[]
}

const itemsOf = (lore: FiredLore[]): NoteItem[] => lore.map(({ record, keys }) => ({ id: record.id, words: keys }))

export function loreNotes({ card, library }: CardParts, { t, said, ...turn }: Occasion): LoreNote[] {
  const { sent, overBudget, tooSlow } = triggeredLore(library, {
    ...turn,
    // As SillyTavern scans them: keys may be a speaker's name, and patterns find a message's start by the \x01.
    messages: said.map(({ by, text }) => `\x01${turn.macros[by]}: ${text}`),
    budget: loreBudgetOf(card),
    chains: chainsLore(card),
  })
  const notes: LoreNote[] = [
    {
      kind: 'lore',
      text: frame(sent.map(({ text }) => text).join('\n\n'), 'lore'),
      items: itemsOf(sent),
      summary: t(`世界书 ${sent.length} 条`, `Lore: ${sent.length}`),
    },
    { kind: 'lore-over-budget', text: '', items: itemsOf(overBudget), summary: '' },
    { kind: 'lore-too-slow', text: '', items: itemsOf(tooSlow), summary: '' },
  ]
  return notes.filter(({ items }) => items.length > 0)
}
