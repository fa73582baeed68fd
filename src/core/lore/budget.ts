import type { Card } from '../records/schema.ts'

const LORE_TOKENS = 4000

/** A book's own budget can only raise it: SillyTavern ignores that number, so authors leave it at an editor's 500. */
export const usualLoreBudget = (card: Card): number => Math.max(LORE_TOKENS, card.loreBudget ?? 0)

/** The tokens of lore that one turn may add. */
export const loreBudgetOf = (card: Card): number => card.loreTokens ?? usualLoreBudget(card)
