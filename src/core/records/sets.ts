import { derivedId } from '../ids.ts'
import { LIMITS } from '../limits.ts'
import type { Cell } from './stamps.ts'

/** The mark for when the list was last written whole. The rest go by hash, so that a removed item leaves no text. */
const WHOLE = ''

const itemsOf = (cell: Cell | undefined): string[] => (cell?.value ?? []) as string[]
const marksOf = (cell: Cell): Record<string, number> => cell.marks ?? { [WHOLE]: cell.stamp[1] }
const sinceOf = (cell: Cell): number => marksOf(cell)[WHOLE] ?? 0
const timeOf = (cell: Cell, item: string): number => cell.marks?.[derivedId(item)] ?? sinceOf(cell)

/** Marks each item that `after` removes, adds or moves with a time of its own, which also gives their order. */
export function editSet(before: Cell | undefined, after: Cell): Cell {
  const [old, value] = [itemsOf(before), [...new Set(itemsOf(after))]]
  const moved = value.findIndex((item, at) => old.indexOf(item) <= old.indexOf(value[at - 1] as string))
  const touched = [...old.filter((item) => !value.includes(item)), ...(moved < 0 ? [] : value.slice(moved))]
  const [generation, time] = after.stamp
  if (touched.length === 0 || time + touched.length > LIMITS.stamp) return after
  const marks = { ...(before ? marksOf(before) : { [WHOLE]: -1 }) }
  for (const [index, item] of touched.entries()) marks[derivedId(item)] = time + index
  return { value, stamp: [generation, time + touched.length - 1], marks }
}

/** The list last written whole, with each item's latest change since. Without marks, that is the winner's list. */
export function mergeSets(winner: Cell, loser: Cell): Cell {
  if (winner.stamp[0] !== loser.stamp[0]) return winner
  const whole = sinceOf(loser) > sinceOf(winner) ? loser : winner
  const since = sinceOf(whole)
  if (since === winner.stamp[1]) return whole
  const marks: Record<string, number> = { [WHOLE]: since }
  for (const [key, time] of [winner, loser].flatMap((cell) => Object.entries(marksOf(cell)))) {
    if (time > (marks[key] ?? since)) marks[key] = time
  }
  const latest = (item: string): number => marks[derivedId(item)] ?? since
  const added = [winner, loser]
    .flatMap((cell) => itemsOf(cell).filter((item) => latest(item) > since && latest(item) === timeOf(cell, item)))
    .sort((a, b) => latest(a) - latest(b) || (a < b ? -1 : 1))
  const value = [...itemsOf(whole).filter((item) => latest(item) === since), ...new Set(added)]
  return { value: value.slice(0, LIMITS.list), stamp: winner.stamp, marks }
}
