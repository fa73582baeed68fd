import { MathUtils, Vector3, WebGLRenderer } from 'three'
import { GROUPS } from '../../../src/core/graph/groups.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import { type Anchors, anchorsOf, arrange, type Plates } from './nameplates.ts'
import { SkyScene } from './scene.ts'
import { type Spot, Viewpoint } from './viewpoint.ts'

const FADE_TIME = 220
const PULSE = { time: 1600, beats: 4 }
/** How far from a star, in pixels, a pointer still means it. */
const REACH = { mouse: 14, touch: 24 }
const CLICK_SLACK = 5

interface Showing {
  sky: Sky
  /** Per constellation. */
  shown: boolean[]
  /** How many of the oldest stars are in the sky. */
  born: number
  links: boolean
  /** All but these are dimmed, during a search. The best is first, and is lit while no star is hovered. */
  matches: number[] | undefined
  /** These wear a ring. */
  recalled: number[] | undefined
}

export interface SkyEvents {
  hover(star: number | undefined): void
  open(star: number): void
}

/** Draws a sky on a canvas, and only while something changes. */
export class SkyRenderer {
  readonly #gl: WebGLRenderer
  readonly #scene = new SkyScene()
  readonly #view: Viewpoint
  readonly #plates: Plates
  readonly #events: SkyEvents
  readonly #observer: ResizeObserver
  readonly #plateObserver = new ResizeObserver(() => this.#wake())
  readonly #isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches
  #sky: Sky | undefined
  #matches: number[] | undefined
  #anchors: Anchors = []
  #shownAnchors: Anchors = []
  #frame = 0
  #lastFrame = 0
  #isStale = false
  #isVisible = false
  #pointer: Spot | undefined
  #hovered: number | undefined
  #pulseEnd = 0

