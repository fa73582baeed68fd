import {
  BufferGeometry,
  CustomBlending,
  DataTexture,
  LinearFilter,
  LineSegments,
  Mesh,
  OneFactor,
  OneMinusSrcColorFactor,
  Points,
  RepeatWrapping,
  Scene,
  ShaderMaterial,
} from 'three'
import { GROUPS } from '../../../src/core/graph/groups.ts'
import { dice } from '../../../src/core/graph/places.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import { dustGeometry, linkGeometry, linksOf, nightGeometry, restingLinks, starGeometry, TINTS } from './geometry.ts'
import { DUST, LINES, MARK, NIGHT, STARS } from './shaders.ts'

function noiseTexture(): DataTexture {
  const roll = dice('night')
  const bytes = Uint8Array.from({ length: 64 * 64 * 4 }, () => roll() * 256)
  const texture = new DataTexture(bytes, 64, 64)
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = texture.minFilter = LinearFilter
  texture.needsUpdate = true
  return texture
}

function replace(layer: { geometry: { dispose(): void } }, geometry: BufferGeometry): void {
  layer.geometry.dispose()
  layer.geometry = geometry
}

/** What the GPU holds: five layers of one draw call each, however many stars there are. */
export class SkyScene extends Scene {
  readonly uniforms = {
    colours: { value: TINTS },
    shown: { value: GROUPS.map(() => 1) },
    haze: { value: GROUPS.map(() => 0) },
    noise: { value: noiseTexture() },
    lens: { value: 1 },
    density: { value: 1 },
    born: { value: 0 },
    hovering: { value: 0 },
    searching: { value: 0 },
    pulse: { value: 0 },
    links: { value: 1 },
    lit: { value: false },
  }
  readonly #links = new LineSegments(undefined, this.#material(LINES))
  readonly #litLinks = new LineSegments(undefined, this.#material(LINES, { lit: { value: true } }))
  readonly #stars = new Points(undefined, this.#material(STARS))
  #marks = new Uint8Array()
  readonly #marked: Partial<Record<keyof typeof MARK, number[]>> = {}

  constructor() {
    super()
    const night = new Mesh(nightGeometry(), this.#material(NIGHT))
    const dust = new Points(dustGeometry(), this.#material(DUST))
    this.add(night, dust, this.#links, this.#litLinks, this.#stars)
    for (const layer of this.children) layer.frustumCulled = false
  }

  show(sky: Sky): void {
    this.#marks = new Uint8Array(sky.ids.length)
    replace(this.#stars, starGeometry(sky, this.#marks))
    replace(this.#links, restingLinks(sky))
    replace(this.#litLinks, new BufferGeometry())
  }

  /** Gives a mark to these stars and takes it from all others. */
  mark(name: keyof typeof MARK, stars: number[]): void {
    const marks = this.#marks
    const bit = MARK[name]
    for (const star of this.#marked[name] ?? []) marks[star] = (marks[star] as number) & ~bit
    for (const star of stars) marks[star] = (marks[star] as number) | bit
    this.#marked[name] = stars
    this.#stars.geometry.getAttribute('marks').needsUpdate = true
  }

  /** Lights a star, its neighbours and the links between them. */
  light(sky: Sky, star: number): void {
    const links = linksOf(sky, star)
    this.mark('hovered', [star])
    this.mark('neighbour', [star, ...Object.values(links).flat()])
    replace(this.#litLinks, linkGeometry(sky, links, { near: 0.8, trails: 0.9, kin: 0.85 }))
  }

  #material(shaders: typeof STARS, own = {}): ShaderMaterial {
    return new ShaderMaterial({
      ...shaders,
      uniforms: { ...this.uniforms, ...own },
      depthTest: false,
      // Light adds as on film, ever more slowly towards white.
      blending: CustomBlending,
      blendSrc: OneFactor,
      blendDst: OneMinusSrcColorFactor,
    })
  }
}
