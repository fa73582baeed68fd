const NEIGHBOURS = 4
const LEAF = 8

/** A k-d tree kept in the order of an array: each range's middle star splits the rest, by x and z in turn. */
class Tree {
  readonly found = new Int32Array(NEIGHBOURS)
  readonly squares = new Float64Array(NEIGHBOURS)
  readonly #stars: Uint32Array
  readonly #places: Float32Array

  constructor(stars: number[], places: Float32Array) {
    this.#stars = Uint32Array.from(stars)
    this.#places = places
    this.#split(0, stars.length, 0)
  }

  /** Fills `found` and `squares` with the nearest stars and their squared distances, nearest first; -1 for none. */
  search(star: number): void {
    this.found.fill(-1)
    this.squares.fill(Number.POSITIVE_INFINITY)
    this.#visit(star, 0, this.#stars.length, 0)
  }

  #gap(a: number, b: number, axis: number): number {
    return (this.#places[a * 3 + axis] as number) - (this.#places[b * 3 + axis] as number)
  }

  #split(from: number, to: number, axis: number): void {
    if (to - from <= LEAF) return
    this.#stars.subarray(from, to).sort((a, b) => this.#gap(a, b, axis))
    const middle = (from + to) >> 1
    this.#split(from, middle, 2 - axis)
    this.#split(middle + 1, to, 2 - axis)
  }

  #visit(star: number, from: number, to: number, axis: number): void {
    if (to - from <= LEAF) {
      for (let i = from; i < to; i++) this.#offer(star, this.#stars[i] as number)
      return
    }
    const middle = (from + to) >> 1
    const pivot = this.#stars[middle] as number
    const gap = this.#gap(star, pivot, axis)
    this.#offer(star, pivot)
    this.#visit(star, gap < 0 ? from : middle + 1, gap < 0 ? middle : to, 2 - axis)
    if (gap * gap >= (this.squares[NEIGHBOURS - 1] as number)) return
    this.#visit(star, gap < 0 ? middle + 1 : from, gap < 0 ? to : middle, 2 - axis)
  }

  #offer(star: number, other: number): void {
    const { found, squares } = this
    const square = this.#gap(star, other, 0) ** 2 + this.#gap(star, other, 1) ** 2 + this.#gap(star, other, 2) ** 2
    if (other === star || square >= (squares[NEIGHBOURS - 1] as number)) return
    let i = NEIGHBOURS - 1
    for (; i > 0 && square < (squares[i - 1] as number); i--) {
      squares[i] = squares[i - 1] as number
      found[i] = found[i - 1] as number
    }
    squares[i] = square
    found[i] = other
  }
}

/**
 * Joins a constellation's stars to their near neighbours, shortest lines first and without loops, as star charts do.
 * Returns the pairs, and notes in `room` how far each star's neighbourhood reaches.
 */
export function joinNeighbours(stars: number[], places: Float32Array, room: Float32Array): [number, number][] {
  const tree = new Tree(stars, places)
  const lines: { a: number; b: number; square: number }[] = []
  for (const a of stars) {
    tree.search(a)
    room[a] = Math.min(1, Math.sqrt(tree.squares[NEIGHBOURS - 1] as number))
    tree.found.forEach((b, i) => {
      if (b >= 0) lines.push({ a, b, square: tree.squares[i] as number })
    })
  }

  const parents = Uint32Array.from(room.keys())
  const figureOf = (star: number): number => {
    while (parents[star] !== star) star = parents[star] = parents[parents[star] as number] as number
    return star
  }
  const pairs: [number, number][] = []
  for (const { a, b } of lines.sort((one, other) => one.square - other.square)) {
    if (figureOf(a) === figureOf(b)) continue
    parents[figureOf(a)] = figureOf(b)
    pairs.push([a, b])
  }
  return pairs
}
