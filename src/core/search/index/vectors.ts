/** So many imagined memories keep a small card's centre from lying on its only one. */
const IMAGINED = 10
const NEAREST = 128

interface Row {
  id: string
  vector: Int8Array
  length: number
  /** From the centre, once the vector is of length 1. */
  distance: number
}

function dot(a: Int8Array, b: Int8Array | Float32Array): number {
  let sum = 0
  for (let i = 0; i < a.length; i++) sum += (a[i] as number) * (b[i] as number)
  return sum
}

const squared = (vector: Float32Array): number => vector.reduce((sum, value) => sum + value * value, 0)

/** One card's sentence vectors. They are compared from their centre, since all are about one person in one style. */
export class Vectors {
  readonly #rows = new Map<string, Row>()
  #centre: Float32Array | undefined

  put(id: string, vector: Int8Array): void {
    this.#rows.set(id, { id, vector, length: Math.hypot(...vector), distance: 0 })
    this.#centre = undefined
  }

  remove(id: string): void {
    if (this.#rows.delete(id)) this.#centre = undefined
  }

  /** Call it after changes, or the next search has to. */
  centre(): Float32Array {
    if (this.#centre) return this.#centre
    const rows = [...this.#rows.values()]
    const centre = new Float32Array(rows[0]?.vector.length ?? 0)
    for (const { vector, length } of rows) {
      const share = 1 / length / (rows.length + IMAGINED)
      for (let i = 0; i < centre.length; i++) centre[i] = (centre[i] as number) + (vector[i] as number) * share
    }
    const reach = squared(centre)
    for (const row of rows) row.distance = Math.sqrt(1 - (2 * dot(row.vector, centre)) / row.length + reach)
    this.#centre = centre
    return centre
  }

  /** The closest ids, each with its cosine. */
  nearest(query: Int8Array): Map<string, number> {
    const [centre, length] = [this.centre(), Math.hypot(...query)]
    const away = centre.map((value, i) => (query[i] as number) / length - value)
    const offset = away.reduce((sum, value, i) => sum + value * (centre[i] as number), 0)
    const distance = Math.sqrt(squared(away))
    const rows = [...this.#rows.values()]
    const cosines = Float32Array.from(
      rows,
      (row) => (dot(row.vector, away) / row.length - offset) / row.distance / distance,
    )
    const least = cosines.toSorted().at(-NEAREST) ?? -1
    const nearest = new Map<string, number>()
    cosines.forEach((cosine, i) => {
      if (cosine >= least) nearest.set((rows[i] as Row).id, cosine)
    })
    return nearest
  }
}
