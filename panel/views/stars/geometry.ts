import { BufferAttribute, BufferGeometry, Color, LinearSRGBColorSpace, type TypedArray, Vector3 } from 'three'
import { DIARY, GROUPS } from '../../../src/core/graph/groups.ts'
import { bell, dice, inArm } from '../../../src/core/graph/places.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import { COLOURS } from './palette.ts'

/** The shaders blend colours as they are written, so three must not convert them. */
const asWritten = (style: string): Color => new Color().setStyle(style, LinearSRGBColorSpace)

export const TINTS = GROUPS.map((group) => asWritten(COLOURS[group]))
const ORANGE = asWritten('#ff8a2e')
const ARC_STEPS = 28
/** More would veil the sky. The rarest are drawn, and any star shows its own when hovered. */
const ARCS_AT_REST = 48

function geometryOf(attributes: Record<string, [values: TypedArray, size: number]>): BufferGeometry {
  const geometry = new BufferGeometry()
  for (const [name, [values, size]] of Object.entries(attributes)) {
    geometry.setAttribute(name, new BufferAttribute(values, size))
  }
  return geometry
}

/** One triangle that covers the screen. */
export const nightGeometry = (): BufferGeometry =>
  geometryOf({ position: [Float32Array.of(-1, -1, 0, 3, -1, 0, -1, 3, 0), 3] })

/** Half of it follows the arms; the rest lies far behind, filed under the diary, which has no arm. */
export function dustGeometry(): BufferGeometry {
  const count = 9000
  const roll = dice('dust')
  const position = new Float32Array(count * 3)
  const group = Uint8Array.from({ length: count }, (_, i) => Math.min(DIARY, i % (DIARY * 2)))
  const light = Float32Array.from(group, () => 0.17 + 0.75 * roll() ** 5)
  const far = new Vector3()
  for (const [i, arm] of group.entries()) {
    if (arm < DIARY) position.set(inArm(arm, roll, 1.35), i * 3)
    else
      far
        .set(bell(roll), bell(roll), bell(roll))
        .setLength(7 + roll() * 9)
        .toArray(position, i * 3)
  }
  return geometryOf({ position: [position, 3], group: [group, 1], light: [light, 1] })
}

export const starGeometry = (sky: Sky, marks: Uint8Array): BufferGeometry =>
  geometryOf({
    position: [sky.places, 3],
    group: [sky.groups, 1],
    light: [sky.light, 1],
    weight: [sky.weight, 1],
    room: [sky.room, 1],
    marks: [marks, 1],
  })

export type Links = Record<'near' | 'kin' | 'trails', ArrayLike<number>>

/** Straight lines within a constellation, orange arcs between kin, and trails that brighten towards the successor. */
export function linkGeometry(sky: Sky, { near, kin, trails }: Links, strength: Record<keyof Links, number>) {
  const vertices = near.length + trails.length + kin.length * ARC_STEPS
  const position = new Float32Array(vertices * 3)
  const shade = new Float32Array(vertices * 3)
  const link = new Float32Array(vertices * 4)
  const [from, to, point] = [new Vector3(), new Vector3(), new Vector3()]
  const tint = new Color()
  let vertex = 0

  function draw(pairs: ArrayLike<number>, isArc: boolean, brightness: (along: number) => number): void {
    const steps = isArc ? ARC_STEPS : 1
    for (let i = 0; i < pairs.length; i += 2) {
      const a = pairs[i] as number
      const b = pairs[i + 1] as number
      const length = from.fromArray(sky.places, a * 3).distanceTo(to.fromArray(sky.places, b * 3))
      for (let end = 1; end <= steps * 2; end++, vertex++) {
        const along = (end >> 1) / steps
        point.lerpVectors(from, to, along).y += length * along * (1 - along) * 0.8
        point.toArray(position, vertex * 3)
        tint.copy(isArc ? ORANGE : (TINTS[sky.groups[a] as number] as Color))
        tint.multiplyScalar(brightness(along)).toArray(shade, vertex * 3)
        link[vertex * 4] = sky.groups[a] as number
        link[vertex * 4 + 1] = sky.groups[b] as number
        link[vertex * 4 + 2] = Math.max(a, b)
        link[vertex * 4 + 3] = length
      }
    }
  }
  draw(near, false, () => strength.near)
  draw(trails, false, (along) => strength.trails * (0.15 + along))
  draw(kin, true, (along) => strength.kin * (1 - 2.8 * along * (1 - along)))
  return geometryOf({ position: [position, 3], shade: [shade, 3], link: [link, 4] })
}

export function restingLinks(sky: Sky): BufferGeometry {
  const kin = sky.kin.subarray(0, ARCS_AT_REST * 2)
  const faintness = kin.length > 24 ? 0.24 : 0.4
  return linkGeometry(sky, { ...sky, kin }, { near: 0.3, trails: 0.6, kin: faintness })
}

/** The links that touch one star. */
export function linksOf(sky: Sky, star: number): Record<keyof Links, number[]> {
  const touching = (pairs: Uint32Array): number[] => {
    const found: number[] = []
    for (let i = pairs.indexOf(star); i >= 0; i = pairs.indexOf(star, i + 1)) {
      found.push(pairs[i & ~1] as number, pairs[i | 1] as number)
    }
    return found
  }
  return { near: touching(sky.near), kin: touching(sky.kin), trails: touching(sky.trails) }
}
