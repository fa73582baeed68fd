import syllables from '../tables/sounds.json' with { type: 'json' }

const ALIKE = new Map(Object.values(syllables).flatMap((chars) => Array.from(chars, (char) => [char, chars])))

/** The characters that sound like this one, itself among them. */
export const homophonesOf = (char: string): string => ALIKE.get(char) ?? char

const soundOf = (text: string): string => Array.from(text, (char) => homophonesOf(char)[0]).join('')

/** The names that memories list, folded, by their sound. */
export class Names {
  /** Each with how many memories list it. */
  readonly #bySound = new Map<string, Map<string, number>>()

  /** Counts a name in with 1, and out with -1. */
  count(name: string, change: 1 | -1): void {
    const names = this.#bySound.get(soundOf(name)) ?? new Map<string, number>()
    const count = (names.get(name) ?? 0) + change
    if (count > 0) this.#bySound.set(soundOf(name), names.set(name, count))
    else names.delete(name)
  }

  soundingLike(text: string): string[] {
    return [...(this.#bySound.get(soundOf(text))?.keys() ?? [])]
  }
}
