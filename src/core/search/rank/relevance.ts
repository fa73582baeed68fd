import type { Rec } from '../../records/schema.ts'
import { type Catalog, entitiesOf, MOST_LINKED, TURN } from '../index/catalog.ts'
import { IMPACT_BITS } from '../index/postings.ts'
import type { Question } from '../query/question.ts'
import type { Word } from '../query/words.ts'
import { placeOfName } from '../text.ts'
import { TUNING } from '../tuning.ts'
import { isEveryday, STOP_WORDS, stem } from '../word-lists.ts'

/** Imagined records that hold none of the words, so that a tiny store does not call every word common. */
const IMAGINED = 200
/** A word in one record of this many, or fewer, counts in full. */
const RARE = 50
/** The impact of one mention in a page of text. A longer text holds many words by chance. */
const PAGE_IMPACT = 16
/** Among this many memories, most long messages share some word with one of them by chance. */
const CROWDED = 1000

/** The message's words, each with its rarity among the records that are being judged. */
interface Evidence {
  words: { word: Word; rarity: number }[]
  /** What a record's evidence is measured against. It grows with all that the message says. */
  scale: number
}

export type IsRelevant = (slot: number, faded: boolean) => boolean

/** Whether a record bears on enough of a message to be brought up. A score only ranks, and cannot tell that. */
export function relevanceTo(question: Question, catalog: Catalog): IsRelevant {
  const { asksToRecall, overlong } = question
  const { records, sittings, slots, speakers, postings, lexicon, traits } = catalog
  let forMessages: Evidence | undefined
  let forOthers: Evidence | undefined

  function evidence(size: number, count: (term: number) => number): Evidence {
    const distinct = new Map(question.words.filter((word) => word.telling > 0).map((word) => [word.text, word]))
    const words = [...distinct.values()].map((word) => ({
      word,
      rarity: Math.min(1, Math.log((size + IMAGINED) / Math.max(1, count(word.term))) / Math.log(RARE)),
    }))
    const total = words.reduce((sum, { word, rarity }) => sum + word.telling * rarity, 0)
    return { words, scale: Math.max(1, total) ** TUNING.dilution }
  }

  function countOthers(term: number): number {
    const list = postings.list(term)
    let count = 0
    for (let i = 0; i < list.length; i++) {
      const trait = traits[(list[i] as number) >>> IMPACT_BITS] as number
      if (trait !== 0 && !(trait & TURN)) count++
    }
    return count
  }

  function shareOf(word: Word, slot: number): number {
    let share = 0
    for (const part of word.parts) {
      if (part.share > 0) share += part.share * Math.sqrt(Math.min(1, postings.impact(part.term, slot) / PAGE_IMPACT))
    }
    return Math.min(1, share)
  }

  function foundIn(holders: number[], { words }: Evidence, leastTelling: number): number {
    let found = 0
    for (const { word, rarity } of words) {
      const share = Math.max(...holders.map((slot) => shareOf(word, slot)))
      found += Math.max(word.telling, leastTelling) * rarity * share
    }
    return found
  }

  function isNamed(entity: string): boolean {
    if (entity.length < 2 || STOP_WORDS.has(entity) || isEveryday(stem(entity))) return false
    return postings.count(lexicon.label(entity)) <= MOST_LINKED && placeOfName(entity, question.phrase) >= 0
  }

  return (slot, faded) => {
    const record = records[slot] as Rec
    if (record.kind === 'message' || overlong) {
      forMessages ??= evidence(slots.size, (term) => postings.count(term))
      const found = foundIn([slot, ...sittings.around(slot)], forMessages, 0)
      return found * (asksToRecall ? 1 : TUNING.turnEvidence) >= TUNING.bar * forMessages.scale
    }
    // Messages are left out of the count: talking about the cat every day makes its memory no less relevant.
    const others = slots.size - speakers.messages
    forOthers ??= evidence(others, countOthers)
    const { words, scale } = forOthers
    const isPlain = asksToRecall && words.every(({ word }) => word.telling < 1)
    const found = foundIn([slot], forOthers, isPlain ? TUNING.selfEvidence : 0)
    if (faded) return found >= TUNING.fadedBar * scale
    const crowding = Math.min(1, Math.log(1 + others) / Math.log(CROWDED))
    return found >= TUNING.bar * scale ** crowding || entitiesOf(record).some(isNamed)
  }
}
