import type { Card } from '../records/schema.ts'

/** In a `chat` the card is the whole system prompt, and DSH's tools are away. `work` adds the card to DSH's own. */
export const MODES = ['chat', 'work'] as const
export type Mode = (typeof MODES)[number]

/** It came as a character card, so a stranger may have written it. */
export const isDownloaded = (card: Card): boolean => card.original !== undefined

/** Whether it may have DSH's tools without a click in that conversation. The user alone sets `prefersWork`. */
export const mayWork = (card: Card): boolean => !isDownloaded(card) || card.prefersWork === true

/** How a conversation begins. Without our tools the model could not leave a chat when it is asked for work. */
export const firstMode = (card: Card, tools: boolean): Mode =>
  mayWork(card) && (card.prefersWork || !card.voice || !tools) ? 'work' : 'chat'
