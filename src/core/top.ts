/**
 * The `count` items that sort first, without sorting the rest; quickest when they come last, as the newest do.
 * `where` is asked only about an item that would make it in.
 */
export function top<Item>(
  items: Iterable<Item>,
  count: number,
  compare: (a: Item, b: Item) => number,
  where: (item: Item) => boolean = () => true,
): Item[] {
  const all: Item[] = Array.isArray(items) ? items : [...items]
  let best: Item[] = []
  let last: Item | undefined
  for (let i = all.length - 1; i >= 0; i--) {
    const item = all[i] as Item
    if ((last !== undefined && compare(item, last) >= 0) || !where(item)) continue
    if (best.push(item) < count * 2) continue
    best = best.sort(compare).slice(0, count)
    last = best.at(-1)
  }
  return best.sort(compare).slice(0, count)
}
