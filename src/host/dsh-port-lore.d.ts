import type { Said } from '../core/prompt/lore.ts'

declare module './dsh-port.ts' {
  interface Step {
    said: Said[]
  }
  interface NoteMessage {
    isBefore?: boolean
  }
  interface PromptParts {
    scanDepth: number
  }
}
