import { cuePrompt, readCues } from '../../core/learning/cueing.ts'
import type { Shelf } from '../../core/memory/shelf.ts'
import { excerpt } from '../../core/memory/wording.ts'
import { type Memory, newestFirst } from '../../core/records/schema.ts'
import { top } from '../../core/top.ts'
import { Part, type Uses } from '../base.ts'
import type { Model } from '../dsh-port.ts'
import type { Masking } from '../privacy/masking.ts'
import type { History } from '../transfer/history.ts'
import type { Backlog, Batch } from './backlog.ts'
import type { Task } from './task.ts'

export interface CueingNeeds extends Uses<'store' | 'shelves'> {
  backlog: Backlog
  masking: Masking
  history: History
}

/** By card: the time of its latest import, and whether the user has since agreed to the calls. */
type Imports = Partial<Record<string, { at: string; isAgreed: boolean }>>

const KEY = 'cues of imports'
const PER_CALL = { memories: 30, characters: 400 }

/** Gives cues and entities to the memories that came without: typed, imported and older ones. Each is asked about once. */
export class Cueing extends Part<CueingNeeds> {
  constructor(needs: CueingNeeds) {
    super(needs)
    // The history keeps only the latest few imports, and a card may wait for longer than that.
    needs.store.withEachWrite((changed) => {
      if (!changed.some(({ kind }) => kind === 'memory')) return
      const imports = JSON.stringify(this.#imports)
      if (imports !== JSON.stringify(needs.store.db.state(KEY) ?? {})) needs.store.db.setState(KEY, this.#imports)
    })
  }

  /** Queues the card's next batch, the most important first, unless one is waiting. */
  queue(card: string, shelf: Shelf, model?: Model): void {
    const { backlog } = this.needs
    if (backlog.isWaiting('cues', card)) return
    const isHeld = this.#heldBack(card)
    const ready = this.#uncued(shelf).filter((memory) => !isHeld(memory))
    const next = top(ready, PER_CALL.memories, (a, b) => b.importance - a.importance || newestFirst(a, b))
    if (next.length > 0) backlog.add('cues', next, model)
  }

  /** What the user is asked to agree to. */
  async offer(card: string): Promise<{ memories: number; calls: number }> {
    const { length } = this.#uncued(await this.needs.shelves.of(card)).filter(this.#heldBack(card))
    return { memories: length, calls: Math.ceil(length / PER_CALL.memories) }
  }

  async agree(card: string): Promise<void> {
    const { store, shelves } = this.needs
    const shelf = await shelves.of(card)
    const latest = this.#imports[card]
    store.db.transaction(() => {
      if (latest) store.db.setState(KEY, { ...this.#imports, [card]: { ...latest, isAgreed: true } })
      this.queue(card, shelf)
    })
  }

  /** There is none if the batch's memories have all gone, or got their cues, since it was queued. */
  async taskFor({ card, messages }: Batch): Promise<Task | undefined> {
    const { store, shelves, masking } = this.needs
    const shelf = await shelves.of(card)
    const memories = (JSON.parse(messages) as string[])
      .flatMap((id) => store.find('memory', id) ?? [])
      .filter((memory) => !memory.cue && shelf.shows('believed', memory))
    if (memories.length === 0) return undefined
    const texts = memories.map(({ text }) => excerpt(masking.forModel(text, card), PER_CALL.characters))
    return {
      prompt: (fault) => cuePrompt(texts, fault),
      keep(reply) {
        for (const [i, found] of readCues(reply.text, texts).entries()) {
          const memory = store.find('memory', memories[i]?.id ?? '')
          // The user may have edited it meanwhile.
          if (!found || !memory || memory.cue || memory.text !== memories[i]?.text) continue
          const entities = memory.entities.length > 0 ? undefined : found.entities
          store.update(memory, { cue: masking.mask(found.cue, 'all', { card }).text, entities })
        }
        return {}
      },
    }
  }

  get #imports(): Imports {
    const imports = this.needs.store.db.state<Imports>(KEY) ?? {}
    for (const { at, cards } of this.needs.history.list())
      for (const card of cards) if (at > (imports[card]?.at ?? '')) imports[card] = { at, isAgreed: false }
    return imports
  }

  /** A record doesn't say whether it was imported, so all that is no newer than an import waits with it. */
  #heldBack(card: string): (memory: Memory) => boolean {
    const latest = this.#imports[card]
    return ({ at }) => latest !== undefined && !latest.isAgreed && at <= latest.at
  }

  #uncued(shelf: Shelf): Memory[] {
    const uncued = shelf.all('memory').filter((memory) => !memory.cue && shelf.shows('believed', memory))
    const asked = this.needs.backlog.among(uncued)
    return uncued.filter(({ id }) => !asked.has(id))
  }
}
