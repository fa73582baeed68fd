/** How many characters around a place identify it, surest first. */
const CONTEXT = [40, 10, 4]

/** The one range of `old` to replace, and with what, to make `text`. */
export function spliceOf(old: string, text: string): { from: number; to: number; put: string } {
  const shared = Math.min(old.length, text.length)
  let from = 0
  while (from < shared && old[from] === text[from]) from++
  let tail = 0
  while (tail < shared - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++
  return { from, to: old.length - tail, put: text.slice(from, text.length - tail) }
}

/** Where a range of `old` is in `text`, or undefined if its words are gone. */
export function follow(old: string, text: string, start: number, end: number): number | undefined {
  const { from, to } = spliceOf(old, text)
  if (end <= from) return start
  if (start >= to) return start + text.length - old.length
  // Changes on both sides of it count as one, so it is looked for by the words next to it.
  for (const [before, after] of CONTEXT.flatMap((reach) => [
    [Math.min(reach, start), 0] as const,
    [0, reach] as const,
  ])) {
    const words = old.slice(start - before, end + after)
    const found = [text.indexOf(words, start - before), text.lastIndexOf(words, start - before)]
    const places = found.filter((at) => at >= 0).map((at) => at + before)
    if (places.length > 0) return places.sort((a, b) => Math.abs(a - start) - Math.abs(b - start))[0]
  }
  return undefined
}
