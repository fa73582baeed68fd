import type { MacroValues } from '../prompt/macros.ts'
import { type Key, prepare } from './keys.ts'

/** Runs `work`, and throws if it takes longer than this many milliseconds: the host's `withTimeLimit`. */
export type Guard = <Result>(work: () => Result, limit: number) => Result

/** All of a turn's patterns share this time, well within the second that DSH's thread waits. */
const PATTERN_TIME = { slice: 60, slices: 10 }

const runaways = new WeakSet<Key>()

/** Finds which keys are in one turn's texts. */
export class KeyFinder {
  readonly found = new Set<Key>()
  /** Patterns that ran away in this turn, or that its time did not reach. */
  readonly unfinished = new Set<Key>()
  readonly #macros: MacroValues
  readonly #guard: Guard
  #slices = PATTERN_TIME.slices

  constructor(macros: MacroValues, guard: Guard) {
    this.#macros = macros
    this.#guard = guard
  }

  look(text: string, entries: { allKeys: Key[] }[]): void {
    const scan = prepare(text)
    const test = (key: Key): unknown => key.isIn(scan, this.#macros) && this.found.add(key)
    const patterns: Key[] = []
    for (const { allKeys } of entries) {
      for (const key of allKeys) {
        if (!key.isPattern) test(key)
        else if (!runaways.has(key) && !this.found.has(key)) patterns.push(key)
      }
    }
    this.#inSlices(patterns, test)
  }

  /** Each slice goes on where the last was stopped. Only a pattern that then uses up a slice alone is to blame. */
  #inSlices(patterns: Key[], test: (key: Key) => unknown): void {
    let next = 0
    let stopped: Key | undefined
    while (next < patterns.length && this.#slices > 0) {
      try {
        this.#guard(() => {
          for (; next < patterns.length; next++) test(patterns[next] as Key)
        }, PATTERN_TIME.slice)
      } catch {
        this.#slices--
        if (stopped && stopped === patterns[next]) {
          runaways.add(stopped)
          this.unfinished.add(stopped)
          next++
        } else stopped = patterns[next]
      }
    }
    for (const key of patterns.slice(next)) this.unfinished.add(key)
  }
}
