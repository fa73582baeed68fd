import { MathUtils, Vector3 } from 'three'
import { GROUPS } from '../../../src/core/graph/groups.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import type { Spot, Viewpoint } from './viewpoint.ts'

const MARGIN = 8
const TOOLBAR = 48
const CENTRE = new Vector3()
const { clamp } = MathUtils

/** The elements that follow the sky. */
export type Plates = [character: HTMLElement, caption: HTMLElement, ...chapters: HTMLElement[]]
/** A chapter with no star in sight has none. */
export type Anchors = (Vector3 | undefined)[]

/** For each chapter, a place just beyond the outer end of its stars. */
export function anchorsOf({ places, groups }: Sky): Vector3[] {
  const sums = GROUPS.map(() => ({ x: 0, z: 0, radius: 0, reach: 0, weight: 0 }))
  groups.forEach((group, star) => {
    const [x, z] = [places[star * 3] as number, places[star * 3 + 2] as number]
    const radius = Math.sqrt(x * x + z * z)
    const weight = radius ** 14
    const sum = sums[group] as (typeof sums)[number]
    sum.x += x * weight
    sum.z += z * weight
    sum.radius += radius * weight
    sum.reach = Math.max(sum.reach, radius)
    sum.weight += weight
  })
  return sums.map(({ x, z, radius, reach, weight }) =>
    new Vector3(x, 0, z).setLength(Math.min(reach, radius / weight + 0.14) + 0.04),
  )
}

/** Outside each anchor, within the frame, and clear of the names before it. */
function chapterSpots(view: Viewpoint, centre: Spot, plates: HTMLElement[], anchors: Anchors): (Spot | undefined)[] {
  const { width, floor } = view
  const taken: Spot[] = []
  return plates.map(({ offsetWidth: wide, offsetHeight: tall }, group) => {
    const spot = anchors[group] && view.project(anchors[group])
    if (!spot || spot.x < -wide || spot.x > width + wide || spot.y < TOOLBAR || spot.y > floor + tall) return undefined
    const outwards = Math.atan2(spot.y - centre.y, spot.x - centre.x)
    const at = {
      x: clamp(spot.x + (Math.cos(outwards) * 0.6 - 0.5) * wide, MARGIN, width - wide - MARGIN),
      y: clamp(spot.y + (Math.sin(outwards) * 0.9 - 0.5) * tall, TOOLBAR, floor - tall / 2),
    }
    const inTheWay = taken.find(({ x, y }) => Math.abs(x - at.x) < wide && Math.abs(y - at.y) < tall)
    if (inTheWay) at.y = inTheWay.y + (at.y < inTheWay.y ? -tall : tall)
    taken.push(at)
    return at
  })
}

/** On the side away from the centre if there is room, where it hides the fewest links. */
function captionSpot({ width, floor }: Viewpoint, star: Spot, caption: HTMLElement): Spot {
  const { offsetWidth: wide, offsetHeight: tall } = caption
  const gap = 18
  const isLeft = star.x < width / 2 ? star.x > wide + gap + MARGIN : star.x > width - wide - gap - MARGIN
  const x = clamp(isLeft ? star.x - wide - gap : star.x + gap, MARGIN, width - wide - MARGIN)
  const isAbove = star.y < floor / 2 ? star.y > tall + gap + TOOLBAR : star.y > floor - tall - gap
  return { x, y: isAbove ? star.y - gap - tall : star.y + gap }
}

/** All are measured before any is moved, so that a frame is laid out once. */
export function arrange(view: Viewpoint, plates: Plates, anchors: Anchors, hovered: Vector3 | undefined): void {
  const [, caption, ...chapters] = plates
  const centre = view.project(CENTRE)
  const star = hovered && view.project(hovered)
  const names = chapterSpots(view, centre ?? CENTRE, chapters, anchors)
  const spots = [centre, star && captionSpot(view, star, caption), ...names]
  for (const [index, { style }] of plates.entries()) {
    const spot = spots[index]
    style.visibility = spot ? 'visible' : 'hidden'
    if (spot) style.transform = `translate(${spot.x.toFixed(1)}px, ${spot.y.toFixed(1)}px)`
  }
}
