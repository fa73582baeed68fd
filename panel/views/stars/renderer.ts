import { Vector3, WebGLRenderer } from 'three'
import { GROUPS } from '../../../src/core/graph/groups.ts'
import type { Sky } from '../../../src/core/graph/sky.ts'
import { Nameplates, type Plates } from './nameplates.ts'
import { SkyScene } from './scene.ts'
import { type Spot, Viewpoint } from './viewpoint.ts'

const FADE_TIME = 220
const PULSE = { time: 1600, beats: 4 }
/** How far from a star, in pixels, a pointer still means it. */
const REACH = { mouse: 14, touch: 24 }
const CLICK_SLACK = 5

export interface Filter {
  /** Per constellation. */
  shown: boolean[]
  /** How many of the oldest stars are in the sky. */
  born: number
  links: boolean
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
  readonly #plates: Nameplates
  readonly #events: SkyEvents
  readonly #observer: ResizeObserver
  readonly #listening = new AbortController()
  readonly #isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches
  #sky: Sky | undefined
  #counts: number[] = []
  #frame = 0
  #lastFrame = 0
  #isStale = false
  #isVisible = false
  #hasArrived = false
  #pointer: Spot | undefined
  #hovered: number | undefined
  /** The best hit, which is lit as if hovered while no other star is. */
  #best: number | undefined
  #isSearching = false
  #pulseEnd = 0

  /** Null where there is no WebGL. */
  static start(canvas: HTMLCanvasElement, plates: Plates, events: SkyEvents): SkyRenderer | null {
    const context = canvas.getContext('webgl2', { alpha: false, depth: false, powerPreference: 'low-power' })
    return context && new SkyRenderer(new WebGLRenderer({ canvas, context }), plates, events)
  }

  private constructor(gl: WebGLRenderer, plates: Plates, events: SkyEvents) {
    const canvas = gl.domElement
    this.#gl = gl
    this.#gl.sortObjects = false
    this.#events = events
    this.#view = new Viewpoint(canvas, this.#isCalm, this.#wake)
    this.#plates = new Nameplates(plates, this.#view, this.#wake)
    this.#observer = new ResizeObserver(() =>
      this.#resize(canvas.clientWidth, canvas.clientHeight, plates.footer.offsetTop),
    )
    this.#observer.observe(canvas)
    this.#observer.observe(plates.footer)
    this.#listen(canvas)
  }

  /** Marks are lost with the old sky: set them again afterwards. */
  show(sky: Sky): void {
    this.#sky = sky
    this.#best = undefined
    this.#hover(undefined)
    this.#scene.uniforms.hovering.value = 0
    this.#scene.show(sky)
    this.#plates.show(sky)
    this.#wake()
  }

  filter({ shown, born, links }: Filter): void {
    const { uniforms, linkOpacity } = this.#scene
    const counts = GROUPS.map(() => 0)
    for (const group of this.#sky?.groups.subarray(0, born) ?? []) if (shown[group]) (counts[group] as number)++
    this.#counts = counts
    uniforms.shown.value = shown.map(Number)
    uniforms.haze.value = counts.map((count) => (count ? Math.min(1, 0.42 + Math.log10(count) * 0.24) : 0.26))
    uniforms.born.value = born
    linkOpacity.value = Number(links)
    this.#wake()
  }

  /** Dims all but these stars, best first; without any list, ends the search. */
  match(stars: number[] | undefined): void {
    this.#isSearching = stars !== undefined
    this.#best = stars?.[0]
    if (stars) this.#scene.mark('match', stars)
    this.#wake()
  }

  /** These stars wear a ring. */
  markRecalled(stars: number[]): void {
    this.#scene.mark('recalled', stars)
    this.#wake()
  }

  /** The rings beat a few times and then rest, so that an idle page stops drawing. */
  pulse(): void {
    if (!this.#isCalm) this.#pulseEnd = performance.now() + PULSE.time * PULSE.beats
    this.#wake()
  }

  /** Comes closer in a crowd, so that the star stands apart. */
  flyTo(star: number): void {
    if (!this.#sky) return
    const distance = Math.max(1.3, Math.min(2.9, (this.#sky.room[star] as number) * 50))
    this.#view.flyTo(new Vector3().fromArray(this.#sky.places, star * 3), distance)
    this.#wake()
  }

  goHome(): void {
    this.#view.goHome()
    this.#wake()
  }

  release(): void {
    this.#isVisible = false
    cancelAnimationFrame(this.#frame)
    this.#listening.abort()
    this.#observer.disconnect()
    for (const part of [this.#plates, this.#view, this.#scene]) part.release()
    this.#gl.dispose()
    this.#gl.forceContextLoss()
  }

  #listen(canvas: HTMLCanvasElement): void {
    const options = { signal: this.#listening.signal }
    const spotOf = (event: PointerEvent): Spot => ({ x: event.offsetX, y: event.offsetY })
    let pressed: Spot | undefined
    const point = (event: PointerEvent): void => {
      this.#pointer = event.type === 'pointerleave' || event.buttons ? undefined : spotOf(event)
      // Picking is left to the frame, so it happens once however fast the mouse reports.
      if (this.#pointer || this.#hovered !== undefined) this.#schedule()
    }
    const press = (event: PointerEvent): void => {
      pressed = event.isPrimary && event.button === 0 ? spotOf(event) : undefined
    }
    const lift = (event: PointerEvent): void => {
      const spot = spotOf(event)
      if (!pressed || Math.hypot(spot.x - pressed.x, spot.y - pressed.y) > CLICK_SLACK) return
      const star = this.#pick(spot, event.pointerType === 'touch' ? REACH.touch : REACH.mouse)
      if (star !== undefined) this.#events.open(star)
    }
    canvas.addEventListener('pointermove', point, options)
    canvas.addEventListener('pointerleave', point, options)
    canvas.addEventListener('pointerdown', press, options)
    canvas.addEventListener('click', lift, options)
    canvas.addEventListener('webglcontextrestored', this.#wake, options)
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
    if (this.#hasArrived) {
      // Resizing clears the canvas, which would show as a flash before the next frame.
      cancelAnimationFrame(this.#frame)
      this.#draw(performance.now())
    } else this.#view.arrive()
    this.#hasArrived = true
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
    let isMoving = this.#view.advance(now, elapsed)
    this.#hover((this.#pointer && this.#pick(this.#pointer, REACH.mouse)) ?? this.#best)

    const step = this.#isCalm ? 1 : elapsed / FADE_TIME
    const fade = (uniform: { value: number }, isOn: boolean): void => {
      isMoving ||= uniform.value !== Number(isOn)
      uniform.value = Math.max(0, Math.min(1, uniform.value + (isOn ? step : -step)))
    }
    fade(hovering, this.#hovered !== undefined)
    fade(searching, this.#isSearching)
    pulse.value = now < this.#pulseEnd ? 1 - (((this.#pulseEnd - now) / PULSE.time) % 1) : 0
    isMoving ||= now < this.#pulseEnd

    if (isMoving || this.#isStale) {
      this.#gl.render(this.#scene, this.#view.camera)
      const spot = { x: 0, y: 0 }
      const isSeen =
        this.#sky && this.#hovered !== undefined && this.#view.project(this.#sky.places, this.#hovered, spot)
      this.#plates.arrange(this.#counts, isSeen ? spot : undefined)
    }
    this.#frame = 0
    this.#isStale = false
    this.#lastFrame = isMoving ? now : 0
    if (isMoving) this.#wake()
  }
}
