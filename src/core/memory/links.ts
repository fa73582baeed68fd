import { holdsWords } from '../lore/keys.ts'
import { type Card, type Memory, oldestFirst, type Rec, rulesOf, textOf } from '../records/schema.ts'
import { fold } from '../search/text.ts'
import type { Branches } from './branches.ts'
import { lineOfRecord } from './lines.ts'
import { type Links, replaces, stateOf } from './state.ts'
import { type Claim, claimOf, claimsIn, repeats } from './wording.ts'

const NONE: never[] = []

/** For each key, the items filed under it. */
export class Backlinks<Item> {
  readonly #items = new Map<string, Item[]>()

  file(item: Item, keys: Iterable<string>, isFiled: boolean): void {
    for (const key of keys) {
      const items = this.#items.get(key) ?? []
      if (isFiled) items.push(item)
      else items.splice(items.indexOf(item), 1)
      if (items.length > 0) this.#items.set(key, items)
      else this.#items.delete(key)
    }
  }

  to(key: string): Item[] {
    return this.#items.get(key) ?? NONE
  }
}

/** The records that this one was made from. They are stored as `sources`. */
export const derivedFrom = (record: Rec): string[] => ('sources' in record ? record.sources : NONE)

/** The links among one card's records, followed in both directions. */
export class LinkIndex implements Links {
  readonly #get: (id: string) => Rec | undefined
  readonly #branches: Branches | undefined
  readonly #replacing = new Backlinks<Memory>()
  readonly #drawing = new Backlinks<Memory>()
  readonly #forgotten = new Map<Memory, Claim>()
  readonly #forgottenByTerm = new Backlinks<Memory>()
  readonly #subjects = new Set<Memory>()
  /** The forgotten memories and messages. */
  readonly #unwanted = new Set<Rec>()
  #echoes = new WeakMap<Rec, Memory[]>()
  #twins = new WeakMap<Memory, Memory[]>()

  constructor(get: (id: string) => Rec | undefined, branches?: Branches) {
    this.#get = get
    this.#branches = branches
  }

  /** Call as a record joins the card, and with the same object as it leaves. */
  file(record: Rec, isFiled: boolean): void {
    if ((record.kind === 'memory' || record.kind === 'message') && stateOf(record) === 'forgotten')
      this.#unwanted[isFiled ? 'add' : 'delete'](record)
    if (record.kind !== 'memory') return
    this.#replacing.file(record, record.supersedes, isFiled)
    this.#drawing.file(record, record.sources, isFiled)
    if (stateOf(record) !== 'forgotten') return
    this.#echoes = new WeakMap()
    this.#twins = new WeakMap()
    if (record.subject) {
      if (isFiled) this.#subjects.add(record)
      else this.#subjects.delete(record)
      return
    }
    const claim = claimOf(record.text)
    this.#forgottenByTerm.file(record, claim.terms, isFiled)
    if (isFiled) this.#forgotten.set(record, claim)
    else this.#forgotten.delete(record)
  }

