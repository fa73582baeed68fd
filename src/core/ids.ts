const base36 = (value: number): string => (value >>> 0).toString(36).padStart(7, '0').slice(1)

/** Short, because the model reads and types ids; 62 bits are plenty for one person's records. */
export const newId = (): string => Array.from(crypto.getRandomValues(new Uint32Array(2)), base36).join('')

/** A fast, stable 32-bit hash. Not for secrets. */
export function hash32(text: string, seed = 0x811c9dc5): number {
  let hash = seed
  for (let i = 0; i < text.length; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x5bd1e995)
    hash ^= hash >>> 15
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  return (hash ^ (hash >>> 13)) >>> 0
}

/** The same parts always give the same id, which is how doing a thing twice adds nothing. */
export function derivedId(...parts: (string | number)[]): string {
  const text = parts.join('\0')
  return base36(hash32(text)) + base36(hash32(text, 0x9e3779b9))
}

/** The id of one side of a turn; `turn` is DSH's id for the user's message that began it. */
export const messageId = (card: string, turn: string, speaker: 'user' | 'assistant'): string =>
  derivedId(card, turn, speaker)

/** A turn that the character began is known by its id, in DSH's log too. */
export const FIRST_WORD = 'keepsake-first-'

export const isFirstWord = (turn: string): boolean => turn.startsWith(FIRST_WORD)
