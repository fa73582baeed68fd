import type { Answer } from '../../core/learning/answer.ts'
import type { Message } from '../../core/learning/batches.ts'
import { checkProposal, type Finding, isNickname, knownCopy } from '../../core/learning/checks.ts'
import type { Reading } from '../../core/learning/prompt.ts'
import { LIMITS } from '../../core/limits.ts'
import { essence, sameMemory } from '../../core/memory/remember.ts'
import type { Shelf } from '../../core/memory/shelf.ts'
import type { Card, Memory } from '../../core/records/schema.ts'
import type { Host } from '../host.ts'
import type { Batch } from './backlog.ts'

const idsOf = (records: { id: string }[]): string[] => records.map(({ id }) => id)
const joined = (held: string[], more: string[]): string[] => [...new Set([...held, ...more])].slice(0, LIMITS.list)

/** Turns one answer into records. Use it inside the transaction that finishes the batch. */
export class Keeping {
  readonly #host: Host
  readonly #shelf: Shelf
  readonly #card: Card
  readonly #reading: Reading
  readonly #mask: (text: string) => string
  /** The shelf hears of new records only after the commit. */
  readonly #added = new Set<string>()

  constructor(host: Host, shelf: Shelf, card: Card, reading: Reading, mask: (text: string) => string) {
    this.#host = host
    this.#shelf = shelf
    this.#card = card
    this.#reading = reading
    this.#mask = mask
  }

  keep({ memories, malformed, diary, nickname }: Answer, batch: Batch): { kept: number; dropped: number } {
    const { wants } = this.#reading
    const outcomes = (wants.memories ? memories : []).map((proposal) => {
      const finding = checkProposal({ ...proposal, text: this.#mask(proposal.text) }, this.#reading)
      return finding !== undefined && this.#keepMemory(finding)
    })
    if (diary && wants.diary && this.#card.diary) outcomes.push(this.#keepDiary(diary, batch.day))
    const mayRename = batch.kind === 'live' || (batch.kind === 'old' && !this.#card.nickname)
    if (nickname && mayRename && isNickname(nickname, this.#reading)) this.#host.update(this.#card, { nickname })
    const kept = outcomes.filter(Boolean).length
    return { kept, dropped: outcomes.length - kept + malformed }
  }

  /** False if the user forgot or erased one of them while the model was thinking. */
  #stand(messages: Message[]): boolean {
    return messages.every(({ id }) => {
      const message = this.#shelf.get(id)
      return message && this.#shelf.isRecallable(message)
    })
  }

  #keepMemory({ sources, contradicts, ...fields }: Finding): boolean {
    const [host, shelf] = [this.#host, this.#shelf]
    if (!this.#stand(sources) || this.#added.has(essence(fields.text))) return false
    this.#added.add(essence(fields.text))
    const current = (memory: Memory | undefined): Memory | undefined => memory && host.store.find('memory', memory.id)
    const same = current(sameMemory(shelf, fields.text) ?? knownCopy(fields.text, this.#reading))
    if (same?.deleted) return false

    // Old conversations are read late, so it is the later of two that stands, whichever was learned first.
    const { at, thread, project } = sources.at(-1) as Message
    const rivals = contradicts.flatMap((memory) => current(memory) ?? []).filter(({ id }) => id !== same?.id)
    const later = rivals.filter((memory) => memory.at > at && Date.parse(memory.at) <= Date.now())
    const older = rivals.filter((memory) => !later.includes(memory))
    // A fact that was superseded and is true again is a new memory, and one from a role-play is not the real one.
    const isNews = !same || (shelf.successorOf(same.id) && older.length > 0) || (same.story && !fields.story)
    const memory =
      same && !isNews
        ? host.update(same, {
            sources: joined(same.sources, idsOf(sources)),
            supersedes: joined(same.supersedes, fields.story ? [] : idsOf(older)),
          })
        : host.add({
            ...{ ...fields, kind: 'memory', card: this.#card.id, by: 'model', at, thread, project },
            cue: this.#mask(fields.cue),
            entities: fields.entities.filter((entity) => !entity.startsWith('[') && this.#mask(entity) === entity),
            pinned: !fields.story && older.some(({ pinned }) => pinned),
            sources: idsOf(sources),
            supersedes: idsOf(older),
          })
    for (const newer of isNews ? later : []) host.update(newer, { supersedes: joined(newer.supersedes, [memory.id]) })
    return Boolean(isNews)
  }

  #keepDiary(entry: NonNullable<Answer['diary']>, day: string): boolean {
    const { messages } = this.#reading
    const text = this.#mask(entry.text)
    const isCopy = this.#shelf.all('diary').some((held) => held.day === day && essence(held.text) === essence(text))
    if (isCopy || !this.#stand(messages)) return false
    const { at, thread, project } = messages.at(-1) as Message
    this.#host.add({
      ...{ kind: 'diary', card: this.#card.id, by: 'model', day, at, thread, project, text },
      title: this.#mask(entry.title),
      cue: this.#mask(entry.cue),
      // It may tell of any of them, so forgetting any must silence it.
      sources: idsOf(messages.filter((message) => message.speaker !== 'assistant')),
    })
    return true
  }
}
