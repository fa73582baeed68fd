// The parts of DSH's client API that we use, and what the shim hands to each of our islands.
import type { Language } from '../../src/core/language.ts'

type Selector<State> = <Picked>(pick: (state: State) => Picked) => Picked

export interface Workspace {
  path: string
  title: string
}

/** Which of these a slot really gives depends on the slot. The `use*` ones are React hooks. */
export interface SlotProps {
  sessionId: string
  wide?: boolean
  close?: () => void
  turn?: number | { turn: number }
  block?: { kind?: string; isError?: boolean; content?: { text?: string }[] }
  useSession?: Selector<{ blank?: boolean; running?: boolean }>
  useWorkspaces?: Selector<{ items?: Workspace[] }>
}

export interface Registration {
  name: string
  id?: string
  key?: string
  order?: number
  label?: () => string
}

export interface ClientContext {
  slots: {
    inject(name: string, register: () => () => void): () => void
    register(registration: Registration, component: (props: SlotProps) => unknown): () => void
    spec?(name: string): { kind: string } | undefined
  }
  locale: { getLocale(): { active: string } }
  get(service: 'uiWorkspace' | 'workspaces'): { startSession?(): void } | undefined
  on(event: 'locale/change', listener: () => void): () => void
  effect(start: () => () => void): unknown
}

interface Navigation {
  /** What DSH's own New session button does. */
  startConversation: () => void
}

export interface Islands {
  toggle: Islands['greeting'] & Navigation
  greeting: { conversation: string; running: boolean; blank: boolean }
  memoryTab: Islands['greeting']
  /** `result` is undefined while the call runs. */
  stickerCall: { result: string | undefined; failed: boolean; showsPicture: boolean }
  stickerTail: { conversation: string; turn: number }
  /** `leave` closes DSH's settings, and is given only where we can open the full-size view ourselves. */
  settings: { workspaces: Workspace[]; leave?: () => void }
  main: Navigation & { workspaces: Workspace[] }
  overlay: Islands['main']
  entry: { wide: boolean }
  icon: object
}

/** What embed.js exports. */
export interface Embed {
  draw<Name extends keyof Islands>(box: HTMLElement, name: Name, props: Islands[Name]): void
  clear(box: HTMLElement): void
  setLanguage(language: Language): void
  release(): void
}
