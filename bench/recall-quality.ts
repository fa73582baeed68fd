import type { Shelf } from '../src/core/memory/shelf.ts'
import { countTokens } from '../src/core/prompt/tokens.ts'
import { type Rec, textOf } from '../src/core/records/schema.ts'
import { resolveSettings } from '../src/core/records/settings.ts'
import { type Corpus, MOMENT, mean, readCorpora, shareFound, shelve } from './recall-data.ts'
import { ENGINES, type Engine, LIMIT } from './recall-peers.ts'
import { SMALL_TALK } from './small-talk.ts'

const SETS = { LoCoMo: 'locomo-en', MADial: 'madial-zh', MemoryBank: 'memorybank-zh' }
const { recallTokens } = resolveSettings({})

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
    return queries.map(({ text, gold }) => shareFound(gold, search(text)))
  })
}

/** The ids that fit in a recall note, whole items only. */
function withinBudget(records: Rec[]): string[] {
  let left = recallTokens
  const fitting = records.filter((record) => {
    const cost = countTokens(`- [0123456789ab] ${record.at.slice(0, 10)} ${textOf(record)}\n`)
    if (cost > left) return false
    left -= cost
    return true
  })
  return fitting.map((record) => record.id)
}

function note(shelf: Shelf, text: string, options: object): string[] {
  return withinBudget(shelf.search({ ...MOMENT, text, limit: LIMIT, ...options }).map((hit) => hit.record))
}

function notesOf(corpora: Corpus[]): Record<string, string> {
  const falseNotes: number[] = []
  const withBar: number[] = []
  const withoutBar: number[] = []
  for (const { records, queries } of corpora) {
    const shelf = shelve(records)
    for (const [i, text] of SMALL_TALK.entries()) {
      // The hard case: the conversation so far was about something that the store holds.
      const earlier = [queries[i % queries.length]?.text ?? '']
      falseNotes.push(Number(note(shelf, text, { earlier, unasked: true }).length > 0))
    }
    for (const { text, gold } of queries) {
      withBar.push(shareFound(gold, note(shelf, text, { unasked: true })))
      withoutBar.push(shareFound(gold, note(shelf, text, {})))
    }
  }
  return {
    'small talk with a note': percent(mean(falseNotes)),
    'recall in the note': percent(mean(withBar)),
    'without the bar': percent(mean(withoutBar)),
    kept: percent(mean(withBar) / mean(withoutBar)),
  }
}

export function printQuality(folder: string): void {
  const sets = Object.entries(SETS).map(([name, file]) => [name, readCorpora(folder, file)] as const)
  const bySet = <T>(measure: (corpora: Corpus[]) => T): Record<string, T> =>
    Object.fromEntries(sets.map(([name, corpora]) => [name, measure(corpora)]))
  console.log(`Evidence recall@${LIMIT}, with its 95% interval`)
  const rows = Object.entries(ENGINES).map(([name, engine]) => [
    name,
    bySet((corpora) => withInterval(recallOf(engine, corpora))),
  ])
  console.table(Object.fromEntries(rows))
  console.log(`Automatic notes of ${recallTokens} tokens, and ${SMALL_TALK.length} messages that should bring none`)
  console.table(bySet(notesOf))
}
