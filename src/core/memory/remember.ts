import { hash32 } from '../ids.ts'
import type { Memory } from '../records/schema.ts'
import type { Shelf } from './shelf.ts'

/** A text without what doesn't change its meaning: case, width, spacing, and punctuation outside numbers. */
export const essence = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s!?;"'“”‘’「」。、]|[.,:](?!\d)/g, '')

const fingerprints = new WeakMap<Memory, number>()

function fingerprint(memory: Memory): number {
  const hash = fingerprints.get(memory) ?? hash32(essence(memory.text)) >> 1
  fingerprints.set(memory, hash)
  return hash
}

/**
 * The memory that says just this, preferring a current one to a superseded or forgotten one.
 * Near matches don't count: "likes tea" is one word from "likes coffee".
 */
export function sameMemory(shelf: Shelf, text: string): Memory | undefined {
  const wanted = essence(text)
  const hash = hash32(wanted) >> 1
  const same = shelf.all('memory').filter((memory) => fingerprint(memory) === hash && essence(memory.text) === wanted)
  return same.find((memory) => !memory.deleted && !shelf.successorOf(memory.id)) ?? same[0]
}
