import type { Change } from '../records/edit.ts'
import type { Memory, Patch, Rec } from '../records/schema.ts'
import { DAY, iso } from '../time.ts'

/** Days of strength by importance. At the default threshold, 1 fades in two weeks and 4 lasts over a year. */
const FIRST_STRENGTH = [6, 20, 60, 200, 400]
const MOST_STRENGTH = 36_500
const REVIEWS_KEPT = 20
/** A review of a wholly faded memory multiplies its strength by one plus this. */
const GAIN = { full: 2, weak: 0.5 }

const firstStrength = (importance: number): number => FIRST_STRENGTH[Math.round(importance) - 1] ?? 0

export function strengthOf(memory: Memory): number {
  return memory.strength ?? firstStrength(memory.importance)
}

const lastReview = (memory: Memory): number => Date.parse(memory.reviewedAt ?? memory.at)

/** From 1 down towards 0. Computed when read, never stored. */
export function clarity(memory: Memory, now: number): number {
  return memory.pinned ? 1 : Math.exp(-Math.max(0, now - lastReview(memory)) / DAY / strengthOf(memory))
}

/** The further a memory had faded, the more a review gives, so repetition alone makes nothing permanent. */
export function review(memory: Memory, now: number, effort: keyof typeof GAIN = 'full'): Patch<'memory'> {
  if (effort === 'weak' && now - lastReview(memory) < DAY) return {}
  const gain = 1 + GAIN[effort] * (1 - clarity(memory, now))
  const strength = Math.min(MOST_STRENGTH, strengthOf(memory) * gain)
  const at = iso(now)
  return { strength, reviewedAt: at, reviews: [...memory.reviews, { at, strength }].slice(-REVIEWS_KEPT) }
}

/** For records that were brought to mind. */
export const weakReviews = (records: Rec[], now: number): Change[] =>
  records.flatMap((record) => (record.kind === 'memory' ? { id: record.id, patch: review(record, now, 'weak') } : []))

/** A new importance scales whatever strength the reviews have earned. */
export function withImportance(memory: Memory, importance: number): Patch<'memory'> {
  const scale = firstStrength(importance) / firstStrength(memory.importance)
  return { importance, strength: memory.strength && Math.min(MOST_STRENGTH, memory.strength * scale) }
}
