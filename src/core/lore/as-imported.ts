// Settings that are read from what a card came as, so that they hold whichever version imported it.
import type { Card } from '../records/schema.ts'
import type { LoreRule } from './rule.ts'

const DEPTH = 4
const WEIGHT = 100

const at = (value: unknown, ...path: string[]): unknown => path.reduce((held, key) => Object(held)[key], value)

const isOn = (value: unknown): boolean => /^(?:true|1)$/i.test(String(value))

const amount = (value: unknown, usual: number): number =>
  Number.parseFloat(String(value)) >= 0 ? Number.parseFloat(String(value)) : usual

/** SillyTavern chains lore by default, and leaves that switch out of what it exports. */
export const chainsLore = (card: Card): boolean =>
  !/^(?:false|0)$/i.test(String(at(card.original, 'data', 'character_book', 'recursive_scanning')))

export const wakesOthers = ({ wakesOthers, original }: LoreRule, chains: boolean): boolean =>
  wakesOthers ?? (chains && original !== undefined && !isOn(at(original, 'extensions', 'prevent_recursion')))

/** It wins in its group without a draw. */
export const overridesGroup = ({ original }: LoreRule): boolean => isOn(at(original, 'extensions', 'group_override'))

export const groupWeight = ({ original }: LoreRule): number =>
  amount(at(original, 'extensions', 'group_weight'), WEIGHT)

/** How many messages from the end the character's note belongs. */
export const noteDepth = (card: Card): number =>
  amount(at(card.original, 'data', 'extensions', 'depth_prompt', 'depth'), DEPTH)
