import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Shelf } from '../src/core/memory/shelf.ts'
import { create } from '../src/core/records/edit.ts'
import type { Rec } from '../src/core/records/schema.ts'

export const MOMENT = { now: Date.now(), zone: 'UTC' }

export interface Corpus {
  records: Rec<'message' | 'memory'>[]
  queries: { text: string; earlier: string[]; gold: string[] }[]
}

interface Line {
  docs: { id: string; text: string; speaker?: string; at?: string; thread?: string }[]
  /** Each line of a text is a message, newest last. */
  queries: { text: string; gold: string[] }[]
}

/** A file of test sets, as the records that importing it would give: turns become messages, the rest memories. */
export function readCorpora(folder: string, name: string): Corpus[] {
  const lines = readFileSync(join(folder, `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
  return lines.map((line) => {
    const { docs, queries } = JSON.parse(line) as Line
    const records = docs.map((doc, order) =>
      doc.speaker
        ? create({ ...doc, kind: 'message', card: 'card', order }, MOMENT)
        : create({ ...doc, kind: 'memory', card: 'card' }, MOMENT),
    )
    const turns = queries.map(({ text, gold }) => {
      const earlier = text.split('\n')
      return { text: earlier.pop() ?? '', earlier, gold }
    })
    return { records: records as Corpus['records'], queries: turns }
  })
}

export function shelve(records: Rec[]): Shelf {
  const shelf = new Shelf()
  for (const record of records) shelf.put(record)
  return shelf
}

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length

export const shareFound = (gold: string[], found: string[]): number =>
  gold.filter((id) => found.includes(id)).length / gold.length
