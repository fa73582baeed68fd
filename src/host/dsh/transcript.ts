import { isFirstWord } from '../../core/ids.ts'
import type { Exchange, Turn } from '../dsh-port.ts'
import { messageIn } from './features.ts'
import type { Message, SessionEvent, SessionHeader } from './types.ts'

export const isTyped = (message: Message): boolean => message.source.kind === 'user'

export const textIn = (message: Message): string =>
  message.content
    .filter((block) => block.type === 'text')
    .map((block) => block.text)
    .join('\n')

const joined = (before: string, more: string): string => [before, more].filter((text) => text.trim()).join('\n\n')

/** Gathers one session's events, live or from its log, into turns. */
export class Transcript {
  readonly #project: string
  #turn: Turn | undefined
  #before: Exchange | undefined

  constructor({ cwd = '' }: SessionHeader) {
    this.#project = cwd
  }

  /** Returns the turn that this event ends, if a person or the character began one. */
  read(event: SessionEvent): Turn | undefined {
    const turn = this.#turn
    if (event.type === 'turn/end') {
      this.#turn = undefined
      if (turn) this.#before = { user: turn.user, assistant: turn.assistant }
      return turn
    }
    const message = messageIn(event)
    if (message && (isTyped(message) || isFirstWord(message.id))) {
      this.#turn ??= {
        id: message.id,
        project: this.#project,
        at: event.time,
        user: '',
        assistant: '',
        answeredAt: event.time,
        before: this.#before,
      }
      if (isTyped(message)) this.#turn.user = joined(this.#turn.user, textIn(message))
    } else if (turn && message?.role === 'assistant') {
      const { provider, model } = message.source
      turn.assistant = joined(turn.assistant, textIn(message))
      turn.answeredAt = event.time
      if (provider && model) turn.model = { provider, model }
    }
    return undefined
  }
}
