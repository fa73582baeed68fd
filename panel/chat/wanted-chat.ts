// A chat is asked for before there is a conversation to switch on: DSH makes one in its own time, or first asks for a workspace.
import { signal } from '@preact/signals'
import { createContext } from 'preact'
import { useEffect } from 'preact/hooks'
import type { Islands } from '../dsh/types.ts'
import { attempt } from '../ui/toast.tsx'
import { turnOn } from './conversation.ts'

const LINK = '#keepsake-chat='

function takeLinkedCard(): string | undefined {
  if (!location.hash.startsWith(LINK)) return undefined
  const card = new URLSearchParams(location.hash).get(LINK.slice(0, -1))
  history.replaceState(history.state, '', location.pathname + location.search)
  return card ?? undefined
}

const linked = takeLinkedCard()
/** `isStarted` once DSH has been asked for a new conversation. */
const wanted = signal(linked ? { card: linked, isStarted: false } : undefined)

/** Opens a chat with a card. Outside DSH's page, it goes there. */
export const OpenChat = createContext((card: string): void => location.assign(`/${LINK}${encodeURIComponent(card)}`))

export function wantChat(card: string, startConversation: () => void): void {
  startConversation()
  wanted.value = { card, isStarted: true }
}

/** The first blank conversation on screen gets the card. */
export function useWantedChat({ conversation, blank, startConversation }: Islands['toggle']): void {
  const wish = wanted.value
  useEffect(() => {
    if (!wish || (wish.isStarted && !blank)) return
    wanted.value = undefined
    attempt(() => (blank ? turnOn(conversation, wish.card) : wantChat(wish.card, startConversation)))
  }, [wish, blank])
}
