import { hash32 } from '../ids.ts'
import { CHAPTERS } from '../records/kinds.ts'
import type { Memory } from '../records/schema.ts'
import { DAY } from '../time.ts'

// A place follows from the record alone, never from how many others there are, so a new memory moves no star.

export type Place = [x: number, y: number, z: number]

/** Each chapter is one arm of a spiral in the plane y = 0, about 1 in radius. */
export const SPIRAL = { sector: (2 * Math.PI) / CHAPTERS.length, twist: 1.15, inner: 0.4, outer: 1.12, ring: 0.23 }

const DAYS_PER_ORBIT = 29.53
const TRAIL = { radius: 0.08, step: 0.5 }

/** Repeatable numbers between 0 and 1. */
export function dice(seed: string): () => number {
  let state = hash32(seed)
  return () => {
    state = hash32('dice', state + 0x9e3779b9)
    return state / 2 ** 32
  }
}

/** Bell-shaped, between -1 and 1. */
export const bell = (roll: () => number): number => (roll() + roll() + roll()) / 1.5 - 1

const polar = (radius: number, angle: number, height: number): Place => [
  radius * Math.cos(angle),
  height,
  radius * Math.sin(angle),
]

/** A random point in an arm; `spread` widens it. */
export function inArm(arm: number, roll: () => number, spread = 1): Place {
  const radius = SPIRAL.inner + (SPIRAL.outer - SPIRAL.inner) * roll() ** 0.85 + bell(roll) * 0.16 * spread
  const angle = (arm + bell(roll) * 0.62 * spread) * SPIRAL.sector + SPIRAL.twist * Math.log(radius)
  return polar(radius, angle, bell(roll) * 0.13 * spread)
}

/** In its chapter's arm, drawn towards the memories about the same thing. */
export function placeMemory({ id, chapter, entities, tags }: Memory): Place {
  const arm = CHAPTERS.indexOf(chapter)
  const roll = dice(id)
  const own = inArm(arm, roll)
  const subject = entities[0] ?? tags[0]
  if (subject === undefined) return own
  const knot = inArm(arm, dice(chapter + subject))
  const pull = 0.75 * roll() ** 1.5
  return own.map((value, axis) => value + ((knot[axis] as number) - value) * pull) as Place
}

/** Successors walk on from the first memory's place, round a small circle, so that a long chain stays in its arm. */
export function placeAhead([x, y, z]: Place, generation: number, id: string): Place {
  const roll = dice(id)
  const outwards = Math.atan2(z, x)
  const [startX, , startZ] = polar(TRAIL.radius, outwards, 0)
  const [dx, dy, dz] = polar(TRAIL.radius, outwards + (generation + bell(roll) * 0.2) * TRAIL.step, bell(roll) * 0.015)
  return [x - startX + dx, y + dy, z - startZ + dz]
}

/** Diary days circle the character once a month, on an orbit that widens and narrows with the seasons. */
export function placeDay(day: string): Place {
  const days = Date.parse(day) / DAY
  const roll = dice(day)
  const radius = SPIRAL.ring + 0.045 * Math.sin(days / 23) + bell(roll) * 0.02
  return polar(radius, (days / DAYS_PER_ORBIT) * 2 * Math.PI, bell(roll) * 0.02)
}
