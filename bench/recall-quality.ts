import { translator } from '../src/core/language.ts'
import type { Shelf } from '../src/core/memory/shelf.ts'
import { bringToMind, recallNote } from '../src/core/prompt/recall.ts'
import { resolveSettings } from '../src/core/records/settings.ts'
import { type Corpus, MOMENT, mean, readCorpora, shareFound, shelve } from './recall-data.ts'
import { readLife } from './recall-lives.ts'
import { ENGINES, type Engine, LIMIT } from './recall-peers.ts'

/** Each with the life whose quiet messages are played against it. */
const SETS = { LoCoMo: ['locomo-en', 'en'], MADial: ['madial-zh', 'zh'], MemoryBank: ['memorybank-zh', 'zh'] }
const settings = resolveSettings({})

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`

/** The mean, with the half-width of its 95% interval. */
function withInterval(shares: number[]): string {
  const centre = mean(shares)
  const variance = mean(shares.map((share) => (share - centre) ** 2))
  return `${percent(centre)} ± ${(196 * Math.sqrt(variance / (shares.length - 1))).toFixed(1)}`
}

function recallOf(engine: Engine, corpora: Corpus[]): number[] {
  return corpora.flatMap(({ records, queries }) => {
    const search = engine(records)
    return queries.map(({ text, earlier, gold }) => shareFound(gold, search(text, earlier)))
  })
}

/** The ids in the recall note that a message gets. */
function noted(shelf: Shelf, text: string, earlier: string[]): string[] {
  const context = { ...MOMENT, t: translator('en'), settings, shelf, isKnown: () => false }
  const hits = bringToMind(context, text, earlier).slice(0, settings.recallCount)
  return recallNote(context, hits)?.items.map(({ id }) => id) ?? []
}

function notesOf(corpora: Corpus[], life: string): Record<string, string> {
  const { quiet } = readLife(life)
  const needless: number[] = []
  const told: number[] = []
  const toldSoFar: number[] = []
  for (const { records, queries } of corpora) {
    const shelf = shelve(records)
    for (const text of quiet) needless.push(Number(noted(shelf, text, []).length > 0))
    for (const { text, earlier, gold } of queries) {
      const said = [...earlier, text]
      const isUsers = (place: number): boolean => (said.length - place) % 2 === 1
      const notes = said.flatMap((line, place) => (isUsers(place) ? [noted(shelf, line, said.slice(0, place))] : []))
      told.push(shareFound(gold, notes.at(-1)))
      toldSoFar.push(shareFound(gold, notes.flat()))
    }
  }
  return {
    "in the last message's note": percent(mean(told)),
    'in any note so far': percent(mean(toldSoFar)),
    'quiet messages with a note': percent(mean(needless)),
  }
}

export function printQuality(folder: string): void {
  const sets = Object.entries(SETS).map(([name, [file, life]]) => ({ name, life, corpora: readCorpora(folder, file) }))
  const bySet = <T>(measure: (corpora: Corpus[], life: string) => T): Record<string, T> =>
    Object.fromEntries(sets.map(({ name, corpora, life }) => [name, measure(corpora, life)]))
  console.log(`Evidence recall@${LIMIT}, with its 95% interval`)
  const rows = Object.entries(ENGINES).map(([name, engine]) => [
    name,
    bySet((corpora) => withInterval(recallOf(engine, corpora))),
  ])
  console.table(Object.fromEntries(rows))
  console.log(`Evidence in recall notes of ${settings.recallTokens} tokens`)
  console.table(bySet(notesOf))
}