  replaces(newer: Memory, older: Memory): boolean {
    return replaces(newer, older, this.#cardOf(newer))
  }

  /** Those outside the trash come first. */
  successorsOf(id: string): Memory[] {
    const newer = this.#replacing.to(id)
    const older = newer.length > 0 ? this.#get(id) : undefined
    if (older?.kind !== 'memory') return NONE
    const rank = (memory: Memory): number => Number(stateOf(memory) === 'forgotten')
    return newer.filter((memory) => this.replaces(memory, older)).sort((a, b) => rank(a) - rank(b))
  }

  successorOf(id: string): Memory | undefined {
    return this.successorsOf(id)[0]
  }

  drawnFrom(id: string): Memory[] {
    return this.#drawing.to(id)
  }

  /** Where a memory or diary entry came from, oldest first. */
  sourcesOf(record: Rec): Rec[] {
    const ids = record.kind === 'message' ? [] : derivedFrom(record)
    return ids.flatMap((id) => this.#get(id) ?? []).sort(oldestFirst)
  }

  /** What a memory replaced and what replaced it, nearest first. */
  chainOf(record: Rec): Record<'earlier' | 'later', Rec[]> {
    const follow = (next: (from: Rec) => (Rec | undefined)[]): Rec[] => {
      // A map visits what is added while it is walked, and ends even if imported links run in a ring.
      const seen = new Map([[record.id, record]])
      for (const from of seen.values()) for (const other of next(from)) if (other) seen.set(other.id, other)
      return [...seen.values()].slice(1)
    }
    return {
      earlier: follow((from) => (from.kind === 'memory' ? from.supersedes.map(this.#get) : [])),
      later: follow((from) => [this.successorOf(from.id)]),
    }
  }

  silencersOf(record: Rec): Rec[] {
    // The error that a forgotten correction replaced would only tell of it.
    const successor = this.successorOf(record.id)
    if (successor && stateOf(successor) === 'forgotten') return [successor]
    if (!rulesOf(record).recounts) return this.echoesOf(record).concat(this.#forgottenInAnotherBranch(record))
    const told = [record, ...derivedFrom(record).flatMap((id) => this.#get(id) ?? [])]
    return told
      .flatMap((each) => [each, ...this.drawnFrom(each.id), ...this.echoesOf(each)])
      .concat(record.kind === 'recap' ? [...this.#unwanted].filter((known) => this.carries(record, known)) : NONE)
      .filter((each) => stateOf(each) === 'forgotten')
  }

  /** The forgotten memories that a record repeats, and subjects that it names. It goes by the text alone, so the order of events doesn't matter. */
  echoesOf(record: Rec): Memory[] {
    if (this.#forgotten.size + this.#subjects.size === 0) return NONE
    const claims = (): Claim[] => (this.#forgotten.size > 0 && rulesOf(record).recounts ? claimsIn(textOf(record)) : [])
    const echoes = this.#echoes.get(record) ?? [
      ...claims().flatMap((claim) => this.#repeatedBy(claim)),
      ...this.#namedIn(record),
    ]
    this.#echoes.set(record, echoes)
    return echoes
  }

  /** Each recap is written from the one before, so it may hold in other words whatever its story knew at the time. */
  carries(recap: Rec, known: Rec): boolean {
    const lineOf = (record: Rec): string | null => lineOfRecord(record, this.#cardOf(recap))
    return (
      known.at <= recap.at &&
      recap.at <= (known.deleted ?? recap.at) &&
      [known, ...this.sourcesOf(known)].some((each) => lineOf(each) === lineOf(recap))
    )
  }

  #cardOf({ card }: Rec): Card | undefined {
    return this.#get(card) as Card | undefined
  }

  /** A redone turn is learned twice. Deleting the copy that was set aside is only tidying, and leaves the other alone. */
  #forgottenInAnotherBranch(record: Rec): Memory[] {
    if (record.kind !== 'memory' || this.#forgotten.size === 0 || !this.#branches?.hasForks) return NONE
    const twins = this.#twins.get(record) ?? this.#repeatedBy(claimOf(record.text))
    this.#twins.set(record, twins)
    return twins.filter((twin) => this.#branches?.hasLeft(twin.thread, record))
  }

  #namedIn(record: Rec): Memory[] {
    const { searched, recounts } = rulesOf(record)
    const texts = this.#subjects.size > 0 && (searched?.(record) ?? (recounts && [textOf(record)]))
    if (!texts) return NONE
    const text = fold(texts.join('\n'))
    return [...this.#subjects].filter(({ subject = '' }) => holdsWords(text, fold(subject)))
  }

  #repeatedBy(said: Claim): Memory[] {
    const candidates = new Set([...said.terms].flatMap((term) => this.#forgottenByTerm.to(term)))
    return [...candidates].filter((memory) => repeats(said, this.#forgotten.get(memory) as Claim))
  }
}