  /** `frame` holds the context's canvas, the plates, and a footer that they keep clear of. */
  constructor(context: WebGL2RenderingContext, frame: HTMLElement, events: SkyEvents) {
    const canvas = context.canvas as HTMLCanvasElement
    const footer = frame.querySelector('[data-footer]') as HTMLElement
    this.#gl = new WebGLRenderer({ canvas, context })
    this.#gl.sortObjects = false
    this.#events = events
    this.#view = new Viewpoint(canvas, this.#isCalm, this.#wake)
    this.#plates = [...frame.querySelectorAll('[data-plate]')] as Plates
    for (const plate of this.#plates) this.#plateObserver.observe(plate)
    this.#observer = new ResizeObserver(() => this.#resize(canvas.clientWidth, canvas.clientHeight, footer.offsetTop))
    this.#observer.observe(canvas)
    this.#observer.observe(footer)
    this.#listen(canvas)
  }

  show({ sky, shown, born, links, matches, recalled }: Showing): void {
    const { uniforms } = this.#scene
    if (sky !== this.#sky) {
      this.#sky = sky
      this.#anchors = anchorsOf(sky)
      this.#hover(undefined)
      uniforms.hovering.value = 0
      this.#scene.show(sky)
    }
    const counts = GROUPS.map(() => 0)
    for (const group of sky.groups.subarray(0, born)) if (shown[group]) (counts[group] as number)++
    this.#shownAnchors = this.#anchors.map((anchor, group) => (counts[group] ? anchor : undefined))
    uniforms.shown.value = shown.map(Number)
    uniforms.haze.value = counts.map((count) => (count ? Math.min(1, 0.42 + Math.log10(count) * 0.24) : 0.26))
    uniforms.born.value = born
    uniforms.links.value = Number(links)
    this.#matches = matches
    // The last matches stay marked while the search fades out.
    if (matches) this.#scene.mark('match', matches)
    this.#scene.mark('recalled', recalled ?? [])
    this.#wake()
  }

  /** The rings beat a few times and then rest, so that an idle page stops drawing. */
  pulse(): void {
    if (!this.#isCalm) this.#pulseEnd = performance.now() + PULSE.time * PULSE.beats
    this.#wake()
  }

  /** Comes closer in a crowd, so that the star stands apart. Without a star, it shows the whole sky. */
  flyTo(star?: number): void {
    this.#view.flyTo(this.#placeOf(star), MathUtils.clamp((this.#sky?.room[star ?? 0] ?? 0) * 50, 1.3, 2.9))
    this.#wake()
  }

  /** Losing the context frees all that the GPU held. */
  release(): void {
    this.#isVisible = false
    cancelAnimationFrame(this.#frame)
    this.#observer.disconnect()
    this.#plateObserver.disconnect()
    this.#view.release()
    this.#gl.dispose()
    this.#gl.forceContextLoss()
  }

  #placeOf(star: number | undefined): Vector3 | undefined {
    return star === undefined ? undefined : this.#sky && new Vector3().fromArray(this.#sky.places, star * 3)
  }

  #listen(canvas: HTMLCanvasElement): void {
    const spotOf = (event: MouseEvent): Spot => ({ x: event.offsetX, y: event.offsetY })
    let pressed: Spot | undefined
    canvas.onpointermove = canvas.onpointerleave = (event) => {
      this.#pointer = event.type === 'pointerleave' || event.buttons ? undefined : spotOf(event)
      // Picking is left to the frame, so it happens once however fast the mouse reports.
      if (this.#pointer || this.#hovered !== undefined) this.#schedule()
    }
    canvas.onpointerdown = (event) => {
      pressed = event.isPrimary && event.button === 0 ? spotOf(event) : undefined
    }
    canvas.onclick = (event) => {
      const spot = spotOf(event)
      if (!pressed || Math.hypot(spot.x - pressed.x, spot.y - pressed.y) > CLICK_SLACK) return
      const star = this.#pick(spot, event.pointerType === 'touch' ? REACH.touch : REACH.mouse)
      if (star !== undefined) this.#events.open(star)
    }
    canvas.addEventListener('webglcontextrestored', this.#wake)
  }

  #resize(width: number, height: number, floor: number): void {
    this.#isVisible = width > 0 && height > 0
    if (!this.#isVisible) return
    const density = Math.min(2, devicePixelRatio)
    this.#gl.setDrawingBufferSize(width, height, density)
    this.#view.resize(width, height, floor)
    this.#scene.uniforms.lens.value = this.#view.lens
    this.#scene.uniforms.density.value = density
    this.#wake()
    if (!this.#sky) return
    // Resizing clears the canvas, which would show as a flash before the next frame.
    cancelAnimationFrame(this.#frame)
    this.#draw(performance.now())
  }

  #pick(pointer: Spot, reach: number): number | undefined {
    if (!this.#sky) return undefined
    const { places, groups } = this.#sky
    const { shown, born } = this.#scene.uniforms
    const isShown = (star: number): boolean => shown.value[groups[star] as number] === 1
    return this.#view.nearest(places.subarray(0, born.value * 3), pointer, reach, isShown)
  }

  #hover(star: number | undefined): void {
    if (star === this.#hovered) return
    this.#hovered = star
    this.#isStale = true
    if (this.#sky && star !== undefined) this.#scene.light(this.#sky, star)
    this.#events.hover(star)
  }

  readonly #wake = (): void => {
    this.#isStale = true
    this.#schedule()
  }

  /** A hidden tab gets no frames from the browser, and a hidden canvas asks for none. */
  #schedule(): void {
    if (this.#isVisible) this.#frame ||= requestAnimationFrame((now) => this.#draw(now))
  }

  #draw(now: number): void {
    const { hovering, searching, pulse } = this.#scene.uniforms
    const elapsed = Math.max(1, this.#lastFrame ? now - this.#lastFrame : 16)
    let isMoving = this.#view.advance(elapsed)
    this.#hover((this.#pointer && this.#pick(this.#pointer, REACH.mouse)) ?? this.#matches?.[0])

    const step = this.#isCalm ? 1 : elapsed / FADE_TIME
    const fade = (uniform: { value: number }, isOn: boolean): void => {
      isMoving ||= uniform.value !== Number(isOn)
      uniform.value = Math.max(0, Math.min(1, uniform.value + (isOn ? step : -step)))
    }
    fade(hovering, this.#hovered !== undefined)
    fade(searching, this.#matches !== undefined)
    pulse.value = now < this.#pulseEnd ? 1 - (((this.#pulseEnd - now) / PULSE.time) % 1) : 0
    isMoving ||= now < this.#pulseEnd

    if (isMoving || this.#isStale) {
      this.#gl.render(this.#scene, this.#view.camera)
      arrange(this.#view, this.#plates, this.#shownAnchors, this.#placeOf(this.#hovered))
    }
    this.#frame = 0
    this.#isStale = false
    this.#lastFrame = isMoving ? now : 0
    if (isMoving) this.#wake()
  }
}
