// Turns one answer of reflection's into writes.
import type { Answer } from '../../core/learning/answer.ts'
import type { Message } from '../../core/learning/batches.ts'
import { checkProposal, type Finding, isNickname, knownCopy } from '../../core/learning/checks.ts'
import type { ReflectionInput } from '../../core/learning/prompt.ts'
import { joined, remember } from '../../core/memory/remember.ts'
import type { Shelf } from '../../core/memory/shelf.ts'
import { create } from '../../core/records/edit.ts'
import type { Card, Memory } from '../../core/records/schema.ts'
import { essence } from '../../core/search/text.ts'
import type { Store } from '../store/store.ts'
import type { Batch } from './backlog.ts'

interface Reflection {
  store: Store
  shelf: Shelf
  card: Card
  batch: Batch
  input: ReflectionInput
  mask: (text: string) => string
}

const idsOf = (records: { id: string }[]): string[] => records.map(({ id }) => id)

/** False if the user forgot or erased one of them while the model was thinking. */
const stillStand = (messages: Message[], shelf: Shelf): boolean =>
  messages.map(({ id }) => shelf.get(id)).every((message) => message && shelf.shows('asked', message))

function keepMemory(
  { sources, contradicts, ...fields }: Finding,
  { store, shelf, card, input, mask }: Reflection,
): boolean {
  const held = (memory: Memory | undefined): Memory[] => [store.find('memory', memory?.id ?? '') ?? []].flat()
  const { at, thread, project } = sources.at(-1) as Message
  // Old conversations are read late, so it is the later of two that stands, whichever was learned first.
  const rivals = contradicts.flatMap(held)
  const later = rivals.filter((memory) => memory.at > at && Date.parse(memory.at) <= Date.now())
  const older = rivals.filter((memory) => !later.includes(memory))
  const memory = create({
    ...{ ...fields, kind: 'memory', card: card.id, by: 'model', at, thread, project },
    cue: mask(fields.cue),
    entities: fields.entities.filter((entity) => !entity.startsWith('[') && mask(entity) === entity),
    pinned: !fields.story && older.some(({ pinned }) => pinned),
    sources: idsOf(sources),
    supersedes: idsOf(older),
  })
  const { outcome, changes } = remember(memory, shelf, {
    how: 'found',
    now: Date.now(),
    alike: held(knownCopy(fields.text, input)),
  })
  store.apply(changes)
  if (outcome !== 'new') return false
  for (const newer of later) store.update(newer, { supersedes: joined(newer.supersedes, [memory.id]) })
  return true
}

function keepDiary(
  written: NonNullable<Answer['diary']>,
  { store, shelf, card, batch, input, mask }: Reflection,
): boolean {
  const { at, thread, project } = input.messages.at(-1) as Message
  const entry = create({
    ...{ kind: 'diary', card: card.id, by: 'model', day: batch.day, at, thread, project },
    ...{ text: mask(written.text), title: mask(written.title), cue: mask(written.cue) },
    // It may tell of any of them, so forgetting any must silence it.
    sources: idsOf(input.messages.filter((message) => message.speaker !== 'assistant')),
  })
  return shelf.copiesOf(entry).length === 0 && stillStand(input.messages, shelf) && store.write([entry]).length > 0
}

/** Call inside the transaction that finishes the batch. */
export function keepResults(
  { memories, malformed, diary, nickname }: Answer,
  reflection: Reflection,
): { kept: number; dropped: number } {
  const { store, shelf, card, batch, input, mask } = reflection
  // The shelf hears of new records only after the commit.
  const seen = new Set<string>()
  const outcomes = (input.wants.memories ? memories : []).map((proposal) => {
    const finding = checkProposal({ ...proposal, text: mask(proposal.text) }, input)
    if (!finding || !stillStand(finding.sources, shelf) || seen.has(essence(finding.text))) return false
    seen.add(essence(finding.text))
    return keepMemory(finding, reflection)
  })
  if (diary && input.wants.diary && card.diary) outcomes.push(keepDiary(diary, reflection))
  const mayRename = batch.kind === 'live' || (batch.kind === 'old' && !card.nickname)
  if (nickname && mayRename && isNickname(nickname, input)) store.update(card, { nickname })
  const kept = outcomes.filter(Boolean).length
  return { kept, dropped: outcomes.length - kept + malformed }
}
