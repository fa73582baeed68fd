import { hash32 } from '../ids.ts'
import { duplicateKey, type Kind, type Memory, type Rec, rulesOf } from '../records/schema.ts'
import type { Hit, Query } from '../search/search.ts'
import { type Branches, type Cuts, isWithin } from './branches.ts'
import { Holdings } from './holdings.ts'
import { lineOfRecord, lineOfStory, storyOn, type Viewpoint } from './lines.ts'
import { derivedFrom, type LinkIndex } from './links.ts'
import { type Audience, type Away, type Fading, isFor, isTrashed, type Links, type State, stateOf } from './state.ts'

const fingerprints = new WeakMap<Rec, number>()

function fingerprint(record: Rec): number {
  const hash = fingerprints.get(record) ?? hash32(duplicateKey(record) ?? '') >> 1
  fingerprints.set(record, hash)
  return hash
}

/** One card's records, as seen from one viewpoint. Host and worker each keep one per card in use, which sees every line. */
export class Shelf implements Links {
  readonly viewpoint: Viewpoint
  readonly #held: Holdings
  #layout: { revision: number; cuts: Cuts; trashed: Set<string> } | undefined

  constructor(held = new Holdings(), viewpoint: Viewpoint = {}) {
    this.#held = held
    this.viewpoint = viewpoint
  }

  /** The same records, as one conversation or view sees them. It costs nothing, and stays current. */
  from(viewpoint: Viewpoint): Shelf {
    return new Shelf(this.#held, viewpoint)
  }

  /** Across all lines and branches. */
  get links(): LinkIndex {
    return this.#held.links
  }

  get branches(): Branches {
    return this.#held.branches
  }

  /** The memories that have a date, trash included, so that the agenda need not look through the rest. */
  get dated(): Set<Memory> {
    return this.#held.dated
  }

  /** Goes up with every change, so that what is derived from the shelf knows when it is stale. */
  get revision(): number {
    return this.#held.revision
  }

  /** When its oldest record was made. */
  get since(): string | undefined {
    return this.#held.since
  }

  put(record: Rec): void {
    this.#held.put(record)
  }

  remove(id: string): void {
    this.#held.remove(id)
  }

  get(id: string): Rec | undefined {
    return this.#held.records.get(id)
  }

  /** Trash included, in no particular order. */
  all<K extends Kind>(kind: K): Rec<K>[] {
    return [...(this.#held.kinds.get(kind)?.values() ?? [])] as Rec<K>[]
  }

  lineOf(record: Rec): string | null {
    return lineOfRecord(record, this.#held.card)
  }

  awayOf(record: Rec): Away | undefined {
    const line = this.lineOf(record)
    if (line !== null && this.#laidOut().trashed.has(line)) return 'story-trashed'
    if (line !== null && line !== (this.viewpoint.line ?? line)) return 'elsewhere'
    return this.#isSetAside(record) ? 'aside' : undefined
  }

  /** Whether that moment of a conversation lies on the branches that are seen. */
  isOnPath(moment: { thread: string; at: string }): boolean {
    return isWithin(this.#laidOut().cuts, moment)
  }

  successorOf(id: string): Memory | undefined {
    return this.links.successorsOf(id).find((newer) => !this.#isSetAside(newer))
  }

  drawnFrom(id: string): Memory[] {
    return this.links.drawnFrom(id)
  }

  silencersOf(record: Rec): Rec[] {
    return this.links.silencersOf(record)
  }

  stateOf(record: Rec, fading?: Fading): State {
    return stateOf(record, this, fading)
  }

  shows(audience: Audience, record: Rec, fading?: Fading): boolean {
    if (audience === 'trash') return isTrashed(record)
    // Following links for ten years of messages takes a while, so it is left for those that it can still rule out.
    const away = this.awayOf(record)
    if (away && !isFor(audience, away)) return false
    return isFor(audience, audience === 'user' ? stateOf(record) : this.stateOf(record, fading))
  }

  seenBy<K extends Kind>(audience: Audience, kind: K, fading?: Fading): Rec<K>[] {
    return this.all(kind).filter((record) => this.shows(audience, record, fading))
  }

  /** Whether it is on the other's line, or on every line. */
  holdsFor(record: Rec, other: Rec): boolean {
    return [null, this.lineOf(other)].includes(this.lineOf(record))
  }

  /** The records that say just what this one says on its line, trash included. */
  copiesOf<R extends Rec>(record: R): R[] {
    const [key, hash] = [duplicateKey(record), fingerprint(record)]
    if (key === undefined) return []
    return this.all(record.kind).filter(
      (held) => fingerprint(held) === hash && duplicateKey(held) === key && this.holdsFor(held, record),
    ) as R[]
  }

  search(query: Query, audience: Audience = 'asked'): Hit[] {
    const accept = (record: Rec): boolean => (query.accept?.(record) ?? true) && this.shows(audience, record)
    const browsing = audience === 'user' || audience === 'showcase'
    const { line } = this.viewpoint
    const isOnLine = line === undefined ? undefined : (record: Rec) => [null, line].includes(this.lineOf(record))
    return this.#held.index.search({ ...query, accept, isOnLine, browsing }, (id) => {
      const successor = this.successorOf(id)
      return successor && !isTrashed(successor) ? successor : undefined
    })
  }

  #laidOut(): { cuts: Cuts; trashed: Set<string> } {
    const { revision, branches } = this.#held
    if (this.#layout?.revision === revision) return this.#layout
    const stories = this.all('story')
    const trashed = stories.filter((story) => isTrashed(story) && storyOn(lineOfStory(story), stories) === story)
    const cuts = branches.cutsFor(this.viewpoint.thread, this.viewpoint.fork)
    this.#layout = { revision, cuts, trashed: new Set(trashed.map(lineOfStory)) }
    return this.#layout
  }

  #isSetAside(record: Rec): boolean {
    const { cuts } = this.#laidOut()
    if (cuts.size === 0 || !('thread' in record)) return false
    const isSeen = isWithin(cuts, record)
    if (record.kind === 'message' || (isSeen && record.kind === 'memory')) return !isSeen
    const said = derivedFrom(record)
      .map((id) => this.get(id))
      .filter((source) => source?.kind === 'message')
    // It may tell of any of its sources.
    if (rulesOf(record).recounts) return !isSeen || !said.every((message) => isWithin(cuts, message))
    // A memory stays if it was also said somewhere else. What only led up to it doesn't count.
    const leadUp = this.branches.pathTo(record.thread, record.at)
    return !said.some(
      (message) => isWithin(cuts, message) && !(leadUp.has(message.thread) && isWithin(leadUp, message)),
    )
  }
}
