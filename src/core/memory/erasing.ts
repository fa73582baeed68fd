// The plan of an erasure: what else holds the text. Only what is wholly a copy or a source is taken unasked.
import { newId } from '../ids.ts'
import type { Change } from '../records/edit.ts'
import { KINDS, type Rec, rulesOf, textOf, tombstone } from '../records/schema.ts'
import { earlierVersions } from '../records/versions.ts'
import { essence } from '../search/text.ts'
import { lineOfStory, type Story, storyOn } from './lines.ts'
import { Backlinks, derivedFrom } from './links.ts'
import type { Shelf } from './shelf.ts'
import { isTrashed, stateOf } from './state.ts'
import { type Claim, claimOf, claimsIn, repeats, sentencesOf } from './wording.ts'

/** Sentences shorter than this, in terms, turn up by chance. A whole text counts however short it is. */
const SHORTEST_SENTENCE = 3

export interface Holder {
  record: Rec
  /** Nothing else is lost with it. */
  isWhole: boolean
  /** The sentence that tells of it; absent where only a link does. */
  words?: string
  /** Only these earlier versions hold it, by their keys. */
  versions?: string[]
}

/** What some records say now and have said before, to look for elsewhere. */
class Sought {
  readonly #essences = new Set<string>()
  readonly #byTerm = new Backlinks<Claim>()

  constructor(records: Rec[]) {
    for (const text of records.flatMap((record) => [
      textOf(record),
      ...earlierVersions(record).map(({ text }) => text),
    ])) {
      if (essence(text)) this.#essences.add(essence(text))
      const sentences = sentencesOf(text)
        .map(claimOf)
        .filter(({ terms }) => terms.size >= SHORTEST_SENTENCE)
      for (const claim of [claimOf(text), ...sentences]) this.#byTerm.file(claim, claim.terms, true)
    }
  }

  isCopy(text: string): boolean {
    const claim = claimOf(text)
    const isSame = (sought: Claim): boolean => repeats(claim, sought) && claim.terms.isSubsetOf(sought.terms)
    return this.#essences.has(essence(text)) || this.#near(claim).some(isSame)
  }

  sentenceIn(text: string): string | undefined {
    const holds = (claim: Claim): boolean =>
      this.#near(claim).some((sought) => sought.terms.isSubsetOf(claim.terms) || repeats(claim, sought))
    return sentencesOf(text).find((sentence) => this.#essences.has(essence(sentence)) || claimsIn(sentence).some(holds))
  }

  #near({ terms }: Claim): Claim[] {
    return [...new Set([...terms].flatMap((term) => this.#byTerm.to(term)))]
  }
}

/** `targets` and `edited`, the card's records that have a history, come with their versions. Whole ones come first. */
export function holdersOf(targets: Rec[], shelf: Shelf, edited: Rec[] = []): Holder[] {
  const sought = new Sought(targets)
  const ids = new Set(targets.map(({ id }) => id))
  const sources = new Set(targets.flatMap((record) => shelf.links.sourcesOf(record)).map(({ id }) => id))
  const histories = new Map(edited.map(({ id, versions = {} }) => [id, Object.entries(versions)]))

  function judge(record: Rec): Holder | never[] {
    const [text, from] = [textOf(record), derivedFrom(record)]
    const words = sought.sentenceIn((rulesOf(record).searched?.(record) ?? [text]).join('\n'))
    const isLinked =
      sources.has(record.id) || from.some((id) => ids.has(id) || (record.kind !== 'memory' && sources.has(id)))
    if (words === undefined && !isLinked) {
      const held = (histories.get(record.id) ?? []).filter(([, version]) => sought.sentenceIn(version.text))
      const texts = held.map(([, version]) => version.text)
      return held.length > 0
        ? {
            record,
            isWhole: texts.every((each) => sought.isCopy(each)),
            words: sought.sentenceIn(texts.join('\n')),
            versions: held.map(([key]) => key),
          }
        : []
    }
    const drawn = shelf.links.drawnFrom(record.id)
    const isWhollySource =
      drawn.length > 0 &&
      drawn.every(({ id }) => ids.has(id)) &&
      claimsIn(text).filter(({ terms }) => terms.size > 0).length === 1
    const isWhollyDerived = record.kind === 'memory' && from.length > 0 && from.every((id) => ids.has(id))
    return { record, words, isWhole: sought.isCopy(text) || isWhollySource || isWhollyDerived }
  }

  return KINDS.flatMap((kind): Rec[] => (kind === 'card' ? [] : shelf.all(kind)))
    .flatMap((record) => (ids.has(record.id) ? [] : judge(record)))
    .sort((a, b) => Number(b.isWhole) - Number(a.isWhole))
}

/** What goes with a story. The real facts that were learned in it stay. */
export function heldBy(story: Story, shelf: Shelf): Rec[] {
  const line = lineOfStory(story)
  if (storyOn(line, shelf.all('story'))?.id !== story.id) return []
  return KINDS.flatMap((kind): Rec[] => shelf.all(kind)).filter((record) => shelf.lineOf(record) === line)
}

/** What must stay from the model once these are erased: what they silence, and the recaps that may carry them. */
export function silencedBy(records: Rec[], shelf: Shelf): Rec[] {
  const forgotten = new Set(records.filter((record) => stateOf(record) === 'forgotten').map(({ id }) => id))
  const known = records.filter(
    (record) => !isTrashed(record) && (record.kind === 'memory' || record.kind === 'message'),
  )
  const isKeptAway = (other: Rec): boolean =>
    (other.kind === 'recap' && known.some((record) => shelf.links.carries(other, record))) ||
    (forgotten.size > 0 && shelf.links.silencersOf(other).some(({ id }) => forgotten.has(id)))
  return KINDS.flatMap((kind): Rec[] => shelf.all(kind)).filter((other) => !isTrashed(other) && isKeptAway(other))
}

/** A merge would bring dropped versions back, and backups hold them too. So the record is erased, and goes on under a new id. */
export function droppingVersions(record: Rec, keys: string[], shelf: Shelf): Change[] {
  const id = newId()
  const versions = Object.fromEntries(Object.entries(record.versions ?? {}).filter(([key]) => !keys.includes(key)))
  const follow = (ids: string[]): string[] => ids.map((each) => (each === record.id ? id : each))
  const all = KINDS.flatMap((kind): Rec[] => shelf.all(kind))
  const moved = all.flatMap((other) =>
    'line' in other && other.line === record.id ? { id: other.id, patch: { line: id } } : [],
  )
  const relinked = all.flatMap((other) =>
    (['sources', 'supersedes'] as const).flatMap((field) => {
      const ids: string[] = Reflect.get(other, field) ?? []
      return ids.includes(record.id) ? { id: other.id, patch: { [field]: follow(ids) } } : []
    }),
  )
  return [{ add: { ...record, id, versions } }, { add: tombstone(record.id) }, ...relinked, ...moved]
}
