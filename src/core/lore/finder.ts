import type { MacroValues } from '../prompt/macros.ts'
import { type Key, prepare } from './keys.ts'

/** Runs `work`, and throws if it takes longer than this many milliseconds: the host's `withTimeLimit`. */
export type Guard = <Result>(work: () => Result, limit: number) => Result

/** All of a turn's patterns share this time, well within the second that DSH's thread waits. */
const PATTERN_TIME = { slice: 60, slices: 10 }

/** A pattern that ran away sits out this many turns. Not for good, since a stalled machine looks the same. */
const REST = 20

const turnsToRest = new WeakMap<Key, number>()

/** Finds which keys are in one turn's texts. */
export class KeyFinder {
  readonly found = new Set<Key>()
  /** Patterns that ran away lately, or that this turn's time did not reach. */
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
        else if (!this.found.has(key) && !this.#sitsOut(key)) patterns.push(key)
      }
    }
    this.#inSlices(patterns, test)
  }

  #sitsOut(key: Key): boolean {
    const turns = turnsToRest.get(key)
    if (turns && !this.unfinished.has(key)) {
      turnsToRest.set(key, turns - 1)
      this.unfinished.add(key)
    }
    return this.unfinished.has(key)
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
          turnsToRest.set(stopped, REST)
          this.unfinished.add(stopped)
          next++
        } else stopped = patterns[next]
      }
    }
    for (const key of patterns.slice(next)) this.unfinished.add(key)
  }
}
