import { corpus } from './corpus.ts'

export const SIZES = (process.env.SIZES ?? '1000,10000,100000').split(',').map(Number)

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]

export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The time of `work` on each item, one after another. */
export async function timesOf(items, work) {
  const times = []
  for (const item of items) times.push(await timed(() => work(item)))
  return times
}

/** Imports a card with `size` records, and returns those records. */
export async function fill(dsh, size, card = 'card') {
  const records = [{ id: card, kind: 'card', name: '小灯' }, ...corpus(size, { card, seed: 11, now: Date.now() })]
  await dsh.api('POST', 'import?name=corpus.json', { format: 'keepsake', version: 1, records })
  return records
}

/** Prints one column of figures for each size, or each heading. */
export function printTable(columns, headings = SIZES.map((size) => size.toLocaleString('en'))) {
  const shown = (value) =>
    typeof value === 'string' ? value : value < 20 ? value.toFixed(1) : Math.round(value).toLocaleString('en')
  console.log(`| | ${headings.join(' | ')} |\n|---|${'---:|'.repeat(headings.length)}`)
  for (const row of Object.keys(columns[0]))
    console.log(`| ${row} | ${columns.map((column) => shown(column[row])).join(' | ')} |`)
}
