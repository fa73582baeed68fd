import { Matrix4, PerspectiveCamera, Vector3 } from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'

const FIELD_OF_VIEW = 36
const FOCAL_LENGTH = 1 / Math.tan((FIELD_OF_VIEW * Math.PI) / 360)
const FLIGHT_TIME = 1100
const COAST_TIME = 90
const WIDE = 1.2

export interface Spot {
  x: number
  y: number
}

/** The camera: how it is steered, where it flies, and where on screen it sees things. */
export class Viewpoint {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.01, 60)
  width = 1
  height = 1
  /** Where the legend begins; 0 until it is measured. */
  floor = 0
  readonly #controls: OrbitControls
  readonly #isCalm: boolean
  readonly #toScreen = new Matrix4()
  #flight: { position: Vector3; target: Vector3; timeLeft: number } | undefined
  #isHome = true

  constructor(canvas: HTMLCanvasElement, isCalm: boolean, onChange: () => void) {
    this.#isCalm = isCalm
    this.#controls = Object.assign(new OrbitControls(this.camera, canvas), {
      enableDamping: !isCalm,
      rotateSpeed: 0.55,
      zoomToCursor: true,
      minDistance: 0.15,
      maxDistance: 10,
      maxTargetRadius: 1.4,
      maxPolarAngle: 1.4,
      cursorStyle: 'auto',
    })
    this.#controls.addEventListener('change', onChange)
    this.#controls.addEventListener('start', () => {
      this.#flight = undefined
      this.#isHome = false
    })
  }

  /** Pixels per unit at distance 1. */
  get lens(): number {
    return (this.height / 2) * FOCAL_LENGTH
  }

  resize(width: number, height: number, floor: number): void {
    const isFirst = this.floor === 0
    this.width = width
    this.height = height
    this.floor = floor
    // From a slant the spiral's near side looms larger, so its centre then sits a little above the middle.
    const middle = floor * (width / floor > WIDE ? 0.47 : 0.52)
    this.camera.setViewOffset(width, height, 0, height / 2 - middle, width, height)
    // It arrives by gliding in from a little further out.
    if (isFirst) this.camera.position.copy(this.#home()).applyAxisAngle(this.camera.up, -0.3).multiplyScalar(1.25)
    if (this.#isHome) this.flyTo()
  }

  /** Without a target, it flies home. */
  flyTo(target?: Vector3, distance = 0): void {
    const offset = this.camera.position.clone().sub(this.#controls.target)
    const position = target ? offset.setLength(distance).add(target) : this.#home()
    this.#flight = { position, target: target ?? new Vector3(), timeLeft: this.#isCalm ? 1 : FLIGHT_TIME }
    this.#isHome = !target
  }

  /** Moves on by one frame, and says whether it is still moving. */
  advance(elapsed: number): boolean {
    // By time and not by frame, or a slow machine would coast for ages.
    this.#controls.dampingFactor = 1 - Math.exp(-elapsed / COAST_TIME)
    const flight = this.#flight
    if (flight) {
      const share = 1 - Math.max(0, 1 - elapsed / flight.timeLeft) ** 3
      this.camera.position.lerp(flight.position, share)
      this.#controls.target.lerp(flight.target, share)
      flight.timeLeft -= elapsed
      if (flight.timeLeft <= 0) this.#flight = undefined
    }
    const hasMoved = this.#controls.update()
    this.camera.updateMatrixWorld()
    this.#toScreen.multiplyMatrices(this.camera.projectionMatrix, this.camera.matrixWorldInverse)
    return hasMoved || flight !== undefined
  }

  /** Where a place is seen, unless it is behind the camera. */
  project(place: Vector3): Spot | undefined {
    const { x, y, z } = place.clone().applyMatrix4(this.#toScreen)
    return z < 1 ? { x: ((1 + x) * this.width) / 2, y: ((1 - y) * this.height) / 2 } : undefined
  }

  /** The place seen nearest to `spot`, if any is within `reach` pixels. It runs over the whole sky, so it is inlined. */
  nearest(places: Float32Array, spot: Spot, reach: number, accept: (index: number) => boolean): number | undefined {
    const [xx, yx, , wx, xy, yy, , wy, xz, yz, , wz, x0, y0, , w0] = this.#toScreen.elements
    const [halfWidth, halfHeight] = [this.width / 2, this.height / 2]
    const [right, up] = [spot.x - halfWidth, halfHeight - spot.y]
    let nearest: number | undefined
    let least = reach * reach
    for (let i = 0; i < places.length; i += 3) {
      const x = places[i] as number
      const y = places[i + 1] as number
      const z = places[i + 2] as number
      const depth = wx * x + wy * y + wz * z + w0
      const dx = ((xx * x + xy * y + xz * z + x0) / depth) * halfWidth - right
      const dy = ((yx * x + yy * y + yz * z + y0) / depth) * halfHeight - up
      if (dx * dx + dy * dy >= least || depth <= 0 || !accept(i / 3)) continue
      least = dx * dx + dy * dy
      nearest = i / 3
    }
    return nearest
  }

  release(): void {
    this.#controls.dispose()
  }

  /** The whole spiral: from a slant in a wide frame, from nearer the top in a tall one. */
  #home(): Vector3 {
    const aspect = this.width / this.floor
    const tilt = aspect > WIDE ? 0.84 : 0.5
    const distance = ((2 * this.lens) / this.floor) * Math.max(1.32 / aspect, 1.14 * Math.cos(tilt) + 0.3)
    return new Vector3().setFromSphericalCoords(distance, tilt, 0.35)
  }
}
