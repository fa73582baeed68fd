const NEIGHBOURS = 4

interface Line {
  a: number
  b: number
  square: number
}

/** The lines from one star of a row to its nearest, shortest first. The row is sorted by x, so the search ends early. */
function shortestFrom(at: number, row: number[], places: Float32Array): Line[] {
  const a = row[at] as number
  const [x, y, z] = [places[a * 3] as number, places[a * 3 + 1] as number, places[a * 3 + 2] as number]
  const lines: Line[] = []
  let reach = Number.POSITIVE_INFINITY
  for (const step of [-1, 1]) {
    for (let i = at + step; i >= 0 && i < row.length; i += step) {
      const b = row[i] as number
      const across = ((places[b * 3] as number) - x) ** 2
      if (across >= reach) break
      const square = across + ((places[b * 3 + 1] as number) - y) ** 2 + ((places[b * 3 + 2] as number) - z) ** 2
      if (square >= reach) continue
      let rank = Math.min(lines.length, NEIGHBOURS - 1)
      for (; rank > 0 && square < (lines[rank - 1] as Line).square; rank--) lines[rank] = lines[rank - 1] as Line
      lines[rank] = { a, b, square }
      reach = lines[NEIGHBOURS - 1]?.square ?? reach
    }
  }
  return lines
}

/**
 * Joins a constellation's stars to their near neighbours, shortest lines first and without loops, as star charts do.
 * Returns the pairs, and notes in `room` how far each star's neighbourhood reaches.
 */
export function joinNeighbours(stars: number[], places: Float32Array, room: Float32Array): [number, number][] {
  const row = stars.toSorted((a, b) => (places[a * 3] as number) - (places[b * 3] as number))
  const lines = row.flatMap((star, at) => {
    const shortest = shortestFrom(at, row, places)
    room[star] = Math.min(1, Math.sqrt(shortest[NEIGHBOURS - 1]?.square ?? 1))
    return shortest
  })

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
