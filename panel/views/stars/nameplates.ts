import { MathUtils } from 'three'
import { DIARY, GROUPS } from '../../../src/core/graph/groups.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import type { Spot, Viewpoint } from './viewpoint.ts'

const MARGIN = 8
const TOOLBAR = 48
const CENTRE = [0, 0, 0]
const { clamp } = MathUtils

/** For each chapter, a place just beyond the outer end of its stars. */
function anchorsOf({ places, groups }: Sky): Float32Array {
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
  return Float32Array.from(
    sums.flatMap(({ x, z, radius, reach, weight }) => {
      const scale = (Math.min(reach, radius / weight + 0.14) + 0.04) / Math.hypot(x, z)
      return [x * scale, 0, z * scale]
    }),
  )
}

/** The elements that follow the sky: each chapter's name, the character, and the caption of the hovered star. */
export interface Plates {
  chapters: HTMLElement[]
  character: HTMLElement
  caption: HTMLElement
  /** The legend's bar, which the rest keeps clear of. */
  footer: HTMLElement
}

function move(element: HTMLElement, spot: Spot | false): void {
  element.style.visibility = spot ? 'visible' : 'hidden'
  if (spot) element.style.transform = `translate(${spot.x.toFixed(1)}px, ${spot.y.toFixed(1)}px)`
}

export class Nameplates {
  readonly #plates: Plates
  readonly #view: Viewpoint
  /** Measured when they change, since reading sizes in a frame would force a layout. */
  readonly #sizes = new Map<Element, Spot>()
  readonly #observer: ResizeObserver
  #anchors: Float32Array = new Float32Array()

  constructor(plates: Plates, view: Viewpoint, onResize: () => void) {
    this.#plates = plates
    this.#view = view
    this.#observer = new ResizeObserver((entries) => {
      for (const { target, contentRect } of entries) {
        this.#sizes.set(target, { x: contentRect.width, y: contentRect.height })
      }
      onResize()
    })
    for (const plate of [...plates.chapters, plates.caption]) this.#observer.observe(plate)
  }

  show(sky: Sky): void {
    this.#anchors = anchorsOf(sky)
  }

  /** `counts` is how many stars of each chapter are in sight. */
  arrange(counts: number[], hovered: Spot | undefined): void {
    const { width, floor } = this.#view
    const spot = { x: 0, y: 0 }
    const centre = { x: 0, y: 0 }
    move(this.#plates.character, this.#view.project(CENTRE, 0, centre) && centre)

    const taken: Spot[] = []
    for (let group = 0; group < DIARY; group++) {
      const plate = this.#plates.chapters[group] as HTMLElement
      const size = this.#sizeOf(plate)
      const isSeen = Boolean(counts[group]) && this.#view.project(this.#anchors, group, spot)
      const isInFrame =
        isSeen && spot.x > -size.x && spot.x < width + size.x && spot.y > TOOLBAR && spot.y < floor + size.y
      const outwards = Math.atan2(spot.y - centre.y, spot.x - centre.x)
      const at = {
        x: clamp(spot.x + (Math.cos(outwards) * 0.6 - 0.5) * size.x, MARGIN, width - size.x - MARGIN),
        y: clamp(spot.y + (Math.sin(outwards) * 0.9 - 0.5) * size.y, TOOLBAR, floor - size.y / 2),
      }
      const inTheWay = taken.find(({ x, y }) => Math.abs(x - at.x) < size.x && Math.abs(y - at.y) < size.y)
      if (inTheWay) at.y = inTheWay.y + (at.y < inTheWay.y ? -size.y : size.y)
      if (isInFrame) taken.push(at)
      move(plate, isInFrame && at)
    }

    const { caption } = this.#plates
    move(caption, hovered ? this.#beside(hovered, this.#sizeOf(caption)) : false)
  }

  release(): void {
    this.#observer.disconnect()
  }

  #sizeOf(plate: Element): Spot {
    return this.#sizes.get(plate) ?? { x: 0, y: 0 }
  }

  /** On the side away from the centre if there is room, where it hides the fewest links. */
  #beside(star: Spot, size: Spot): Spot {
    const { width, floor } = this.#view
    const gap = 18
    const isLeft = star.x < width / 2 ? star.x > size.x + gap + MARGIN : star.x > width - size.x - gap - MARGIN
    const x = clamp(isLeft ? star.x - size.x - gap : star.x + gap, MARGIN, width - size.x - MARGIN)
    const isAbove = star.y < floor / 2 ? star.y > size.y + gap + TOOLBAR : star.y > floor - size.y - gap
    return { x, y: isAbove ? star.y - gap - size.y : star.y + gap }
  }
}
