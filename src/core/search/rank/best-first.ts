/** Yields `slots` by falling score, sorting only as far as is read. It reorders `slots`. */
export function* bestFirst(slots: Int32Array, scores: Float32Array): Generator<number> {
  let size = slots.length
  for (let i = (size >> 1) - 1; i >= 0; i--) sink(slots, scores, i, size)
  while (size > 0) {
    yield slots[0] as number
    slots[0] = slots[--size] as number
    sink(slots, scores, 0, size)
  }
}

function sink(heap: Int32Array, scores: Float32Array, from: number, size: number): void {
  const slot = heap[from] as number
  const score = scores[slot] as number
  let place = from
  for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
    let best = scores[heap[child] as number] as number
    const right = child + 1 < size ? (scores[heap[child + 1] as number] as number) : 0
    if (right > best) {
      best = right
      child++
    }
    if (best <= score) break
    heap[place] = heap[child] as number
    place = child
  }
  heap[place] = slot
}
