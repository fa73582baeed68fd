import type { Rec } from '../../records/schema.ts'
import { type Catalog, entitiesOf, MOST_LINKED, TURN } from '../index/catalog.ts'
import { IMPACT_BITS } from '../index/postings.ts'
import type { Question } from '../query/question.ts'
import { surpriseOf } from '../query/surprise.ts'
import type { Word } from '../query/words.ts'
import { fold, placeOfName } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { isEveryday, STOP_WORDS, stem } from '../word-lists.ts'

/** Imagined records that hold none of the words, so that a tiny store does not call every word common. */
const IMAGINED = 200
/** A word in one record of this many, or fewer, counts in full. */
const RARE = 50
/** The impact of one mention in a page of text. A longer text holds many words by chance. */
const PAGE_IMPACT = 16
/** Among this many records, most messages share some word with one of them by chance. */
const CROWDED = 400
/**
 * Chinese frequencies come mostly from writing, where words of daily talk such as 袜子 seem rarer than they are. So
 * where a cue says which words matter, those of the text count for less.
 */
const BESIDE_A_CUE = 0.9

/** A record's evidence, as a multiple of what it needs to be brought up. */
export type Relevance = (slot: number) => number

/** The records among which one is judged. */
interface Crowd {
  size: number
  holders: (term: number) => number
}

/** Each word that a record holds counts by how rare it is, in the language and in the crowd. */
function evidenceIn(words: Word[], { size, holders }: Crowd, { postings }: Catalog): Relevance {
  const distinct = new Map(words.filter((word) => word.evidence > 0).map((word) => [word.text, word]))
  const weighed = [...distinct.values()].map(({ term, parts, evidence }) => {
    const rarity = Math.min(1, Math.log((size + IMAGINED) / Math.max(1, holders(term))) / Math.log(RARE))
    return { parts: parts.filter(({ share }) => share > 0), worth: evidence * rarity }
  })
  // The more is stored and the more is said, the more is shared by chance.
  const crowding = Math.min(1, Math.log(1 + size) / Math.log(CROWDED))
  const wordiness = Math.max(1, weighed.reduce((sum, { worth }) => sum + worth, 0) / TUNING.usualEvidence)
  const needed = TUNING.bar * TUNING.smallStore ** (1 - crowding) * Math.sqrt(wordiness)
  return (slot) => {
    let found = 0
    for (const { parts, worth } of weighed) {
      let held = 0
      for (const { term, share } of parts)
        held += share * Math.sqrt(Math.min(1, postings.impact(term, slot) / PAGE_IMPACT))
      found += worth * Math.min(1, held)
    }
    return found / needed
  }
}

function countOthers(term: number, { postings, traits }: Catalog): number {
  const list = postings.list(term)
  let count = 0
  for (let i = 0; i < list.length; i++) {
    const trait = traits[(list[i] as number) >>> IMPACT_BITS] as number
    if (trait !== 0 && !(trait & TURN)) count++
  }
  return count
}

const cuesOf = (record: Rec): string[] =>
  'cue' in record ? fold([record.cue, ...record.tags].join(' ')).split(/[\s,，、;]+/) : []

/** How far a record bears on a message, faded or not. A score only ranks, and cannot tell that. */
export function relevanceTo(question: Question, catalog: Catalog): Relevance {
  const { words, pointedAt, said, overlong } = question
  const { records, slots, speakers, postings, lexicon } = catalog
  const everything = { size: slots.size, holders: (term: number) => postings.count(term) }
  // Messages are left out of the count: talking about the cat every day makes its memory no less relevant.
  const others = { size: slots.size - speakers.messages, holders: (term: number) => countOthers(term, catalog) }
  const isChinese = /\p{sc=Han}/u.test(said)
  let ofMessages: Relevance | undefined
  let ofOthers: Relevance[] | undefined

  function isSaid(key: string): boolean {
    if (key.length < 2 || STOP_WORDS.has(key) || isEveryday(stem(key))) return false
    return placeOfName(key, said) >= 0 && postings.count(lexicon.label(key)) <= MOST_LINKED
  }

  /** These are looked for as they stand, since the segmenter may cut them apart: 睡|不|着了. */
  function byKeys(record: Rec): number {
    if (entitiesOf(record).some(isSaid)) return 1
    const surprises = cuesOf(record)
      .filter(isSaid)
      .map((cue) => surpriseOf(stem(cue)))
    return (Math.max(0, ...surprises) * TUNING.cueEvidence) / TUNING.bar
  }

  return (slot) => {
    const record = records[slot] as Rec
    if (record.kind === 'message' || overlong) {
      ofMessages ??= evidenceIn(words, everything, catalog)
      return ofMessages(slot) * TUNING.turnEvidence
    }
    const scale = isChinese && 'cue' in record && record.cue ? BESIDE_A_CUE : 1
    const readings = pointedAt.length > 0 ? [words, [...words, ...pointedAt]] : [words]
    ofOthers ??= readings.map((reading) => evidenceIn(reading, others, catalog))
    return Math.max(byKeys(record), ...ofOthers.map((evidence) => evidence(slot) * scale))
  }
}
